-- Every row and tombstone of a keyspace that release 0.2.0 wrote, with their write times, as read
-- from its SSTables. Never change this file: every release must open it as it is. README.md says
-- what was written.
--
-- From the legacy table to the four tables: a writer has begun to write both.

CREATE KEYSPACE v2_legacy_four_started WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': '1'};
CREATE TABLE v2_legacy_four_started.collection_metadata (collection text PRIMARY KEY, created_at timestamp);
CREATE TABLE v2_legacy_four_started.triples (collection text, s text, p text, o text, PRIMARY KEY (collection, s, p, o));
CREATE INDEX triples_o ON v2_legacy_four_started.triples (o);
CREATE INDEX triples_p ON v2_legacy_four_started.triples (p);
CREATE INDEX triples_s ON v2_legacy_four_started.triples (s);
CREATE TABLE v2_legacy_four_started.triples_collection (collection text, s text, p text, o text, PRIMARY KEY (collection, s, p, o));
CREATE TABLE v2_legacy_four_started.triples_o (collection text, o text, s text, p text, PRIMARY KEY ((collection, o), s, p));
CREATE TABLE v2_legacy_four_started.triples_p (collection text, p text, o text, s text, PRIMARY KEY ((collection, p), o, s));
CREATE TABLE v2_legacy_four_started.triples_s (collection text, s text, p text, o text, PRIMARY KEY ((collection, s), p, o));
CREATE TABLE v2_legacy_four_started.triplesink_checkpoints (topic text, partition int, offset bigint, clock bigint, refused bigint, PRIMARY KEY ((topic, partition), offset)) WITH default_time_to_live = 7776000 AND gc_grace_seconds = 0;
CREATE TABLE v2_legacy_four_started.triplesink_fences (collection text PRIMARY KEY, finished bigint, raised bigint);
CREATE TABLE v2_legacy_four_started.triplesink_state (scope text, name text, value text, PRIMARY KEY (scope, name));

DELETE FROM v2_legacy_four_started.collection_metadata USING TIMESTAMP 1798699337630210 WHERE collection = 'pond';
INSERT INTO v2_legacy_four_started.collection_metadata (collection, created_at) VALUES ('pond', '2026-12-31T06:42:17.248Z') USING TIMESTAMP 1798699338996809;
DELETE FROM v2_legacy_four_started.collection_metadata USING TIMESTAMP 1798699339696470 WHERE collection = 'shed';
INSERT INTO v2_legacy_four_started.collection_metadata (collection, created_at) VALUES ('zoo', '2026-12-31T06:42:14.605Z') USING TIMESTAMP 1798699340650205;

DELETE FROM v2_legacy_four_started.triples USING TIMESTAMP 1798699337630210 WHERE collection = 'pond';
INSERT INTO v2_legacy_four_started.triples (collection, s, p, o) VALUES ('pond', 'newt', 'eats', 'worms') USING TIMESTAMP 1798699338996809;
DELETE FROM v2_legacy_four_started.triples USING TIMESTAMP 1798699339696470 WHERE collection = 'shed';
INSERT INTO v2_legacy_four_started.triples (collection, s, p, o) VALUES ('zoo', 'orca', 'eats', 'otter') USING TIMESTAMP 1798699334130496;
DELETE FROM v2_legacy_four_started.triples USING TIMESTAMP 1798699341161629 WHERE collection = 'zoo' AND s = 'otter' AND p = 'eats' AND o = 'urchins';
INSERT INTO v2_legacy_four_started.triples (collection, s, p, o) VALUES ('zoo', 'otter', 'label', '"Loutre de mer, l''agile é"@fr') USING TIMESTAMP 1798699335510143;
DELETE FROM v2_legacy_four_started.triples USING TIMESTAMP 1798699335852012 WHERE collection = 'zoo' AND s = 'seal' AND p = 'eats' AND o = 'fish';
INSERT INTO v2_legacy_four_started.triples (collection, s, p, o) VALUES ('zoo', 'walrus', 'eats', 'clams') USING TIMESTAMP 1798699340650205;

DELETE FROM v2_legacy_four_started.triples_collection USING TIMESTAMP 1798699337630210 WHERE collection = 'pond';
DELETE FROM v2_legacy_four_started.triples_collection USING TIMESTAMP 1798699339696470 WHERE collection = 'shed';
DELETE FROM v2_legacy_four_started.triples_collection USING TIMESTAMP 1798699341161629 WHERE collection = 'zoo' AND s = 'otter' AND p = 'eats' AND o = 'urchins';
DELETE FROM v2_legacy_four_started.triples_collection USING TIMESTAMP 1798699335852012 WHERE collection = 'zoo' AND s = 'seal' AND p = 'eats' AND o = 'fish';
INSERT INTO v2_legacy_four_started.triples_collection (collection, s, p, o) VALUES ('zoo', 'walrus', 'eats', 'clams') USING TIMESTAMP 1798699340650205;

