-- Every row and tombstone of a keyspace that release 0.2.0 wrote, with their write times, as read
-- from its SSTables. Never change this file: every release must open it as it is. README.md says
-- what was written.
--
-- From the four tables to four shards: `migrate finish` was killed before it dropped the old
-- tables.

CREATE KEYSPACE v2_four_sharded_finishing WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': '1'};
CREATE TABLE v2_four_sharded_finishing.collection_metadata (collection text PRIMARY KEY, created_at timestamp);
CREATE TABLE v2_four_sharded_finishing.sharded_4_g (collection text, shard text, first text, second text, third text, fourth text, long_cells text, PRIMARY KEY ((collection, shard), first, second, third, fourth));
CREATE TABLE v2_four_sharded_finishing.sharded_4_o (collection text, shard text, first text, second text, third text, source text, long_cells text, PRIMARY KEY ((collection, shard), first, second, third, source));
CREATE TABLE v2_four_sharded_finishing.sharded_4_p (collection text, shard text, first text, second text, third text, source text, long_cells text, PRIMARY KEY ((collection, shard), first, second, third, source));
CREATE TABLE v2_four_sharded_finishing.sharded_4_s (collection text, shard text, first text, second text, third text, source text, long_cells text, PRIMARY KEY ((collection, shard), first, second, third, source));
CREATE TABLE v2_four_sharded_finishing.triples_collection (collection text, s text, p text, o text, PRIMARY KEY (collection, s, p, o));
CREATE TABLE v2_four_sharded_finishing.triples_o (collection text, o text, s text, p text, PRIMARY KEY ((collection, o), s, p));
CREATE TABLE v2_four_sharded_finishing.triples_p (collection text, p text, o text, s text, PRIMARY KEY ((collection, p), o, s));
CREATE TABLE v2_four_sharded_finishing.triples_s (collection text, s text, p text, o text, PRIMARY KEY ((collection, s), p, o));
CREATE TABLE v2_four_sharded_finishing.triplesink_checkpoints (topic text, partition int, offset bigint, clock bigint, refused bigint, PRIMARY KEY ((topic, partition), offset)) WITH default_time_to_live = 7776000 AND gc_grace_seconds = 0;
CREATE TABLE v2_four_sharded_finishing.triplesink_fences (collection text PRIMARY KEY, finished bigint, raised bigint);
CREATE TABLE v2_four_sharded_finishing.triplesink_source_fences (digest text PRIMARY KEY, collection text, finished bigint, raised bigint, source text);
CREATE TABLE v2_four_sharded_finishing.triplesink_state (scope text, name text, value text, PRIMARY KEY (scope, name));

DELETE FROM v2_four_sharded_finishing.collection_metadata USING TIMESTAMP 1798699359386203 WHERE collection = 'pond';
INSERT INTO v2_four_sharded_finishing.collection_metadata (collection, created_at) VALUES ('pond', '2026-12-31T06:42:39.318Z') USING TIMESTAMP 1798699360068741;
DELETE FROM v2_four_sharded_finishing.collection_metadata USING TIMESTAMP 1798699360315766 WHERE collection = 'shed';
INSERT INTO v2_four_sharded_finishing.collection_metadata (collection, created_at) VALUES ('zoo', '2026-12-31T06:42:38.257Z') USING TIMESTAMP 1798699358674090;
INSERT INTO v2_four_sharded_finishing.collection_metadata (collection, created_at) VALUES ('zoo', '2026-12-31T06:42:38.257Z') USING TIMESTAMP 1798699378077362;
INSERT INTO v2_four_sharded_finishing.collection_metadata (collection, created_at) VALUES ('pond', '2026-12-31T06:42:39.318Z') USING TIMESTAMP 1798699359386204;
INSERT INTO v2_four_sharded_finishing.collection_metadata (collection, created_at) VALUES ('zoo', '2026-12-31T06:42:38.257Z') USING TIMESTAMP 1;

