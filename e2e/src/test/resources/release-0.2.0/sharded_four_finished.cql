-- Every row and tombstone of a keyspace that release 0.2.0 wrote, with their write times, as read
-- from its SSTables. Never change this file: every release must open it as it is. README.md says
-- what was written.
--
-- From three shards to the four tables, after `migrate finish`, which returned the keyspace to
-- format 1.

CREATE KEYSPACE v2_sharded_four_finished WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': '1'};
CREATE TABLE v2_sharded_four_finished.collection_metadata (collection text PRIMARY KEY, created_at timestamp);
CREATE TABLE v2_sharded_four_finished.triples_collection (collection text, s text, p text, o text, PRIMARY KEY (collection, s, p, o));
CREATE TABLE v2_sharded_four_finished.triples_o (collection text, o text, s text, p text, PRIMARY KEY ((collection, o), s, p));
CREATE TABLE v2_sharded_four_finished.triples_p (collection text, p text, o text, s text, PRIMARY KEY ((collection, p), o, s));
CREATE TABLE v2_sharded_four_finished.triples_s (collection text, s text, p text, o text, PRIMARY KEY ((collection, s), p, o));
CREATE TABLE v2_sharded_four_finished.triplesink_checkpoints (topic text, partition int, offset bigint, clock bigint, refused bigint, PRIMARY KEY ((topic, partition), offset)) WITH default_time_to_live = 7776000 AND gc_grace_seconds = 0;
CREATE TABLE v2_sharded_four_finished.triplesink_fences (collection text PRIMARY KEY, finished bigint, raised bigint);
CREATE TABLE v2_sharded_four_finished.triplesink_state (scope text, name text, value text, PRIMARY KEY (scope, name));

INSERT INTO v2_sharded_four_finished.collection_metadata (collection, created_at) VALUES ('pond', '2026-12-31T06:43:03.729Z') USING TIMESTAMP 1798699383653682;
INSERT INTO v2_sharded_four_finished.collection_metadata (collection, created_at) VALUES ('zoo', '2026-12-31T06:43:03.029Z') USING TIMESTAMP 1798699383303030;
DELETE FROM v2_sharded_four_finished.collection_metadata USING TIMESTAMP 1798699383905751 WHERE collection = 'pond';
INSERT INTO v2_sharded_four_finished.collection_metadata (collection, created_at) VALUES ('pond', '2026-12-31T06:43:03.729Z') USING TIMESTAMP 1798699384572487;
DELETE FROM v2_sharded_four_finished.collection_metadata USING TIMESTAMP 1798699384966741 WHERE collection = 'shed';
INSERT INTO v2_sharded_four_finished.collection_metadata (collection, created_at) VALUES ('pond', '2026-12-31T06:43:03.729Z') USING TIMESTAMP 1798699384572487;
INSERT INTO v2_sharded_four_finished.collection_metadata (collection, created_at) VALUES ('zoo', '2026-12-31T06:43:03.029Z') USING TIMESTAMP 1798699402197758;

INSERT INTO v2_sharded_four_finished.triples_collection (collection, s, p, o) VALUES ('pond', 'newt', 'eats', 'worms') USING TIMESTAMP 1798699384572487;
INSERT INTO v2_sharded_four_finished.triples_collection (collection, s, p, o) VALUES ('zoo', 'orca', 'eats', 'otter') USING TIMESTAMP 1798699382998052;
DELETE FROM v2_sharded_four_finished.triples_collection USING TIMESTAMP 1798699403193061 WHERE collection = 'zoo' AND s = 'otter' AND p = 'eats' AND o = 'urchins';
INSERT INTO v2_sharded_four_finished.triples_collection (collection, s, p, o) VALUES ('zoo', 'otter', 'label', '"Loutre de mer, l''agile é"@fr') USING TIMESTAMP 1798699383303030;
INSERT INTO v2_sharded_four_finished.triples_collection (collection, s, p, o) VALUES ('zoo', 'walrus', 'eats', 'clams') USING TIMESTAMP 1798699402197758;