DELETE FROM v2_legacy_four_started.triples_o USING TIMESTAMP 1798699337630210 WHERE collection = 'pond' AND o = 'flies';
INSERT INTO v2_legacy_four_started.triples_o (collection, o, s, p) VALUES ('zoo', 'clams', 'walrus', 'eats') USING TIMESTAMP 1798699340650205;
DELETE FROM v2_legacy_four_started.triples_o USING TIMESTAMP 1798699339696470 WHERE collection = 'shed' AND o = 'seeds';
DELETE FROM v2_legacy_four_started.triples_o USING TIMESTAMP 1798699341161629 WHERE collection = 'zoo' AND o = 'urchins' AND s = 'otter' AND p = 'eats';
DELETE FROM v2_legacy_four_started.triples_o USING TIMESTAMP 1798699335852012 WHERE collection = 'zoo' AND o = 'fish' AND s = 'seal' AND p = 'eats';

DELETE FROM v2_legacy_four_started.triples_p USING TIMESTAMP 1798699339696470 WHERE collection = 'shed' AND p = 'eats';
DELETE FROM v2_legacy_four_started.triples_p USING TIMESTAMP 1798699337630210 WHERE collection = 'pond' AND p = 'eats';
INSERT INTO v2_legacy_four_started.triples_p (collection, p, o, s) VALUES ('zoo', 'eats', 'clams', 'walrus') USING TIMESTAMP 1798699340650205;
DELETE FROM v2_legacy_four_started.triples_p USING TIMESTAMP 1798699335852012 WHERE collection = 'zoo' AND p = 'eats' AND o = 'fish' AND s = 'seal';
DELETE FROM v2_legacy_four_started.triples_p USING TIMESTAMP 1798699341161629 WHERE collection = 'zoo' AND p = 'eats' AND o = 'urchins' AND s = 'otter';

INSERT INTO v2_legacy_four_started.triples_s (collection, s, p, o) VALUES ('zoo', 'walrus', 'eats', 'clams') USING TIMESTAMP 1798699340650205;
DELETE FROM v2_legacy_four_started.triples_s USING TIMESTAMP 1798699337630210 WHERE collection = 'pond' AND s = 'frog';
DELETE FROM v2_legacy_four_started.triples_s USING TIMESTAMP 1798699341161629 WHERE collection = 'zoo' AND s = 'otter' AND p = 'eats' AND o = 'urchins';
DELETE FROM v2_legacy_four_started.triples_s USING TIMESTAMP 1798699339696470 WHERE collection = 'shed' AND s = 'mouse';
DELETE FROM v2_legacy_four_started.triples_s USING TIMESTAMP 1798699335852012 WHERE collection = 'zoo' AND s = 'seal' AND p = 'eats' AND o = 'fish';

UPDATE v2_legacy_four_started.triplesink_fences USING TIMESTAMP 1798699337630210 SET finished = 1798699337630210 WHERE collection = 'pond';
UPDATE v2_legacy_four_started.triplesink_fences USING TIMESTAMP 1798699337630210 SET raised = 1798699337630210 WHERE collection = 'pond';
UPDATE v2_legacy_four_started.triplesink_fences USING TIMESTAMP 1798699339696470 SET finished = 1798699339696470 WHERE collection = 'shed';
UPDATE v2_legacy_four_started.triplesink_fences USING TIMESTAMP 1798699339696470 SET raised = 1798699339696470 WHERE collection = 'shed';

INSERT INTO v2_legacy_four_started.triplesink_state (scope, name, value) VALUES ('keyspace', 'format', '1') USING TIMESTAMP 1798699333251000;
INSERT INTO v2_legacy_four_started.triplesink_state (scope, name, value) VALUES ('keyspace', 'phase', 'MIGRATING') USING TIMESTAMP 1798699332989000;
DELETE FROM v2_legacy_four_started.triplesink_state USING TIMESTAMP 1798699339136508 WHERE scope = 'whole in four_table' AND name = 'pond';
DELETE FROM v2_legacy_four_started.triplesink_state USING TIMESTAMP 1798699339547265 WHERE scope = 'whole in four_table' AND name = 'shed';
DELETE FROM v2_legacy_four_started.triplesink_state USING TIMESTAMP 1798699335711926 WHERE scope = 'whole in four_table' AND name = 'zoo';