INSERT INTO v2_four_sharded_finishing.sharded_4_o (collection, shard, first, second, third, source, long_cells) VALUES ('zoo', '02', 'clams', '03walrus', '00eats', '', '') USING TIMESTAMP 1798699378077362;
DELETE FROM v2_four_sharded_finishing.sharded_4_o USING TIMESTAMP 1798699378286606 WHERE collection = 'zoo' AND shard = '00' AND first = 'urchins' AND second = '00otter' AND third = '00eats';
INSERT INTO v2_four_sharded_finishing.sharded_4_o (collection, shard, first, second, third, source, long_cells) VALUES ('pond', '02', 'worms', '02newt', '00eats', '', '') USING TIMESTAMP 1798699359386204;
INSERT INTO v2_four_sharded_finishing.sharded_4_o (collection, shard, first, second, third, source, long_cells) VALUES ('zoo', '02', '"Loutre de mer, l''agile é"@fr', '00otter', '01label', '', '') USING TIMESTAMP 1;
INSERT INTO v2_four_sharded_finishing.sharded_4_o (collection, shard, first, second, third, source, long_cells) VALUES ('zoo', '02', 'clams', '03walrus', '00eats', '', '') USING TIMESTAMP 1;
INSERT INTO v2_four_sharded_finishing.sharded_4_o (collection, shard, first, second, third, source, long_cells) VALUES ('zoo', '00', 'otter', '03orca', '00eats', '', '') USING TIMESTAMP 1;

DELETE FROM v2_four_sharded_finishing.sharded_4_p USING TIMESTAMP 1798699378286606 WHERE collection = 'zoo' AND shard = '00' AND first = 'eats' AND second = '00urchins' AND third = '00otter';
INSERT INTO v2_four_sharded_finishing.sharded_4_p (collection, shard, first, second, third, source, long_cells) VALUES ('zoo', '00', 'eats', '02clams', '03walrus', '', '') USING TIMESTAMP 1798699378077362;
INSERT INTO v2_four_sharded_finishing.sharded_4_p (collection, shard, first, second, third, source, long_cells) VALUES ('pond', '00', 'eats', '02worms', '02newt', '', '') USING TIMESTAMP 1798699359386204;
INSERT INTO v2_four_sharded_finishing.sharded_4_p (collection, shard, first, second, third, source, long_cells) VALUES ('zoo', '01', 'label', '02"Loutre de mer, l''agile é"@fr', '00otter', '', '') USING TIMESTAMP 1;
INSERT INTO v2_four_sharded_finishing.sharded_4_p (collection, shard, first, second, third, source, long_cells) VALUES ('zoo', '00', 'eats', '00otter', '03orca', '', '') USING TIMESTAMP 1;
INSERT INTO v2_four_sharded_finishing.sharded_4_p (collection, shard, first, second, third, source, long_cells) VALUES ('zoo', '00', 'eats', '02clams', '03walrus', '', '') USING TIMESTAMP 1;

INSERT INTO v2_four_sharded_finishing.sharded_4_s (collection, shard, first, second, third, source, long_cells) VALUES ('zoo', '03', 'walrus', '00eats', '02clams', '', '') USING TIMESTAMP 1798699378077362;
DELETE FROM v2_four_sharded_finishing.sharded_4_s USING TIMESTAMP 1798699378286606 WHERE collection = 'zoo' AND shard = '00' AND first = 'otter' AND second = '00eats' AND third = '00urchins';
INSERT INTO v2_four_sharded_finishing.sharded_4_s (collection, shard, first, second, third, source, long_cells) VALUES ('zoo', '03', 'orca', '00eats', '00otter', '', '') USING TIMESTAMP 1;
INSERT INTO v2_four_sharded_finishing.sharded_4_s (collection, shard, first, second, third, source, long_cells) VALUES ('zoo', '03', 'walrus', '00eats', '02clams', '', '') USING TIMESTAMP 1;
INSERT INTO v2_four_sharded_finishing.sharded_4_s (collection, shard, first, second, third, source, long_cells) VALUES ('pond', '02', 'newt', '00eats', '02worms', '', '') USING TIMESTAMP 1798699359386204;
INSERT INTO v2_four_sharded_finishing.sharded_4_s (collection, shard, first, second, third, source, long_cells) VALUES ('zoo', '00', 'otter', '01label', '02"Loutre de mer, l''agile é"@fr', '', '') USING TIMESTAMP 1;

