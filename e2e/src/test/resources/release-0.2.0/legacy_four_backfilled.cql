-- Every row and tombstone of a keyspace that release 0.2.0 wrote, with their write times, as read
-- from its SSTables. Never change this file: every release must open it as it is. README.md says
-- what was written.
--
-- From the legacy table to the four tables, after `migrate backfill`.

CREATE KEYSPACE v2_legacy_four_backfilled WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': '1'};
CREATE TABLE v2_legacy_four_backfilled.collection_metadata (collection text PRIMARY KEY, created_at timestamp);
CREATE TABLE v2_legacy_four_backfilled.triples (collection text, s text, p text, o text, PRIMARY KEY (collection, s, p, o));
CREATE INDEX triples_o ON v2_legacy_four_backfilled.triples (o);
CREATE INDEX triples_p ON v2_legacy_four_backfilled.triples (p);
CREATE INDEX triples_s ON v2_legacy_four_backfilled.triples (s);
CREATE TABLE v2_legacy_four_backfilled.triples_collection (collection text, s text, p text, o text, PRIMARY KEY (collection, s, p, o));
CREATE TABLE v2_legacy_four_backfilled.triples_o (collection text, o text, s text, p text, PRIMARY KEY ((collection, o), s, p));
CREATE TABLE v2_legacy_four_backfilled.triples_p (collection text, p text, o text, s text, PRIMARY KEY ((collection, p), o, s));
CREATE TABLE v2_legacy_four_backfilled.triples_s (collection text, s text, p text, o text, PRIMARY KEY ((collection, s), p, o));
CREATE TABLE v2_legacy_four_backfilled.triplesink_checkpoints (topic text, partition int, offset bigint, clock bigint, refused bigint, PRIMARY KEY ((topic, partition), offset)) WITH default_time_to_live = 7776000 AND gc_grace_seconds = 0;
CREATE TABLE v2_legacy_four_backfilled.triplesink_fences (collection text PRIMARY KEY, finished bigint, raised bigint);
CREATE TABLE v2_legacy_four_backfilled.triplesink_state (scope text, name text, value text, PRIMARY KEY (scope, name));

DELETE FROM v2_legacy_four_backfilled.collection_metadata USING TIMESTAMP 1798699340023325 WHERE collection = 'pond';
INSERT INTO v2_legacy_four_backfilled.collection_metadata (collection, created_at) VALUES ('pond', '2026-12-31T06:42:19.702Z') USING TIMESTAMP 1798699341083572;
DELETE FROM v2_legacy_four_backfilled.collection_metadata USING TIMESTAMP 1798699341679029 WHERE collection = 'shed';
INSERT INTO v2_legacy_four_backfilled.collection_metadata (collection, created_at) VALUES ('zoo', '2026-12-31T06:42:17.890Z') USING TIMESTAMP 1798699342701143;

DELETE FROM v2_legacy_four_backfilled.triples USING TIMESTAMP 1798699340023325 WHERE collection = 'pond';
INSERT INTO v2_legacy_four_backfilled.triples (collection, s, p, o) VALUES ('pond', 'newt', 'eats', 'worms') USING TIMESTAMP 1798699341083572;
DELETE FROM v2_legacy_four_backfilled.triples USING TIMESTAMP 1798699341679029 WHERE collection = 'shed';
INSERT INTO v2_legacy_four_backfilled.triples (collection, s, p, o) VALUES ('zoo', 'orca', 'eats', 'otter') USING TIMESTAMP 1798699337529457;
DELETE FROM v2_legacy_four_backfilled.triples USING TIMESTAMP 1798699343371939 WHERE collection = 'zoo' AND s = 'otter' AND p = 'eats' AND o = 'urchins';
INSERT INTO v2_legacy_four_backfilled.triples (collection, s, p, o) VALUES ('zoo', 'otter', 'label', '"Loutre de mer, l''agile é"@fr') USING TIMESTAMP 1798699338384677;
DELETE FROM v2_legacy_four_backfilled.triples USING TIMESTAMP 1798699338747400 WHERE collection = 'zoo' AND s = 'seal' AND p = 'eats' AND o = 'fish';
INSERT INTO v2_legacy_four_backfilled.triples (collection, s, p, o) VALUES ('zoo', 'walrus', 'eats', 'clams') USING TIMESTAMP 1798699342701143;

