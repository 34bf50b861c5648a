-- Every row and tombstone of a keyspace that release 0.2.0 wrote, with their write times, as read
-- from its SSTables. Never change this file: every release must open it as it is. README.md says
-- what was written.
--
-- From the legacy table to the four tables, after `migrate finish`.

CREATE KEYSPACE v2_legacy_four_finished WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': '1'};
CREATE TABLE v2_legacy_four_finished.collection_metadata (collection text PRIMARY KEY, created_at timestamp);
CREATE TABLE v2_legacy_four_finished.triples_collection (collection text, s text, p text, o text, PRIMARY KEY (collection, s, p, o));
CREATE TABLE v2_legacy_four_finished.triples_o (collection text, o text, s text, p text, PRIMARY KEY ((collection, o), s, p));
CREATE TABLE v2_legacy_four_finished.triples_p (collection text, p text, o text, s text, PRIMARY KEY ((collection, p), o, s));
CREATE TABLE v2_legacy_four_finished.triples_s (collection text, s text, p text, o text, PRIMARY KEY ((collection, s), p, o));
CREATE TABLE v2_legacy_four_finished.triplesink_checkpoints (topic text, partition int, offset bigint, clock bigint, refused bigint, PRIMARY KEY ((topic, partition), offset)) WITH default_time_to_live = 7776000 AND gc_grace_seconds = 0;
CREATE TABLE v2_legacy_four_finished.triplesink_fences (collection text PRIMARY KEY, finished bigint, raised bigint);
CREATE TABLE v2_legacy_four_finished.triplesink_state (scope text, name text, value text, PRIMARY KEY (scope, name));

DELETE FROM v2_legacy_four_finished.collection_metadata USING TIMESTAMP 1798699357794247 WHERE collection = 'pond';
INSERT INTO v2_legacy_four_finished.collection_metadata (collection, created_at) VALUES ('pond', '2026-12-31T06:42:37.490Z') USING TIMESTAMP 1798699358674109;
DELETE FROM v2_legacy_four_finished.collection_metadata USING TIMESTAMP 1798699359269844 WHERE collection = 'shed';
INSERT INTO v2_legacy_four_finished.collection_metadata (collection, created_at) VALUES ('zoo', '2026-12-31T06:42:36.832Z') USING TIMESTAMP 1798699359635891;

DELETE FROM v2_legacy_four_finished.triples_collection USING TIMESTAMP 1798699357794247 WHERE collection = 'pond';
INSERT INTO v2_legacy_four_finished.triples_collection (collection, s, p, o) VALUES ('pond', 'newt', 'eats', 'worms') USING TIMESTAMP 1798699357794248;
DELETE FROM v2_legacy_four_finished.triples_collection USING TIMESTAMP 1798699359269844 WHERE collection = 'shed';
INSERT INTO v2_legacy_four_finished.triples_collection (collection, s, p, o) VALUES ('zoo', 'orca', 'eats', 'otter') USING TIMESTAMP 1;
DELETE FROM v2_legacy_four_finished.triples_collection USING TIMESTAMP 1798699360033966 WHERE collection = 'zoo' AND s = 'otter' AND p = 'eats' AND o = 'urchins';
INSERT INTO v2_legacy_four_finished.triples_collection (collection, s, p, o) VALUES ('zoo', 'otter', 'label', '"Loutre de mer, l''agile é"@fr') USING TIMESTAMP 1;
DELETE FROM v2_legacy_four_finished.triples_collection USING TIMESTAMP 1798699357073818 WHERE collection = 'zoo' AND s = 'seal' AND p = 'eats' AND o = 'fish';
INSERT INTO v2_legacy_four_finished.triples_collection (collection, s, p, o) VALUES ('zoo', 'walrus', 'eats', 'clams') USING TIMESTAMP 1798699359635891;