DELETE FROM v2_four_sharded_finishing.triples_collection USING TIMESTAMP 1798699359386203 WHERE collection = 'pond';
INSERT INTO v2_four_sharded_finishing.triples_collection (collection, s, p, o) VALUES ('pond', 'newt', 'eats', 'worms') USING TIMESTAMP 1798699360068741;
DELETE FROM v2_four_sharded_finishing.triples_collection USING TIMESTAMP 1798699360315766 WHERE collection = 'shed';
INSERT INTO v2_four_sharded_finishing.triples_collection (collection, s, p, o) VALUES ('zoo', 'orca', 'eats', 'otter') USING TIMESTAMP 1798699358032581;
INSERT INTO v2_four_sharded_finishing.triples_collection (collection, s, p, o) VALUES ('zoo', 'otter', 'eats', 'urchins') USING TIMESTAMP 1798699358032609;
INSERT INTO v2_four_sharded_finishing.triples_collection (collection, s, p, o) VALUES ('zoo', 'otter', 'label', '"Loutre de mer, l''agile é"@fr') USING TIMESTAMP 1798699358674090;
DELETE FROM v2_four_sharded_finishing.triples_collection USING TIMESTAMP 1798699358936495 WHERE collection = 'zoo' AND s = 'seal' AND p = 'eats' AND o = 'fish';
DELETE FROM v2_four_sharded_finishing.triples_collection USING TIMESTAMP 1798699378286606 WHERE collection = 'zoo' AND s = 'otter' AND p = 'eats' AND o = 'urchins';
INSERT INTO v2_four_sharded_finishing.triples_collection (collection, s, p, o) VALUES ('zoo', 'walrus', 'eats', 'clams') USING TIMESTAMP 1798699378077362;

DELETE FROM v2_four_sharded_finishing.triples_o USING TIMESTAMP 1798699359386203 WHERE collection = 'pond' AND o = 'flies';
DELETE FROM v2_four_sharded_finishing.triples_o USING TIMESTAMP 1798699360315766 WHERE collection = 'shed' AND o = 'seeds';
INSERT INTO v2_four_sharded_finishing.triples_o (collection, o, s, p) VALUES ('zoo', 'otter', 'orca', 'eats') USING TIMESTAMP 1798699358032581;
INSERT INTO v2_four_sharded_finishing.triples_o (collection, o, s, p) VALUES ('pond', 'worms', 'newt', 'eats') USING TIMESTAMP 1798699360068741;
INSERT INTO v2_four_sharded_finishing.triples_o (collection, o, s, p) VALUES ('zoo', 'urchins', 'otter', 'eats') USING TIMESTAMP 1798699358032609;
INSERT INTO v2_four_sharded_finishing.triples_o (collection, o, s, p) VALUES ('zoo', '"Loutre de mer, l''agile é"@fr', 'otter', 'label') USING TIMESTAMP 1798699358674090;
DELETE FROM v2_four_sharded_finishing.triples_o USING TIMESTAMP 1798699358936495 WHERE collection = 'zoo' AND o = 'fish' AND s = 'seal' AND p = 'eats';
INSERT INTO v2_four_sharded_finishing.triples_o (collection, o, s, p) VALUES ('zoo', 'clams', 'walrus', 'eats') USING TIMESTAMP 1798699378077362;
DELETE FROM v2_four_sharded_finishing.triples_o USING TIMESTAMP 1798699378286606 WHERE collection = 'zoo' AND o = 'urchins' AND s = 'otter' AND p = 'eats';

DELETE FROM v2_four_sharded_finishing.triples_p USING TIMESTAMP 1798699360315766 WHERE collection = 'shed' AND p = 'eats';
INSERT INTO v2_four_sharded_finishing.triples_p (collection, p, o, s) VALUES ('zoo', 'label', '"Loutre de mer, l''agile é"@fr', 'otter') USING TIMESTAMP 1798699358674090;
DELETE FROM v2_four_sharded_finishing.triples_p USING TIMESTAMP 1798699359386203 WHERE collection = 'pond' AND p = 'eats';
INSERT INTO v2_four_sharded_finishing.triples_p (collection, p, o, s) VALUES ('pond', 'eats', 'worms', 'newt') USING TIMESTAMP 1798699360068741;
DELETE FROM v2_four_sharded_finishing.triples_p USING TIMESTAMP 1798699358936495 WHERE collection = 'zoo' AND p = 'eats' AND o = 'fish' AND s = 'seal';
INSERT INTO v2_four_sharded_finishing.triples_p (collection, p, o, s) VALUES ('zoo', 'eats', 'otter', 'orca') USING TIMESTAMP 1798699358032581;
INSERT INTO v2_four_sharded_finishing.triples_p (collection, p, o, s) VALUES ('zoo', 'eats', 'urchins', 'otter') USING TIMESTAMP 1798699358032609;
INSERT INTO v2_four_sharded_finishing.triples_p (collection, p, o, s) VALUES ('zoo', 'eats', 'clams', 'walrus') USING TIMESTAMP 1798699378077362;
DELETE FROM v2_four_sharded_finishing.triples_p USING TIMESTAMP 1798699378286606 WHERE collection = 'zoo' AND p = 'eats' AND o = 'urchins' AND s = 'otter';