INSERT INTO v2_sharded_four_finished.triples_o (collection, o, s, p) VALUES ('zoo', 'clams', 'walrus', 'eats') USING TIMESTAMP 1798699402197758;
INSERT INTO v2_sharded_four_finished.triples_o (collection, o, s, p) VALUES ('zoo', 'otter', 'orca', 'eats') USING TIMESTAMP 1798699382998052;
INSERT INTO v2_sharded_four_finished.triples_o (collection, o, s, p) VALUES ('pond', 'worms', 'newt', 'eats') USING TIMESTAMP 1798699384572487;
DELETE FROM v2_sharded_four_finished.triples_o USING TIMESTAMP 1798699403193061 WHERE collection = 'zoo' AND o = 'urchins' AND s = 'otter' AND p = 'eats';
INSERT INTO v2_sharded_four_finished.triples_o (collection, o, s, p) VALUES ('zoo', '"Loutre de mer, l''agile é"@fr', 'otter', 'label') USING TIMESTAMP 1798699383303030;

INSERT INTO v2_sharded_four_finished.triples_p (collection, p, o, s) VALUES ('zoo', 'label', '"Loutre de mer, l''agile é"@fr', 'otter') USING TIMESTAMP 1798699383303030;
INSERT INTO v2_sharded_four_finished.triples_p (collection, p, o, s) VALUES ('pond', 'eats', 'worms', 'newt') USING TIMESTAMP 1798699384572487;
INSERT INTO v2_sharded_four_finished.triples_p (collection, p, o, s) VALUES ('zoo', 'eats', 'clams', 'walrus') USING TIMESTAMP 1798699402197758;
INSERT INTO v2_sharded_four_finished.triples_p (collection, p, o, s) VALUES ('zoo', 'eats', 'otter', 'orca') USING TIMESTAMP 1798699382998052;
DELETE FROM v2_sharded_four_finished.triples_p USING TIMESTAMP 1798699403193061 WHERE collection = 'zoo' AND p = 'eats' AND o = 'urchins' AND s = 'otter';

INSERT INTO v2_sharded_four_finished.triples_s (collection, s, p, o) VALUES ('zoo', 'walrus', 'eats', 'clams') USING TIMESTAMP 1798699402197758;
DELETE FROM v2_sharded_four_finished.triples_s USING TIMESTAMP 1798699403193061 WHERE collection = 'zoo' AND s = 'otter' AND p = 'eats' AND o = 'urchins';
INSERT INTO v2_sharded_four_finished.triples_s (collection, s, p, o) VALUES ('zoo', 'otter', 'label', '"Loutre de mer, l''agile é"@fr') USING TIMESTAMP 1798699383303030;
INSERT INTO v2_sharded_four_finished.triples_s (collection, s, p, o) VALUES ('pond', 'newt', 'eats', 'worms') USING TIMESTAMP 1798699384572487;
INSERT INTO v2_sharded_four_finished.triples_s (collection, s, p, o) VALUES ('zoo', 'orca', 'eats', 'otter') USING TIMESTAMP 1798699382998052;

UPDATE v2_sharded_four_finished.triplesink_fences USING TIMESTAMP 1798699383905751 SET finished = 1798699383905751 WHERE collection = 'pond';
UPDATE v2_sharded_four_finished.triplesink_fences USING TIMESTAMP 1798699383905751 SET raised = 1798699383905751 WHERE collection = 'pond';
UPDATE v2_sharded_four_finished.triplesink_fences USING TIMESTAMP 1798699384966741 SET finished = 1798699384966741 WHERE collection = 'shed';
UPDATE v2_sharded_four_finished.triplesink_fences USING TIMESTAMP 1798699384966741 SET raised = 1798699384966741 WHERE collection = 'shed';

