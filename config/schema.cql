-- What TripleSink creates for itself, for an operator who sets schema.create=false.
-- Change the keyspace's name and replication to suit. Each tenant's keyspace needs the same tables.

CREATE KEYSPACE IF NOT EXISTS graph
  WITH replication = {'class': 'NetworkTopologyStrategy', 'replication_factor': 3};

-- The triples, as TrustGraph v1.4.18 to v1.9.4 lays them out.

CREATE TABLE IF NOT EXISTS graph.triples_collection
  (collection text, s text, p text, o text, PRIMARY KEY (collection, s, p, o));

CREATE TABLE IF NOT EXISTS graph.triples_s
  (collection text, s text, p text, o text, PRIMARY KEY ((collection, s), p, o));

CREATE TABLE IF NOT EXISTS graph.triples_p
  (collection text, p text, o text, s text, PRIMARY KEY ((collection, p), o, s));

CREATE TABLE IF NOT EXISTS graph.triples_o
  (collection text, o text, s text, p text, PRIMARY KEY ((collection, o), s, p));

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