DELETE FROM v2_four_sharded_finishing.triples_s USING TIMESTAMP 1798699359386203 WHERE collection = 'pond' AND s = 'frog';
INSERT INTO v2_four_sharded_finishing.triples_s (collection, s, p, o) VALUES ('zoo', 'otter', 'eats', 'urchins') USING TIMESTAMP 1798699358032609;
INSERT INTO v2_four_sharded_finishing.triples_s (collection, s, p, o) VALUES ('zoo', 'otter', 'label', '"Loutre de mer, l''agile é"@fr') USING TIMESTAMP 1798699358674090;
INSERT INTO v2_four_sharded_finishing.triples_s (collection, s, p, o) VALUES ('pond', 'newt', 'eats', 'worms') USING TIMESTAMP 1798699360068741;
DELETE FROM v2_four_sharded_finishing.triples_s USING TIMESTAMP 1798699360315766 WHERE collection = 'shed' AND s = 'mouse';
DELETE FROM v2_four_sharded_finishing.triples_s USING TIMESTAMP 1798699358936495 WHERE collection = 'zoo' AND s = 'seal' AND p = 'eats' AND o = 'fish';
INSERT INTO v2_four_sharded_finishing.triples_s (collection, s, p, o) VALUES ('zoo', 'orca', 'eats', 'otter') USING TIMESTAMP 1798699358032581;
INSERT INTO v2_four_sharded_finishing.triples_s (collection, s, p, o) VALUES ('zoo', 'walrus', 'eats', 'clams') USING TIMESTAMP 1798699378077362;
DELETE FROM v2_four_sharded_finishing.triples_s USING TIMESTAMP 1798699378286606 WHERE collection = 'zoo' AND s = 'otter' AND p = 'eats' AND o = 'urchins';

UPDATE v2_four_sharded_finishing.triplesink_fences USING TIMESTAMP 1798699359386203 SET finished = 1798699359386203 WHERE collection = 'pond';
UPDATE v2_four_sharded_finishing.triplesink_fences USING TIMESTAMP 1798699359386203 SET raised = 1798699359386203 WHERE collection = 'pond';
UPDATE v2_four_sharded_finishing.triplesink_fences USING TIMESTAMP 1798699360315766 SET finished = 1798699360315766 WHERE collection = 'shed';
UPDATE v2_four_sharded_finishing.triplesink_fences USING TIMESTAMP 1798699360315766 SET raised = 1798699360315766 WHERE collection = 'shed';

UPDATE v2_four_sharded_finishing.triplesink_source_fences USING TIMESTAMP 1798699378286606 AND TTL 7776000 SET finished = 1798699378286606 WHERE digest = '0e656c9aaed8f153ef2e6e25deecacc366bbd2d973f9dbf9be73265db94faacf';

