-- Every row and tombstone of a keyspace that release 0.2.0 wrote, with their write times, as read
-- from its SSTables. Never change this file: every release must open it as it is. README.md says
-- what was written.
--
-- From the four tables to four shards, after `migrate start`.

CREATE KEYSPACE v2_four_sharded_started WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': '1'};
CREATE TABLE v2_four_sharded_started.collection_metadata (collection text PRIMARY KEY, created_at timestamp);
CREATE TABLE v2_four_sharded_started.sharded_4_g (collection text, shard text, first text, second text, third text, fourth text, long_cells text, PRIMARY KEY ((collection, shard), first, second, third, fourth));
CREATE TABLE v2_four_sharded_started.sharded_4_o (collection text, shard text, first text, second text, third text, source text, long_cells text, PRIMARY KEY ((collection, shard), first, second, third, source));
CREATE TABLE v2_four_sharded_started.sharded_4_p (collection text, shard text, first text, second text, third text, source text, long_cells text, PRIMARY KEY ((collection, shard), first, second, third, source));
CREATE TABLE v2_four_sharded_started.sharded_4_s (collection text, shard text, first text, second text, third text, source text, long_cells text, PRIMARY KEY ((collection, shard), first, second, third, source));
CREATE TABLE v2_four_sharded_started.triples_collection (collection text, s text, p text, o text, PRIMARY KEY (collection, s, p, o));
CREATE TABLE v2_four_sharded_started.triples_o (collection text, o text, s text, p text, PRIMARY KEY ((collection, o), s, p));
CREATE TABLE v2_four_sharded_started.triples_p (collection text, p text, o text, s text, PRIMARY KEY ((collection, p), o, s));
CREATE TABLE v2_four_sharded_started.triples_s (collection text, s text, p text, o text, PRIMARY KEY ((collection, s), p, o));
CREATE TABLE v2_four_sharded_started.triplesink_checkpoints (topic text, partition int, offset bigint, clock bigint, refused bigint, PRIMARY KEY ((topic, partition), offset)) WITH default_time_to_live = 7776000 AND gc_grace_seconds = 0;
CREATE TABLE v2_four_sharded_started.triplesink_fences (collection text PRIMARY KEY, finished bigint, raised bigint);
CREATE TABLE v2_four_sharded_started.triplesink_source_fences (digest text PRIMARY KEY, collection text, finished bigint, raised bigint, source text);
CREATE TABLE v2_four_sharded_started.triplesink_state (scope text, name text, value text, PRIMARY KEY (scope, name));

DELETE FROM v2_four_sharded_started.collection_metadata USING TIMESTAMP 1798699360751610 WHERE collection = 'pond';
INSERT INTO v2_four_sharded_started.collection_metadata (collection, created_at) VALUES ('pond', '2026-12-31T06:42:40.666Z') USING TIMESTAMP 1798699361039344;
DELETE FROM v2_four_sharded_started.collection_metadata USING TIMESTAMP 1798699361327183 WHERE collection = 'shed';
INSERT INTO v2_four_sharded_started.collection_metadata (collection, created_at) VALUES ('zoo', '2026-12-31T06:42:40.189Z') USING TIMESTAMP 1798699371597303;

INSERT INTO v2_four_sharded_started.sharded_4_o (collection, shard, first, second, third, source, long_cells) VALUES ('zoo', '02', 'clams', '03walrus', '00eats', '', '') USING TIMESTAMP 1798699371597303;
DELETE FROM v2_four_sharded_started.sharded_4_o USING TIMESTAMP 1798699371844962 WHERE collection = 'zoo' AND shard = '00' AND first = 'urchins' AND second = '00otter' AND third = '00eats';

DELETE FROM v2_four_sharded_started.sharded_4_p USING TIMESTAMP 1798699371844962 WHERE collection = 'zoo' AND shard = '00' AND first = 'eats' AND second = '00urchins' AND third = '00otter';
INSERT INTO v2_four_sharded_started.sharded_4_p (collection, shard, first, second, third, source, long_cells) VALUES ('zoo', '00', 'eats', '02clams', '03walrus', '', '') USING TIMESTAMP 1798699371597303;