DELETE FROM v2_legacy_four_backfilled.triples_collection USING TIMESTAMP 1798699340023325 WHERE collection = 'pond';
INSERT INTO v2_legacy_four_backfilled.triples_collection (collection, s, p, o) VALUES ('pond', 'newt', 'eats', 'worms') USING TIMESTAMP 1798699340023326;
DELETE FROM v2_legacy_four_backfilled.triples_collection USING TIMESTAMP 1798699341679029 WHERE collection = 'shed';
INSERT INTO v2_legacy_four_backfilled.triples_collection (collection, s, p, o) VALUES ('zoo', 'orca', 'eats', 'otter') USING TIMESTAMP 1;
DELETE FROM v2_legacy_four_backfilled.triples_collection USING TIMESTAMP 1798699343371939 WHERE collection = 'zoo' AND s = 'otter' AND p = 'eats' AND o = 'urchins';
INSERT INTO v2_legacy_four_backfilled.triples_collection (collection, s, p, o) VALUES ('zoo', 'otter', 'label', '"Loutre de mer, l''agile é"@fr') USING TIMESTAMP 1;
DELETE FROM v2_legacy_four_backfilled.triples_collection USING TIMESTAMP 1798699338747400 WHERE collection = 'zoo' AND s = 'seal' AND p = 'eats' AND o = 'fish';
INSERT INTO v2_legacy_four_backfilled.triples_collection (collection, s, p, o) VALUES ('zoo', 'walrus', 'eats', 'clams') USING TIMESTAMP 1798699342701143;

DELETE FROM v2_legacy_four_backfilled.triples_o USING TIMESTAMP 1798699340023325 WHERE collection = 'pond' AND o = 'flies';
INSERT INTO v2_legacy_four_backfilled.triples_o (collection, o, s, p) VALUES ('zoo', 'clams', 'walrus', 'eats') USING TIMESTAMP 1798699342701143;
DELETE FROM v2_legacy_four_backfilled.triples_o USING TIMESTAMP 1798699341679029 WHERE collection = 'shed' AND o = 'seeds';
INSERT INTO v2_legacy_four_backfilled.triples_o (collection, o, s, p) VALUES ('zoo', 'otter', 'orca', 'eats') USING TIMESTAMP 1;
INSERT INTO v2_legacy_four_backfilled.triples_o (collection, o, s, p) VALUES ('pond', 'worms', 'newt', 'eats') USING TIMESTAMP 1798699340023326;
DELETE FROM v2_legacy_four_backfilled.triples_o USING TIMESTAMP 1798699343371939 WHERE collection = 'zoo' AND o = 'urchins' AND s = 'otter' AND p = 'eats';
INSERT INTO v2_legacy_four_backfilled.triples_o (collection, o, s, p) VALUES ('zoo', '"Loutre de mer, l''agile é"@fr', 'otter', 'label') USING TIMESTAMP 1;
DELETE FROM v2_legacy_four_backfilled.triples_o USING TIMESTAMP 1798699338747400 WHERE collection = 'zoo' AND o = 'fish' AND s = 'seal' AND p = 'eats';

DELETE FROM v2_legacy_four_backfilled.triples_p USING TIMESTAMP 1798699341679029 WHERE collection = 'shed' AND p = 'eats';
INSERT INTO v2_legacy_four_backfilled.triples_p (collection, p, o, s) VALUES ('zoo', 'label', '"Loutre de mer, l''agile é"@fr', 'otter') USING TIMESTAMP 1;
DELETE FROM v2_legacy_four_backfilled.triples_p USING TIMESTAMP 1798699340023325 WHERE collection = 'pond' AND p = 'eats';
INSERT INTO v2_legacy_four_backfilled.triples_p (collection, p, o, s) VALUES ('pond', 'eats', 'worms', 'newt') USING TIMESTAMP 1798699340023326;
INSERT INTO v2_legacy_four_backfilled.triples_p (collection, p, o, s) VALUES ('zoo', 'eats', 'clams', 'walrus') USING TIMESTAMP 1798699342701143;
DELETE FROM v2_legacy_four_backfilled.triples_p USING TIMESTAMP 1798699338747400 WHERE collection = 'zoo' AND p = 'eats' AND o = 'fish' AND s = 'seal';
INSERT INTO v2_legacy_four_backfilled.triples_p (collection, p, o, s) VALUES ('zoo', 'eats', 'otter', 'orca') USING TIMESTAMP 1;
DELETE FROM v2_legacy_four_backfilled.triples_p USING TIMESTAMP 1798699343371939 WHERE collection = 'zoo' AND p = 'eats' AND o = 'urchins' AND s = 'otter';

