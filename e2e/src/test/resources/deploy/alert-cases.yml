# For `promtool test rules`. Beside each series that should fire an alert is one that should not.
rule_files: [../../../../../config/alerts.yml]

tests:
  - name: only a failed task of TripleSink's is reported
    interval: 1m
    input_series:
      - {series: 'triplesink_connector{connector="ours",instance="a"}', values: 1x10}
      - {series: 'kafka_connect_task_status{connector="ours",task="0",status="running",instance="a"}', values: 1x10}
      - {series: 'kafka_connect_task_status{connector="ours",task="1",status="failed",instance="b"}', values: 1x10}
      - {series: 'kafka_connect_task_status{connector="other",task="0",status="failed",instance="b"}', values: 1x10}
    promql_expr_test:
      - expr: count by (alertname, connector, task) (ALERTS{alertstate="firing"})
        eval_time: 5m
        exp_samples: [{labels: '{alertname="TripleSinkTaskFailed",connector="ours",task="1"}', value: 1}]

  - name: a stall is reported and a short outage is not
    interval: 1m
    input_series:
      - {series: 'triplesink_stalled_seconds{connector="stuck",task="0"}', values: 0+60x5}
      - {series: 'triplesink_stalled_seconds{connector="brief",task="0"}', values: 0 0 0 10 70 130}
    promql_expr_test:
      - expr: count by (alertname, connector) (ALERTS{alertstate="firing"})
        eval_time: 5m
        exp_samples: [{labels: '{alertname="TripleSinkStalled",connector="stuck"}', value: 1}]

  - name: old records are reported only while they are being written
    interval: 1m
    input_series:
      - {series: 'triplesink_record_age_seconds{connector="behind",task="0"}', values: 900x20}
      - {series: 'triplesink_batches_total{connector="behind",task="0"}', values: 0+50x20}
      - {series: 'triplesink_record_age_seconds{connector="idle",task="0"}', values: 900x20}
      - {series: 'triplesink_batches_total{connector="idle",task="0"}', values: 50x20}
      - {series: 'triplesink_record_age_seconds{connector="prompt",task="0"}', values: 1x20}
      - {series: 'triplesink_batches_total{connector="prompt",task="0"}', values: 0+50x20}
    promql_expr_test:
      - expr: count by (alertname, connector) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples: [{labels: '{alertname="TripleSinkBehind",connector="behind"}', value: 1}]

  - name: a partition near 100 MB is reported and the next size down is not
    interval: 1m
    input_series:
      - {series: 'triplesink_largest_partition_bytes{connector="large",task="0"}', values: 90177536x5}
      - {series: 'triplesink_largest_partition_bytes{connector="smaller",task="0"}', values: 75497472x5}
    promql_expr_test:
      - expr: count by (alertname, connector) (ALERTS{alertstate="firing"})
        eval_time: 5m
        exp_samples: [{labels: '{alertname="TripleSinkLargePartition",connector="large"}', value: 1}]

  - name: a loss is reported for an hour, even one from before the first scrape
    interval: 1m
    input_series:
      - {series: 'triplesink_lost_records_total{connector="started",task="0"}', values: _x65 2x5}
      - {series: 'triplesink_lost_records_total{connector="old",task="0"}', values: 2x70}
      - {series: 'triplesink_lost_records_total{connector="none",task="0"}', values: _x65 0x5}
    promql_expr_test:
      - expr: count by (alertname, connector) (ALERTS{alertstate="firing"})
        eval_time: 70m
        exp_samples: [{labels: '{alertname="TripleSinkLostRecords",connector="started"}', value: 1}]

  - name: a recent bad record is reported and an old one is not
    interval: 1m
    input_series:
      - {series: 'triplesink_bad_records_total{connector="recent",task="0"}', values: 0x17 1 1 1}
      - {series: 'triplesink_bad_records_total{connector="old",task="0"}', values: 0 1x19}
    promql_expr_test:
      - expr: count by (alertname, connector) (ALERTS{alertstate="firing"})
        eval_time: 20m
        exp_samples: [{labels: '{alertname="TripleSinkBadRecords",connector="recent"}', value: 1}]

  - name: errors in the four tables are reported even when no lookup succeeds
    interval: 1m
    input_series:
      - {series: 'triplesink_lookup_errors_total{table="triples_p",pattern="p"}', values: 0+5x10}
      - {series: 'triplesink_lookup_seconds_count{table="triples_p",pattern="p"}', values: 0x10}
      - {series: 'triplesink_lookup_errors_total{table="triples_s",pattern="s"}', values: 0+5x10}
      - {series: 'triplesink_lookup_seconds_count{table="triples_s",pattern="s"}', values: 0+1000x10}
      - {series: 'triplesink_lookup_errors_total{table="triples",pattern="p"}', values: 0+5x10}
      - {series: 'triplesink_lookup_seconds_count{table="triples",pattern="p"}', values: 0x10}
    promql_expr_test:
      - expr: count by (alertname, table) (ALERTS{alertstate="firing"})
        eval_time: 10m
        exp_samples: [{labels: '{alertname="TripleSinkLookupErrors",table="triples_p"}', value: 1}]

  - name: slow lookups in the four tables are reported
    interval: 1m
    input_series:
      - {series: 'triplesink_lookup_seconds_bucket{table="triples_p",le="0.5"}', values: 0+950x15}
      - {series: 'triplesink_lookup_seconds_bucket{table="triples_p",le="1.0"}', values: 0+1000x15}
      - {series: 'triplesink_lookup_seconds_bucket{table="triples_p",le="+Inf"}', values: 0+1000x15}
      - {series: 'triplesink_lookup_seconds_bucket{table="triples_s",le="0.5"}', values: 0+995x15}
      - {series: 'triplesink_lookup_seconds_bucket{table="triples_s",le="1.0"}', values: 0+1000x15}
      - {series: 'triplesink_lookup_seconds_bucket{table="triples_s",le="+Inf"}', values: 0+1000x15}
    promql_expr_test:
      - expr: count by (alertname, table) (ALERTS{alertstate="firing"})
        eval_time: 15m
        exp_samples: [{labels: '{alertname="TripleSinkLookupsSlow",table="triples_p"}', value: 1}]

  - name: lasting fallbacks are reported and a past one is not
    interval: 1m
    input_series:
      - {series: 'triplesink_fallbacks_total{job="lasting"}', values: 0+20x10}
      - {series: 'triplesink_fallbacks_total{job="past"}', values: 0 20x9}
    promql_expr_test:
      - expr: count by (alertname, job) (ALERTS{alertstate="firing"})
        eval_time: 10m
        exp_samples: [{labels: '{alertname="TripleSinkFallingBack",job="lasting"}', value: 1}]