INSERT INTO v2_four_sharded_started.sharded_4_s (collection, shard, first, second, third, source, long_cells) VALUES ('zoo', '03', 'walrus', '00eats', '02clams', '', '') USING TIMESTAMP 1798699371597303;
DELETE FROM v2_four_sharded_started.sharded_4_s USING TIMESTAMP 1798699371844962 WHERE collection = 'zoo' AND shard = '00' AND first = 'otter' AND second = '00eats' AND third = '00urchins';

DELETE FROM v2_four_sharded_started.triples_collection USING TIMESTAMP 1798699360751610 WHERE collection = 'pond';
INSERT INTO v2_four_sharded_started.triples_collection (collection, s, p, o) VALUES ('pond', 'newt', 'eats', 'worms') USING TIMESTAMP 1798699361039344;
DELETE FROM v2_four_sharded_started.triples_collection USING TIMESTAMP 1798699361327183 WHERE collection = 'shed';
INSERT INTO v2_four_sharded_started.triples_collection (collection, s, p, o) VALUES ('zoo', 'orca', 'eats', 'otter') USING TIMESTAMP 1798699360096828;
DELETE FROM v2_four_sharded_started.triples_collection USING TIMESTAMP 1798699371844962 WHERE collection = 'zoo' AND s = 'otter' AND p = 'eats' AND o = 'urchins';
INSERT INTO v2_four_sharded_started.triples_collection (collection, s, p, o) VALUES ('zoo', 'otter', 'label', '"Loutre de mer, l''agile é"@fr') USING TIMESTAMP 1798699360423427;
DELETE FROM v2_four_sharded_started.triples_collection USING TIMESTAMP 1798699360519844 WHERE collection = 'zoo' AND s = 'seal' AND p = 'eats' AND o = 'fish';
INSERT INTO v2_four_sharded_started.triples_collection (collection, s, p, o) VALUES ('zoo', 'walrus', 'eats', 'clams') USING TIMESTAMP 1798699371597303;

DELETE FROM v2_four_sharded_started.triples_o USING TIMESTAMP 1798699360751610 WHERE collection = 'pond' AND o = 'flies';
INSERT INTO v2_four_sharded_started.triples_o (collection, o, s, p) VALUES ('zoo', 'clams', 'walrus', 'eats') USING TIMESTAMP 1798699371597303;
DELETE FROM v2_four_sharded_started.triples_o USING TIMESTAMP 1798699361327183 WHERE collection = 'shed' AND o = 'seeds';
INSERT INTO v2_four_sharded_started.triples_o (collection, o, s, p) VALUES ('zoo', 'otter', 'orca', 'eats') USING TIMESTAMP 1798699360096828;
INSERT INTO v2_four_sharded_started.triples_o (collection, o, s, p) VALUES ('pond', 'worms', 'newt', 'eats') USING TIMESTAMP 1798699361039344;
DELETE FROM v2_four_sharded_started.triples_o USING TIMESTAMP 1798699371844962 WHERE collection = 'zoo' AND o = 'urchins' AND s = 'otter' AND p = 'eats';
INSERT INTO v2_four_sharded_started.triples_o (collection, o, s, p) VALUES ('zoo', '"Loutre de mer, l''agile é"@fr', 'otter', 'label') USING TIMESTAMP 1798699360423427;
DELETE FROM v2_four_sharded_started.triples_o USING TIMESTAMP 1798699360519844 WHERE collection = 'zoo' AND o = 'fish' AND s = 'seal' AND p = 'eats';

DELETE FROM v2_four_sharded_started.triples_p USING TIMESTAMP 1798699361327183 WHERE collection = 'shed' AND p = 'eats';
INSERT INTO v2_four_sharded_started.triples_p (collection, p, o, s) VALUES ('zoo', 'label', '"Loutre de mer, l''agile é"@fr', 'otter') USING TIMESTAMP 1798699360423427;
DELETE FROM v2_four_sharded_started.triples_p USING TIMESTAMP 1798699360751610 WHERE collection = 'pond' AND p = 'eats';
INSERT INTO v2_four_sharded_started.triples_p (collection, p, o, s) VALUES ('pond', 'eats', 'worms', 'newt') USING TIMESTAMP 1798699361039344;
INSERT INTO v2_four_sharded_started.triples_p (collection, p, o, s) VALUES ('zoo', 'eats', 'clams', 'walrus') USING TIMESTAMP 1798699371597303;
DELETE FROM v2_four_sharded_started.triples_p USING TIMESTAMP 1798699360519844 WHERE collection = 'zoo' AND p = 'eats' AND o = 'fish' AND s = 'seal';
INSERT INTO v2_four_sharded_started.triples_p (collection, p, o, s) VALUES ('zoo', 'eats', 'otter', 'orca') USING TIMESTAMP 1798699360096828;
DELETE FROM v2_four_sharded_started.triples_p USING TIMESTAMP 1798699371844962 WHERE collection = 'zoo' AND p = 'eats' AND o = 'urchins' AND s = 'otter';