INSERT INTO v2_legacy_four_backfilled.triples_s (collection, s, p, o) VALUES ('zoo', 'walrus', 'eats', 'clams') USING TIMESTAMP 1798699342701143;
DELETE FROM v2_legacy_four_backfilled.triples_s USING TIMESTAMP 1798699340023325 WHERE collection = 'pond' AND s = 'frog';
DELETE FROM v2_legacy_four_backfilled.triples_s USING TIMESTAMP 1798699343371939 WHERE collection = 'zoo' AND s = 'otter' AND p = 'eats' AND o = 'urchins';
INSERT INTO v2_legacy_four_backfilled.triples_s (collection, s, p, o) VALUES ('zoo', 'otter', 'label', '"Loutre de mer, l''agile é"@fr') USING TIMESTAMP 1;
INSERT INTO v2_legacy_four_backfilled.triples_s (collection, s, p, o) VALUES ('pond', 'newt', 'eats', 'worms') USING TIMESTAMP 1798699340023326;
DELETE FROM v2_legacy_four_backfilled.triples_s USING TIMESTAMP 1798699341679029 WHERE collection = 'shed' AND s = 'mouse';
DELETE FROM v2_legacy_four_backfilled.triples_s USING TIMESTAMP 1798699338747400 WHERE collection = 'zoo' AND s = 'seal' AND p = 'eats' AND o = 'fish';
INSERT INTO v2_legacy_four_backfilled.triples_s (collection, s, p, o) VALUES ('zoo', 'orca', 'eats', 'otter') USING TIMESTAMP 1;

UPDATE v2_legacy_four_backfilled.triplesink_fences USING TIMESTAMP 1798699340023325 SET finished = 1798699340023325 WHERE collection = 'pond';
UPDATE v2_legacy_four_backfilled.triplesink_fences USING TIMESTAMP 1798699340023325 SET raised = 1798699340023325 WHERE collection = 'pond';
UPDATE v2_legacy_four_backfilled.triplesink_fences USING TIMESTAMP 1798699341679029 SET finished = 1798699341679029 WHERE collection = 'shed';
UPDATE v2_legacy_four_backfilled.triplesink_fences USING TIMESTAMP 1798699341679029 SET raised = 1798699341679029 WHERE collection = 'shed';

DELETE FROM v2_legacy_four_backfilled.triplesink_state USING TIMESTAMP 1798699351775463 WHERE scope = 'backfill' AND name = 'triples/';
DELETE FROM v2_legacy_four_backfilled.triplesink_state USING TIMESTAMP 1798699351801064 WHERE scope = 'backfill began' AND name = 'triples/';
INSERT INTO v2_legacy_four_backfilled.triplesink_state (scope, name, value) VALUES ('keyspace', 'backfill', 'complete at 2026-12-31T06:42:31Z, 4 triples read in that run') USING TIMESTAMP 1798699351756662;
INSERT INTO v2_legacy_four_backfilled.triplesink_state (scope, name, value) VALUES ('keyspace', 'format', '1') USING TIMESTAMP 1798699336948000;
INSERT INTO v2_legacy_four_backfilled.triplesink_state (scope, name, value) VALUES ('keyspace', 'older_abandoned', '2026-12-31T06:42:31.701298975Z') USING TIMESTAMP 1798699351701120;
INSERT INTO v2_legacy_four_backfilled.triplesink_state (scope, name, value) VALUES ('keyspace', 'phase', 'MIGRATING') USING TIMESTAMP 1798699336889000;
DELETE FROM v2_legacy_four_backfilled.triplesink_state USING TIMESTAMP 1798699341202109 WHERE scope = 'whole in four_table' AND name = 'pond';
INSERT INTO v2_legacy_four_backfilled.triplesink_state (scope, name, value) VALUES ('whole in four_table', 'pond', '2026-12-31T06:42:30.496569Z') USING TIMESTAMP 1798699350496569;
DELETE FROM v2_legacy_four_backfilled.triplesink_state USING TIMESTAMP 1798699341528675 WHERE scope = 'whole in four_table' AND name = 'shed';
DELETE FROM v2_legacy_four_backfilled.triplesink_state USING TIMESTAMP 1798699338584532 WHERE scope = 'whole in four_table' AND name = 'zoo';
INSERT INTO v2_legacy_four_backfilled.triplesink_state (scope, name, value) VALUES ('whole in four_table', 'zoo', '2026-12-31T06:42:30.496569Z') USING TIMESTAMP 1798699350496569;