DELETE FROM v2_legacy_four_finished.triples_o USING TIMESTAMP 1798699357794247 WHERE collection = 'pond' AND o = 'flies';
INSERT INTO v2_legacy_four_finished.triples_o (collection, o, s, p) VALUES ('zoo', 'clams', 'walrus', 'eats') USING TIMESTAMP 1798699359635891;
DELETE FROM v2_legacy_four_finished.triples_o USING TIMESTAMP 1798699359269844 WHERE collection = 'shed' AND o = 'seeds';
INSERT INTO v2_legacy_four_finished.triples_o (collection, o, s, p) VALUES ('zoo', 'otter', 'orca', 'eats') USING TIMESTAMP 1;
INSERT INTO v2_legacy_four_finished.triples_o (collection, o, s, p) VALUES ('pond', 'worms', 'newt', 'eats') USING TIMESTAMP 1798699357794248;
DELETE FROM v2_legacy_four_finished.triples_o USING TIMESTAMP 1798699360033966 WHERE collection = 'zoo' AND o = 'urchins' AND s = 'otter' AND p = 'eats';
INSERT INTO v2_legacy_four_finished.triples_o (collection, o, s, p) VALUES ('zoo', '"Loutre de mer, l''agile é"@fr', 'otter', 'label') USING TIMESTAMP 1;
DELETE FROM v2_legacy_four_finished.triples_o USING TIMESTAMP 1798699357073818 WHERE collection = 'zoo' AND o = 'fish' AND s = 'seal' AND p = 'eats';

DELETE FROM v2_legacy_four_finished.triples_p USING TIMESTAMP 1798699359269844 WHERE collection = 'shed' AND p = 'eats';
INSERT INTO v2_legacy_four_finished.triples_p (collection, p, o, s) VALUES ('zoo', 'label', '"Loutre de mer, l''agile é"@fr', 'otter') USING TIMESTAMP 1;
DELETE FROM v2_legacy_four_finished.triples_p USING TIMESTAMP 1798699357794247 WHERE collection = 'pond' AND p = 'eats';
INSERT INTO v2_legacy_four_finished.triples_p (collection, p, o, s) VALUES ('pond', 'eats', 'worms', 'newt') USING TIMESTAMP 1798699357794248;
INSERT INTO v2_legacy_four_finished.triples_p (collection, p, o, s) VALUES ('zoo', 'eats', 'clams', 'walrus') USING TIMESTAMP 1798699359635891;
DELETE FROM v2_legacy_four_finished.triples_p USING TIMESTAMP 1798699357073818 WHERE collection = 'zoo' AND p = 'eats' AND o = 'fish' AND s = 'seal';
INSERT INTO v2_legacy_four_finished.triples_p (collection, p, o, s) VALUES ('zoo', 'eats', 'otter', 'orca') USING TIMESTAMP 1;
DELETE FROM v2_legacy_four_finished.triples_p USING TIMESTAMP 1798699360033966 WHERE collection = 'zoo' AND p = 'eats' AND o = 'urchins' AND s = 'otter';

INSERT INTO v2_legacy_four_finished.triples_s (collection, s, p, o) VALUES ('zoo', 'walrus', 'eats', 'clams') USING TIMESTAMP 1798699359635891;
DELETE FROM v2_legacy_four_finished.triples_s USING TIMESTAMP 1798699357794247 WHERE collection = 'pond' AND s = 'frog';
DELETE FROM v2_legacy_four_finished.triples_s USING TIMESTAMP 1798699360033966 WHERE collection = 'zoo' AND s = 'otter' AND p = 'eats' AND o = 'urchins';
INSERT INTO v2_legacy_four_finished.triples_s (collection, s, p, o) VALUES ('zoo', 'otter', 'label', '"Loutre de mer, l''agile é"@fr') USING TIMESTAMP 1;
INSERT INTO v2_legacy_four_finished.triples_s (collection, s, p, o) VALUES ('pond', 'newt', 'eats', 'worms') USING TIMESTAMP 1798699357794248;
DELETE FROM v2_legacy_four_finished.triples_s USING TIMESTAMP 1798699359269844 WHERE collection = 'shed' AND s = 'mouse';
DELETE FROM v2_legacy_four_finished.triples_s USING TIMESTAMP 1798699357073818 WHERE collection = 'zoo' AND s = 'seal' AND p = 'eats' AND o = 'fish';
INSERT INTO v2_legacy_four_finished.triples_s (collection, s, p, o) VALUES ('zoo', 'orca', 'eats', 'otter') USING TIMESTAMP 1;

