# Rules for Prometheus's JMX exporter on a Connect worker:
#   KAFKA_OPTS=-javaagent:jmx_prometheus_javaagent.jar=9404:jmx-exporter.yml
# JMX puts quotes around a connector's name unless it is a plain word, and the rules drop them.
includeObjectNames:
  - io.triplesink:*
  - kafka.connect:type=connector-metrics,*
  - kafka.connect:type=connector-task-metrics,*
  - kafka.consumer:type=consumer-fetch-manager-metrics,*

rules:
  - pattern: 'io.triplesink<type=table, connector="?(.+?)"?, task=(\d+), table=(\w+)><>Rows:'
    name: triplesink_table_rows_total
    help: Rows inserted into a table, or removed from it.
    type: COUNTER
    labels: &table {connector: $1, task: $2, table: $3}
  - pattern: 'io.triplesink<type=table, connector="?(.+?)"?, task=(\d+), table=(\w+)><>Steps:'
    name: triplesink_table_steps_total
    help: Write steps that touched a table.
    type: COUNTER
    labels: *table
  - pattern: 'io.triplesink<type=table, connector="?(.+?)"?, task=(\d+), table=(\w+)><>Seconds:'
    name: triplesink_table_seconds_total
    help: The time that those steps took.
    type: COUNTER
    labels: *table

  - pattern: 'io.triplesink<type=task, connector="?(.+?)"?, task=(\d+)><>Batches:'
    name: triplesink_batches_total
    help: Writes completed.
    type: COUNTER
    labels: &task {connector: $1, task: $2}
  - pattern: 'io.triplesink<type=task, connector="?(.+?)"?, task=(\d+)><>Changes:'
    name: triplesink_changes_total
    help: Inserts and removals in those writes.
    type: COUNTER
    labels: *task
  - pattern: 'io.triplesink<type=task, connector="?(.+?)"?, task=(\d+)><>Retries:'
    name: triplesink_retries_total
    help: Requests that were sent again.
    type: COUNTER
    labels: *task
  - pattern: 'io.triplesink<type=task, connector="?(.+?)"?, task=(\d+)><>BadRecords:'
    name: triplesink_bad_records_total
    help: Records that were refused, in whole or in part.
    type: COUNTER
    labels: *task
  - pattern: 'io.triplesink<type=task, connector="?(.+?)"?, task=(\d+)><>LostRecords:'
    name: triplesink_lost_records_total
    help: Records that Kafka deleted before the connector had read them.
    type: COUNTER
    labels: *task
  - pattern: 'io.triplesink<type=task, connector="?(.+?)"?, task=(\d+)><>DroppedAtFence:'
    name: triplesink_dropped_at_fence_total
    help: Inserts dropped because their collection was deleted at a later stamp.
    type: COUNTER
    labels: *task
  - pattern: 'io.triplesink<type=task, connector="?(.+?)"?, task=(\d+)><>MergedQuads:'
    name: triplesink_merged_quads_total
    help: Quads that joined their record's collection.
    type: COUNTER
    labels: *task
  - pattern: 'io.triplesink<type=task, connector="?(.+?)"?, task=(\d+)><>SkippedQuads:'
    name: triplesink_skipped_quads_total
    help: Quads that were left out.
    type: COUNTER
    labels: *task
  - pattern: 'io.triplesink<type=task, connector="?(.+?)"?, task=(\d+)><>DeletionsUnderWay:'
    name: triplesink_deletions_under_way
    help: Collections being deleted.
    type: GAUGE
    labels: *task
  - pattern: 'io.triplesink<type=task, connector="?(.+?)"?, task=(\d+)><>RecordAgeSeconds:'
    name: triplesink_record_age_seconds
    help: How old the last record written was when it became readable.
    type: GAUGE
    labels: *task
  - pattern: 'io.triplesink<type=task, connector="?(.+?)"?, task=(\d+)><>StalledSeconds:'
    name: triplesink_stalled_seconds
    help: How long the task has held records without completing a write.
    type: GAUGE
    labels: *task
  - pattern: 'io.triplesink<type=task, connector="?(.+?)"?, task=(\d+)><>LargestPartitionBytes:'
    name: triplesink_largest_partition_bytes
    help: The largest partition on disk in the keyspaces that the task writes to, or 0 if unknown.
    type: GAUGE
    labels: *task

  # Connect's own metrics: a task that has failed or is cut off from Kafka cannot say so itself.
  - pattern: 'kafka.connect<type=connector-metrics, connector="?(.+?)"?><>connector-class: .*\bTripleSink'
    name: triplesink_connector
    help: 1 for each TripleSink connector.
    type: GAUGE
    value: 1
    labels: {connector: $1}
  - pattern: 'kafka.connect<type=connector-task-metrics, connector="?(.+?)"?, task=(\d+)><>status: (\w+)'
    name: kafka_connect_task_status
    help: 1 for the status that a task of any connector has.
    type: GAUGE
    value: 1
    labels: {connector: $1, task: $2, status: $3}
  - pattern: 'kafka.consumer<type=consumer-fetch-manager-metrics, client-id="?connector-consumer-(.+)-(\d+)"?, topic=(.+), partition=(\d+)><>records-lag:'
    name: kafka_connect_task_lag
    help: Records in a partition that a task of any sink has not yet fetched.
    type: GAUGE
    labels: {connector: $1, task: $2, topic: $3, partition: $4}
