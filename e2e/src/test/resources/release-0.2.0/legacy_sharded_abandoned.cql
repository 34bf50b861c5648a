-- Every row and tombstone of a keyspace that release 0.2.0 wrote, with their write times, as read
-- from its SSTables. Never change this file: every release must open it as it is. README.md says
-- what was written.
--
-- From the legacy table to four shards, backfilled and then abandoned.

CREATE KEYSPACE v2_legacy_sharded_abandoned WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': '1'};
CREATE TABLE v2_legacy_sharded_abandoned.collection_metadata (collection text PRIMARY KEY, created_at timestamp);
CREATE TABLE v2_legacy_sharded_abandoned.triples (collection text, s text, p text, o text, PRIMARY KEY (collection, s, p, o));
CREATE INDEX triples_o ON v2_legacy_sharded_abandoned.triples (o);
CREATE INDEX triples_p ON v2_legacy_sharded_abandoned.triples (p);
CREATE INDEX triples_s ON v2_legacy_sharded_abandoned.triples (s);
CREATE TABLE v2_legacy_sharded_abandoned.triples_collection (collection text, s text, p text, o text, PRIMARY KEY (collection, s, p, o));
CREATE TABLE v2_legacy_sharded_abandoned.triples_o (collection text, o text, s text, p text, PRIMARY KEY ((collection, o), s, p));
CREATE TABLE v2_legacy_sharded_abandoned.triples_p (collection text, p text, o text, s text, PRIMARY KEY ((collection, p), o, s));
CREATE TABLE v2_legacy_sharded_abandoned.triples_s (collection text, s text, p text, o text, PRIMARY KEY ((collection, s), p, o));
CREATE TABLE v2_legacy_sharded_abandoned.triplesink_checkpoints (topic text, partition int, offset bigint, clock bigint, refused bigint, PRIMARY KEY ((topic, partition), offset)) WITH default_time_to_live = 7776000 AND gc_grace_seconds = 0;
CREATE TABLE v2_legacy_sharded_abandoned.triplesink_fences (collection text PRIMARY KEY, finished bigint, raised bigint);
CREATE TABLE v2_legacy_sharded_abandoned.triplesink_state (scope text, name text, value text, PRIMARY KEY (scope, name));

DELETE FROM v2_legacy_sharded_abandoned.collection_metadata USING TIMESTAMP 1798699356219605 WHERE collection = 'pond';
INSERT INTO v2_legacy_sharded_abandoned.collection_metadata (collection, created_at) VALUES ('pond', '2026-12-31T06:42:36.098Z') USING TIMESTAMP 1798699356601175;
DELETE FROM v2_legacy_sharded_abandoned.collection_metadata USING TIMESTAMP 1798699356691257 WHERE collection = 'shed';
INSERT INTO v2_legacy_sharded_abandoned.collection_metadata (collection, created_at) VALUES ('zoo', '2026-12-31T06:42:34.793Z') USING TIMESTAMP 1798699367460121;

DELETE FROM v2_legacy_sharded_abandoned.triples USING TIMESTAMP 1798699356219605 WHERE collection = 'pond';
INSERT INTO v2_legacy_sharded_abandoned.triples (collection, s, p, o) VALUES ('pond', 'newt', 'eats', 'worms') USING TIMESTAMP 1798699356601175;
DELETE FROM v2_legacy_sharded_abandoned.triples USING TIMESTAMP 1798699356691257 WHERE collection = 'shed';
INSERT INTO v2_legacy_sharded_abandoned.triples (collection, s, p, o) VALUES ('zoo', 'orca', 'eats', 'otter') USING TIMESTAMP 1798699354497651;
DELETE FROM v2_legacy_sharded_abandoned.triples USING TIMESTAMP 1798699367760500 WHERE collection = 'zoo' AND s = 'otter' AND p = 'eats' AND o = 'urchins';
INSERT INTO v2_legacy_sharded_abandoned.triples (collection, s, p, o) VALUES ('zoo', 'otter', 'label', '"Loutre de mer, l''agile é"@fr') USING TIMESTAMP 1798699355178171;
DELETE FROM v2_legacy_sharded_abandoned.triples USING TIMESTAMP 1798699355452473 WHERE collection = 'zoo' AND s = 'seal' AND p = 'eats' AND o = 'fish';
INSERT INTO v2_legacy_sharded_abandoned.triples (collection, s, p, o) VALUES ('zoo', 'walrus', 'eats', 'clams') USING TIMESTAMP 1798699367460121;