INSERT INTO v2_four_sharded_started.triples_s (collection, s, p, o) VALUES ('zoo', 'walrus', 'eats', 'clams') USING TIMESTAMP 1798699371597303;
DELETE FROM v2_four_sharded_started.triples_s USING TIMESTAMP 1798699360751610 WHERE collection = 'pond' AND s = 'frog';
DELETE FROM v2_four_sharded_started.triples_s USING TIMESTAMP 1798699371844962 WHERE collection = 'zoo' AND s = 'otter' AND p = 'eats' AND o = 'urchins';
INSERT INTO v2_four_sharded_started.triples_s (collection, s, p, o) VALUES ('zoo', 'otter', 'label', '"Loutre de mer, l''agile é"@fr') USING TIMESTAMP 1798699360423427;
INSERT INTO v2_four_sharded_started.triples_s (collection, s, p, o) VALUES ('pond', 'newt', 'eats', 'worms') USING TIMESTAMP 1798699361039344;
DELETE FROM v2_four_sharded_started.triples_s USING TIMESTAMP 1798699361327183 WHERE collection = 'shed' AND s = 'mouse';
DELETE FROM v2_four_sharded_started.triples_s USING TIMESTAMP 1798699360519844 WHERE collection = 'zoo' AND s = 'seal' AND p = 'eats' AND o = 'fish';
INSERT INTO v2_four_sharded_started.triples_s (collection, s, p, o) VALUES ('zoo', 'orca', 'eats', 'otter') USING TIMESTAMP 1798699360096828;

UPDATE v2_four_sharded_started.triplesink_fences USING TIMESTAMP 1798699360751610 SET finished = 1798699360751610 WHERE collection = 'pond';
UPDATE v2_four_sharded_started.triplesink_fences USING TIMESTAMP 1798699360751610 SET raised = 1798699360751610 WHERE collection = 'pond';
UPDATE v2_four_sharded_started.triplesink_fences USING TIMESTAMP 1798699361327183 SET finished = 1798699361327183 WHERE collection = 'shed';
UPDATE v2_four_sharded_started.triplesink_fences USING TIMESTAMP 1798699361327183 SET raised = 1798699361327183 WHERE collection = 'shed';

UPDATE v2_four_sharded_started.triplesink_source_fences USING TIMESTAMP 1798699371844962 AND TTL 7776000 SET finished = 1798699371844962 WHERE digest = '0e656c9aaed8f153ef2e6e25deecacc366bbd2d973f9dbf9be73265db94faacf';

INSERT INTO v2_four_sharded_started.triplesink_state (scope, name, value) VALUES ('keyspace', '1798699371423231 late_until', '1798699431455105') USING TIMESTAMP 1798699371480031;
UPDATE v2_four_sharded_started.triplesink_state USING TIMESTAMP 1798699371427003 SET value = 'MIGRATING' WHERE scope = 'keyspace' AND name = '1798699371423231 phase';
INSERT INTO v2_four_sharded_started.triplesink_state (scope, name) VALUES ('keyspace', 'format') USING TIMESTAMP 1798699359821000;
UPDATE v2_four_sharded_started.triplesink_state USING TIMESTAMP 1798699371427003 SET value = '2' WHERE scope = 'keyspace' AND name = 'format';
UPDATE v2_four_sharded_started.triplesink_state USING TIMESTAMP 1798699371427003 SET value = '1798699371423231 four_table sharded_4' WHERE scope = 'keyspace' AND name = 'layouts';