DELETE FROM v2_sharded_four_finished.triplesink_state USING TIMESTAMP 1798699409025811 WHERE scope = '1798699401533074 backfill began' AND name = 'sharded_3_s/';
INSERT INTO v2_sharded_four_finished.triplesink_state (scope, name, value) VALUES ('1798699401533074 whole in sharded_3', 'pond', '2026-12-31T06:43:53.912090Z') USING TIMESTAMP 1798699433912090;
INSERT INTO v2_sharded_four_finished.triplesink_state (scope, name, value) VALUES ('1798699401533074 whole in sharded_3', 'zoo', '2026-12-31T06:43:53.912090Z') USING TIMESTAMP 1798699433912090;
DELETE FROM v2_sharded_four_finished.triplesink_state USING TIMESTAMP 1798699408912030 WHERE scope = '1798699401533074 backfill' AND name = '0/pond';
DELETE FROM v2_sharded_four_finished.triplesink_state USING TIMESTAMP 1798699408984108 WHERE scope = '1798699401533074 backfill' AND name = '0/zoo';
UPDATE v2_sharded_four_finished.triplesink_state USING TIMESTAMP 1798699378908003 SET value = 'FINISHED' WHERE scope = 'keyspace' AND name = '1 phase';
INSERT INTO v2_sharded_four_finished.triplesink_state (scope, name, value) VALUES ('keyspace', '1798699401533074 backfill', 'complete at 2026-12-31T06:43:28Z, 4 triples read in that run') USING TIMESTAMP 1798699408856014;
INSERT INTO v2_sharded_four_finished.triplesink_state (scope, name, value) VALUES ('keyspace', '1798699401533074 drop_pending', '2026-12-31T06:43:57.267106535Z') USING TIMESTAMP 1798699437266612;
INSERT INTO v2_sharded_four_finished.triplesink_state (scope, name, value) VALUES ('keyspace', '1798699401533074 late_until', '1798699461679308') USING TIMESTAMP 1798699401779915;
DELETE FROM v2_sharded_four_finished.triplesink_state USING TIMESTAMP 1798699433912090 WHERE scope = 'keyspace' AND name = '1798699401533074 old_behind';
INSERT INTO v2_sharded_four_finished.triplesink_state (scope, name, value) VALUES ('keyspace', '1798699401533074 older_abandoned', '2026-12-31T06:43:28.842950347Z') USING TIMESTAMP 1798699408843884;
UPDATE v2_sharded_four_finished.triplesink_state USING TIMESTAMP 1798699437310000 SET value = 'FINISHED' WHERE scope = 'keyspace' AND name = '1798699401533074 phase';
INSERT INTO v2_sharded_four_finished.triplesink_state (scope, name, value) VALUES ('keyspace', '1798699401533074 verification', 'clean at 2026-12-31T06:43:57Z') USING TIMESTAMP 1798699437250086;
INSERT INTO v2_sharded_four_finished.triplesink_state (scope, name, value) VALUES ('keyspace', '1798699401533074 verified_cutover', '2026-12-31T06:43:42.737117Z') USING TIMESTAMP 1798699422737117;
UPDATE v2_sharded_four_finished.triplesink_state USING TIMESTAMP 1798699401554000 SET value = '2' WHERE scope = 'keyspace' AND name = 'format';
UPDATE v2_sharded_four_finished.triplesink_state USING TIMESTAMP 1798699401554000 SET value = '1798699401533074 sharded_3 four_table' WHERE scope = 'keyspace' AND name = 'layouts';
INSERT INTO v2_sharded_four_finished.triplesink_state (scope, name, value) VALUES ('1798699401533074 whole in four_table', 'pond', '2026-12-31T06:43:53.912090Z') USING TIMESTAMP 1798699433912090;
INSERT INTO v2_sharded_four_finished.triplesink_state (scope, name, value) VALUES ('1798699401533074 whole in four_table', 'zoo', '2026-12-31T06:43:53.912090Z') USING TIMESTAMP 1798699433912090;
DELETE FROM v2_sharded_four_finished.triplesink_state USING TIMESTAMP 1798699449761996 WHERE scope = 'keyspace' AND name = '1798699401533074 drop_pending';
UPDATE v2_sharded_four_finished.triplesink_state USING TIMESTAMP 1798699449737004 SET value = '1' WHERE scope = 'keyspace' AND name = 'format';
DELETE FROM v2_sharded_four_finished.triplesink_state USING TIMESTAMP 1798699449737003 WHERE scope = 'keyspace' AND name = 'layouts';
UPDATE v2_sharded_four_finished.triplesink_state USING TIMESTAMP 1798699449737004 SET value = 'FINISHED' WHERE scope = 'keyspace' AND name = 'phase';
DELETE FROM v2_sharded_four_finished.triplesink_state USING TIMESTAMP 1798699449737003 WHERE scope = 'keyspace' AND name = 'search';
