# Prometheus alert rules, over jmx-exporter.yml on the workers and /metrics of `triplesink serve`.
groups:
  - name: triplesink-connector
    rules:
      - alert: TripleSinkTaskFailed
        expr: kafka_connect_task_status{status="failed"} and on (connector) triplesink_connector
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "Task {{ $labels.task }} of {{ $labels.connector }} has failed. Its status in Connect gives the cause."

      - alert: TripleSinkStalled
        expr: max by (connector, task) (triplesink_stalled_seconds) > 120
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "Task {{ $labels.task }} of {{ $labels.connector }} holds records and completes no write. Check Cassandra."

      # The age of the last record stays as it is while a task is idle, hence the second condition.
      - alert: TripleSinkBehind
        expr: >-
          max by (connector) (triplesink_record_age_seconds > 300 and rate(triplesink_batches_total[5m]) > 0)
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.connector }} is writing records that are over five minutes old."

      - alert: TripleSinkBadRecords
        expr: sum by (connector) (increase(triplesink_bad_records_total[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.connector }} has refused records. Its dead letters or its log give the causes."

      # A task mostly finds a loss as it starts, before the first scrape, so no increase would show.
      - alert: TripleSinkLostRecords
        expr: >-
          sum by (connector) (triplesink_lost_records_total > 0
            unless triplesink_lost_records_total == triplesink_lost_records_total offset 1h) > 0
        labels: {severity: critical}
        annotations:
          summary: "Kafka has deleted records that {{ $labels.connector }} had not read. Its log names the partitions and offsets."

      - alert: TripleSinkLargePartition
        expr: max by (connector) (triplesink_largest_partition_bytes) > 80 * 2^20
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.connector }} writes to a table with a partition near 100 MB. Its log names the table, and the `triplesink migrate start --to sharded` to run."

  # During a migration, each of these is a reason for `triplesink migrate rollback`.
  - name: triplesink-lookups
    rules:
      - alert: TripleSinkLookupErrors
        expr: >-
          sum by (job, table) (rate(triplesink_lookup_errors_total{table!="triples"}[5m]))
          / (sum by (job, table) (rate(triplesink_lookup_errors_total[5m]))
             + sum by (job, table) (rate(triplesink_lookup_seconds_count[5m])))
          > 0.01
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "Over 1% of lookups in {{ $labels.table }} fail. After a cutover, consider a rollback."

      - alert: TripleSinkLookupsSlow
        expr: >-
          histogram_quantile(0.99,
            sum by (job, table, le) (rate(triplesink_lookup_seconds_bucket{table!="triples"}[5m])))
          > 0.5
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Over 1% of lookups in {{ $labels.table }} take over 500 ms. After a cutover, consider a rollback."

      - alert: TripleSinkFallingBack
        expr: sum by (job) (rate(triplesink_fallbacks_total[5m])) > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Lookups keep falling back to the legacy table. Consider a rollback."