UPDATE v2_legacy_four_finished.triplesink_fences USING TIMESTAMP 1798699357794247 SET finished = 1798699357794247 WHERE collection = 'pond';
UPDATE v2_legacy_four_finished.triplesink_fences USING TIMESTAMP 1798699357794247 SET raised = 1798699357794247 WHERE collection = 'pond';
UPDATE v2_legacy_four_finished.triplesink_fences USING TIMESTAMP 1798699359269844 SET finished = 1798699359269844 WHERE collection = 'shed';
UPDATE v2_legacy_four_finished.triplesink_fences USING TIMESTAMP 1798699359269844 SET raised = 1798699359269844 WHERE collection = 'shed';

DELETE FROM v2_legacy_four_finished.triplesink_state USING TIMESTAMP 1798699361742635 WHERE scope = 'backfill' AND name = 'triples/';
DELETE FROM v2_legacy_four_finished.triplesink_state USING TIMESTAMP 1798699361745460 WHERE scope = 'backfill began' AND name = 'triples/';
INSERT INTO v2_legacy_four_finished.triplesink_state (scope, name, value) VALUES ('keyspace', 'backfill', 'complete at 2026-12-31T06:42:41Z, 4 triples read in that run') USING TIMESTAMP 1798699361737775;
INSERT INTO v2_legacy_four_finished.triplesink_state (scope, name, value) VALUES ('keyspace', 'drop_pending', '2026-12-31T06:42:44.309454050Z') USING TIMESTAMP 1798699364310902;
INSERT INTO v2_legacy_four_finished.triplesink_state (scope, name, value) VALUES ('keyspace', 'format', '1') USING TIMESTAMP 1798699356717000;
DELETE FROM v2_legacy_four_finished.triplesink_state USING TIMESTAMP 1798699363578102 WHERE scope = 'keyspace' AND name = 'old_behind';
INSERT INTO v2_legacy_four_finished.triplesink_state (scope, name, value) VALUES ('keyspace', 'older_abandoned', '2026-12-31T06:42:41.731675875Z') USING TIMESTAMP 1798699361731866;
INSERT INTO v2_legacy_four_finished.triplesink_state (scope, name) VALUES ('keyspace', 'phase') USING TIMESTAMP 1798699356698000;
UPDATE v2_legacy_four_finished.triplesink_state USING TIMESTAMP 1798699364324000 SET value = 'FINISHED' WHERE scope = 'keyspace' AND name = 'phase';
INSERT INTO v2_legacy_four_finished.triplesink_state (scope, name, value) VALUES ('keyspace', 'verification', 'clean at 2026-12-31T06:42:44Z') USING TIMESTAMP 1798699364298678;
INSERT INTO v2_legacy_four_finished.triplesink_state (scope, name, value) VALUES ('keyspace', 'verified_cutover', '2026-12-31T06:42:42.660065Z') USING TIMESTAMP 1798699362660065;
INSERT INTO v2_legacy_four_finished.triplesink_state (scope, name, value) VALUES ('whole in legacy', 'pond', '2026-12-31T06:42:43.578102Z') USING TIMESTAMP 1798699363578102;
INSERT INTO v2_legacy_four_finished.triplesink_state (scope, name, value) VALUES ('whole in legacy', 'zoo', '2026-12-31T06:42:43.578102Z') USING TIMESTAMP 1798699363578102;
DELETE FROM v2_legacy_four_finished.triplesink_state USING TIMESTAMP 1798699358902217 WHERE scope = 'whole in four_table' AND name = 'pond';
INSERT INTO v2_legacy_four_finished.triplesink_state (scope, name, value) VALUES ('whole in four_table', 'pond', '2026-12-31T06:42:43.578102Z') USING TIMESTAMP 1798699363578102;
DELETE FROM v2_legacy_four_finished.triplesink_state USING TIMESTAMP 1798699359181239 WHERE scope = 'whole in four_table' AND name = 'shed';
DELETE FROM v2_legacy_four_finished.triplesink_state USING TIMESTAMP 1798699357034658 WHERE scope = 'whole in four_table' AND name = 'zoo';
INSERT INTO v2_legacy_four_finished.triplesink_state (scope, name, value) VALUES ('whole in four_table', 'zoo', '2026-12-31T06:42:43.578102Z') USING TIMESTAMP 1798699363578102;
DELETE FROM v2_legacy_four_finished.triplesink_state USING TIMESTAMP 1798699376720493 WHERE scope = 'keyspace' AND name = 'drop_pending';