UPDATE v2_legacy_sharded_abandoned.triplesink_fences USING TIMESTAMP 1798699356219605 SET finished = 1798699356219605 WHERE collection = 'pond';
UPDATE v2_legacy_sharded_abandoned.triplesink_fences USING TIMESTAMP 1798699356219605 SET raised = 1798699356219605 WHERE collection = 'pond';
UPDATE v2_legacy_sharded_abandoned.triplesink_fences USING TIMESTAMP 1798699356691257 SET finished = 1798699356691257 WHERE collection = 'shed';
UPDATE v2_legacy_sharded_abandoned.triplesink_fences USING TIMESTAMP 1798699356691257 SET raised = 1798699356691257 WHERE collection = 'shed';

DELETE FROM v2_legacy_sharded_abandoned.triplesink_state USING TIMESTAMP 1798699370318664 WHERE scope = '1798699367036685 backfill began' AND name = 'triples/';
INSERT INTO v2_legacy_sharded_abandoned.triplesink_state (scope, name, value) VALUES ('1798699367036685 whole in sharded_4', 'pond', '2026-12-31T06:42:49.728277Z') USING TIMESTAMP 1798699369728277;
INSERT INTO v2_legacy_sharded_abandoned.triplesink_state (scope, name, value) VALUES ('1798699367036685 whole in sharded_4', 'zoo', '2026-12-31T06:42:49.728277Z') USING TIMESTAMP 1798699369728277;
DELETE FROM v2_legacy_sharded_abandoned.triplesink_state USING TIMESTAMP 1798699370304910 WHERE scope = '1798699367036685 backfill' AND name = '0/pond';
DELETE FROM v2_legacy_sharded_abandoned.triplesink_state USING TIMESTAMP 1798699370312322 WHERE scope = '1798699367036685 backfill' AND name = '0/zoo';
INSERT INTO v2_legacy_sharded_abandoned.triplesink_state (scope, name, value) VALUES ('keyspace', '1798699367036685 backfill', 'complete at 2026-12-31T06:42:50Z, 4 triples read in that run') USING TIMESTAMP 1798699370281253;
INSERT INTO v2_legacy_sharded_abandoned.triplesink_state (scope, name, value) VALUES ('keyspace', '1798699367036685 late_until', '1798699427126728') USING TIMESTAMP 1798699367181606;
DELETE FROM v2_legacy_sharded_abandoned.triplesink_state USING TIMESTAMP 1798699371109004 WHERE scope = 'keyspace' AND name = '1798699367036685 old_behind';
INSERT INTO v2_legacy_sharded_abandoned.triplesink_state (scope, name, value) VALUES ('keyspace', '1798699367036685 older_abandoned', '2026-12-31T06:42:50.267390195Z') USING TIMESTAMP 1798699370267574;
UPDATE v2_legacy_sharded_abandoned.triplesink_state USING TIMESTAMP 1798699371109005 SET value = 'FINISHED' WHERE scope = 'keyspace' AND name = '1798699367036685 phase';
UPDATE v2_legacy_sharded_abandoned.triplesink_state USING TIMESTAMP 1798699371109005 SET value = '2026-12-31T06:42:51.080023495Z' WHERE scope = 'keyspace' AND name = '1798699371079899 abandoned';
UPDATE v2_legacy_sharded_abandoned.triplesink_state USING TIMESTAMP 1798699371109005 SET value = '2026-12-31T06:42:51.080076654Z' WHERE scope = 'keyspace' AND name = '1798699371079899 drop_pending';
UPDATE v2_legacy_sharded_abandoned.triplesink_state USING TIMESTAMP 1798699371109005 SET value = 'FINISHED' WHERE scope = 'keyspace' AND name = '1798699371079899 phase';
INSERT INTO v2_legacy_sharded_abandoned.triplesink_state (scope, name) VALUES ('keyspace', 'format') USING TIMESTAMP 1798699354245000;
UPDATE v2_legacy_sharded_abandoned.triplesink_state USING TIMESTAMP 1798699371109005 SET value = '2' WHERE scope = 'keyspace' AND name = 'format';
UPDATE v2_legacy_sharded_abandoned.triplesink_state USING TIMESTAMP 1798699371109005 SET value = '1798699371079899 sharded_4 legacy' WHERE scope = 'keyspace' AND name = 'layouts';
DELETE FROM v2_legacy_sharded_abandoned.triplesink_state USING TIMESTAMP 1798699367060000 WHERE scope = 'keyspace' AND name = 'old_behind';
INSERT INTO v2_legacy_sharded_abandoned.triplesink_state (scope, name) VALUES ('keyspace', 'phase') USING TIMESTAMP 1798699354201000;
UPDATE v2_legacy_sharded_abandoned.triplesink_state USING TIMESTAMP 1798699367060001 SET value = 'FINISHED' WHERE scope = 'keyspace' AND name = 'phase';
DELETE FROM v2_legacy_sharded_abandoned.triplesink_state USING TIMESTAMP 1798699356616270 WHERE scope = 'whole in four_table' AND name = 'pond';
DELETE FROM v2_legacy_sharded_abandoned.triplesink_state USING TIMESTAMP 1798699356670822 WHERE scope = 'whole in four_table' AND name = 'shed';
DELETE FROM v2_legacy_sharded_abandoned.triplesink_state USING TIMESTAMP 1798699355331512 WHERE scope = 'whole in four_table' AND name = 'zoo';
DELETE FROM v2_legacy_sharded_abandoned.triplesink_state USING TIMESTAMP 1798699388938091 WHERE scope = 'backfill';
DELETE FROM v2_legacy_sharded_abandoned.triplesink_state USING TIMESTAMP 1798699388925390 WHERE scope = 'backfill began';
DELETE FROM v2_legacy_sharded_abandoned.triplesink_state USING TIMESTAMP 1798699389073584 WHERE scope = 'keyspace' AND name = '1798699371079899 drop_pending';
DELETE FROM v2_legacy_sharded_abandoned.triplesink_state USING TIMESTAMP 1798699389025001 WHERE scope = 'keyspace' AND name = 'abandoned';
DELETE FROM v2_legacy_sharded_abandoned.triplesink_state USING TIMESTAMP 1798699389025001 WHERE scope = 'keyspace' AND name = 'backfill';
DELETE FROM v2_legacy_sharded_abandoned.triplesink_state USING TIMESTAMP 1798699389025001 WHERE scope = 'keyspace' AND name = 'drop_pending';
UPDATE v2_legacy_sharded_abandoned.triplesink_state USING TIMESTAMP 1798699389025002 SET value = '1' WHERE scope = 'keyspace' AND name = 'format';
DELETE FROM v2_legacy_sharded_abandoned.triplesink_state USING TIMESTAMP 1798699389025001 WHERE scope = 'keyspace' AND name = 'late_until';
DELETE FROM v2_legacy_sharded_abandoned.triplesink_state USING TIMESTAMP 1798699389025001 WHERE scope = 'keyspace' AND name = 'layouts';
DELETE FROM v2_legacy_sharded_abandoned.triplesink_state USING TIMESTAMP 1798699389025001 WHERE scope = 'keyspace' AND name = 'manifest_missing';
DELETE FROM v2_legacy_sharded_abandoned.triplesink_state USING TIMESTAMP 1798699389025001 WHERE scope = 'keyspace' AND name = 'old_behind';
DELETE FROM v2_legacy_sharded_abandoned.triplesink_state USING TIMESTAMP 1798699389025001 WHERE scope = 'keyspace' AND name = 'older_abandoned';
DELETE FROM v2_legacy_sharded_abandoned.triplesink_state USING TIMESTAMP 1798699389025001 WHERE scope = 'keyspace' AND name = 'phase';
DELETE FROM v2_legacy_sharded_abandoned.triplesink_state USING TIMESTAMP 1798699389025001 WHERE scope = 'keyspace' AND name = 'search';
DELETE FROM v2_legacy_sharded_abandoned.triplesink_state USING TIMESTAMP 1798699389025001 WHERE scope = 'keyspace' AND name = 'verification';
DELETE FROM v2_legacy_sharded_abandoned.triplesink_state USING TIMESTAMP 1798699389025001 WHERE scope = 'keyspace' AND name = 'verified_cutover';
DELETE FROM v2_legacy_sharded_abandoned.triplesink_state USING TIMESTAMP 1798699388986223 WHERE scope = 'whole in legacy';
DELETE FROM v2_legacy_sharded_abandoned.triplesink_state USING TIMESTAMP 1798699388958832 WHERE scope = 'whole in four_table';