INSERT INTO v2_four_sharded_finishing.triplesink_state (scope, name, value) VALUES ('1798699377906672 whole in four_table', 'pond', '2026-12-31T06:43:08.536514Z') USING TIMESTAMP 1798699388536514;
INSERT INTO v2_four_sharded_finishing.triplesink_state (scope, name, value) VALUES ('1798699377906672 whole in four_table', 'zoo', '2026-12-31T06:43:08.536514Z') USING TIMESTAMP 1798699388536514;
DELETE FROM v2_four_sharded_finishing.triplesink_state USING TIMESTAMP 1798699381506422 WHERE scope = '1798699377906672 backfill began' AND name = 'triples_collection/';
DELETE FROM v2_four_sharded_finishing.triplesink_state USING TIMESTAMP 1798699381455737 WHERE scope = '1798699377906672 backfill' AND name = '0/pond';
DELETE FROM v2_four_sharded_finishing.triplesink_state USING TIMESTAMP 1798699381496249 WHERE scope = '1798699377906672 backfill' AND name = '0/zoo';
INSERT INTO v2_four_sharded_finishing.triplesink_state (scope, name, value) VALUES ('1798699377906672 whole in sharded_4', 'pond', '2026-12-31T06:43:08.536514Z') USING TIMESTAMP 1798699388536514;
INSERT INTO v2_four_sharded_finishing.triplesink_state (scope, name, value) VALUES ('1798699377906672 whole in sharded_4', 'zoo', '2026-12-31T06:43:08.536514Z') USING TIMESTAMP 1798699388536514;
INSERT INTO v2_four_sharded_finishing.triplesink_state (scope, name, value) VALUES ('keyspace', '1798699377906672 backfill', 'complete at 2026-12-31T06:43:01Z, 4 triples read in that run') USING TIMESTAMP 1798699381437544;
INSERT INTO v2_four_sharded_finishing.triplesink_state (scope, name, value) VALUES ('keyspace', '1798699377906672 late_until', '1798699437957653') USING TIMESTAMP 1798699377991720;
DELETE FROM v2_four_sharded_finishing.triplesink_state USING TIMESTAMP 1798699388536514 WHERE scope = 'keyspace' AND name = '1798699377906672 old_behind';
INSERT INTO v2_four_sharded_finishing.triplesink_state (scope, name, value) VALUES ('keyspace', '1798699377906672 older_abandoned', '2026-12-31T06:43:01.421501849Z') USING TIMESTAMP 1798699381421708;
UPDATE v2_four_sharded_finishing.triplesink_state USING TIMESTAMP 1798699392525000 SET value = 'CUT_OVER' WHERE scope = 'keyspace' AND name = '1798699377906672 phase';
INSERT INTO v2_four_sharded_finishing.triplesink_state (scope, name, value) VALUES ('keyspace', '1798699377906672 verification', 'clean at 2026-12-31T06:43:12Z') USING TIMESTAMP 1798699392478590;
INSERT INTO v2_four_sharded_finishing.triplesink_state (scope, name, value) VALUES ('keyspace', '1798699377906672 verified_cutover', '2026-12-31T06:43:08.494095Z') USING TIMESTAMP 1798699388494095;
INSERT INTO v2_four_sharded_finishing.triplesink_state (scope, name) VALUES ('keyspace', 'format') USING TIMESTAMP 1798699357738000;
UPDATE v2_four_sharded_finishing.triplesink_state USING TIMESTAMP 1798699377909000 SET value = '2' WHERE scope = 'keyspace' AND name = 'format';
UPDATE v2_four_sharded_finishing.triplesink_state USING TIMESTAMP 1798699377909000 SET value = '1798699377906672 four_table sharded_4' WHERE scope = 'keyspace' AND name = 'layouts';
INSERT INTO v2_four_sharded_finishing.triplesink_state (scope, name, value) VALUES ('1798699377906672 whole in four_table', 'pond', '2026-12-31T06:43:45.541656Z') USING TIMESTAMP 1798699425541656;
INSERT INTO v2_four_sharded_finishing.triplesink_state (scope, name, value) VALUES ('1798699377906672 whole in four_table', 'zoo', '2026-12-31T06:43:45.541656Z') USING TIMESTAMP 1798699425541656;
INSERT INTO v2_four_sharded_finishing.triplesink_state (scope, name, value) VALUES ('1798699377906672 whole in sharded_4', 'pond', '2026-12-31T06:43:45.541656Z') USING TIMESTAMP 1798699425541656;
INSERT INTO v2_four_sharded_finishing.triplesink_state (scope, name, value) VALUES ('1798699377906672 whole in sharded_4', 'zoo', '2026-12-31T06:43:45.541656Z') USING TIMESTAMP 1798699425541656;
INSERT INTO v2_four_sharded_finishing.triplesink_state (scope, name, value) VALUES ('keyspace', '1798699377906672 drop_pending', '2026-12-31T06:43:56.166547947Z') USING TIMESTAMP 1798699436166863;
DELETE FROM v2_four_sharded_finishing.triplesink_state USING TIMESTAMP 1798699425541656 WHERE scope = 'keyspace' AND name = '1798699377906672 old_behind';
UPDATE v2_four_sharded_finishing.triplesink_state USING TIMESTAMP 1798699436181000 SET value = 'FINISHED' WHERE scope = 'keyspace' AND name = '1798699377906672 phase';
INSERT INTO v2_four_sharded_finishing.triplesink_state (scope, name, value) VALUES ('keyspace', '1798699377906672 verification', 'clean at 2026-12-31T06:43:56Z') USING TIMESTAMP 1798699436151117;
