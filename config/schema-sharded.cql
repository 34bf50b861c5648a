-- What TripleSink creates for schema.layout=sharded, for an operator who sets schema.create=false.
-- Change the keyspace's name and replication to suit. For another number of shards, change the 256 in
-- the four names. To migrate a keyspace that exists, only the first five tables are needed.

CREATE KEYSPACE IF NOT EXISTS graph
  WITH replication = {'class': 'NetworkTopologyStrategy', 'replication_factor': 3};

-- The triples, by subject, by predicate and by object.

CREATE TABLE IF NOT EXISTS graph.sharded_256_s
  (collection text, shard text, first text, second text, third text, source text, long_cells text,
   PRIMARY KEY ((collection, shard), first, second, third, source))
  WITH compaction = {'class': 'SizeTieredCompactionStrategy', 'bucket_low': 0.1, 'bucket_high': 10, 'min_threshold': 3};

CREATE TABLE IF NOT EXISTS graph.sharded_256_p
  (collection text, shard text, first text, second text, third text, source text, long_cells text,
   PRIMARY KEY ((collection, shard), first, second, third, source))
  WITH compaction = {'class': 'SizeTieredCompactionStrategy', 'bucket_low': 0.1, 'bucket_high': 10, 'min_threshold': 3};

CREATE TABLE IF NOT EXISTS graph.sharded_256_o
  (collection text, shard text, first text, second text, third text, source text, long_cells text,
   PRIMARY KEY ((collection, shard), first, second, third, source))
  WITH compaction = {'class': 'SizeTieredCompactionStrategy', 'bucket_low': 0.1, 'bucket_high': 10, 'min_threshold': 3};

-- What each source asserts, and how far it has been retracted.

CREATE TABLE IF NOT EXISTS graph.sharded_256_g
  (collection text, shard text, first text, second text, third text, fourth text, long_cells text,
   PRIMARY KEY ((collection, shard), first, second, third, fourth))
  WITH compaction = {'class': 'SizeTieredCompactionStrategy', 'bucket_low': 0.1, 'bucket_high': 10, 'min_threshold': 3};

-- The collections.

CREATE TABLE IF NOT EXISTS graph.collection_metadata
  (collection text, created_at timestamp, PRIMARY KEY (collection));

-- TripleSink's own bookkeeping.

CREATE TABLE IF NOT EXISTS graph.triplesink_state
  (scope text, name text, value text, PRIMARY KEY (scope, name));

CREATE TABLE IF NOT EXISTS graph.triplesink_fences
  (collection text, raised bigint, finished bigint, PRIMARY KEY (collection));

CREATE TABLE IF NOT EXISTS graph.triplesink_source_fences
  (digest text, raised bigint, finished bigint, collection text, source text, PRIMARY KEY (digest));

CREATE TABLE IF NOT EXISTS graph.triplesink_checkpoints
  (topic text, partition int, offset bigint, clock bigint, refused bigint,
   PRIMARY KEY ((topic, partition), offset))
  WITH default_time_to_live = 7776000 AND gc_grace_seconds = 0;
