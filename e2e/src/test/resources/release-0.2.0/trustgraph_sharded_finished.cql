-- Every row and tombstone of a keyspace that release 0.2.0 wrote, with their write times, as read
-- from its SSTables. Never change this file: every release must open it as it is. README.md says
-- what was written.
--
-- From the tables of TrustGraph 2.x to four shards, after `migrate finish`.

CREATE KEYSPACE v2_trustgraph_sharded_finished WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': '1'};
CREATE TABLE v2_trustgraph_sharded_finished.collection_metadata (collection text PRIMARY KEY, created_at timestamp);
CREATE TABLE v2_trustgraph_sharded_finished.sharded_4_g (collection text, shard text, first text, second text, third text, fourth text, long_cells text, PRIMARY KEY ((collection, shard), first, second, third, fourth));
CREATE TABLE v2_trustgraph_sharded_finished.sharded_4_o (collection text, shard text, first text, second text, third text, source text, long_cells text, PRIMARY KEY ((collection, shard), first, second, third, source));
CREATE TABLE v2_trustgraph_sharded_finished.sharded_4_p (collection text, shard text, first text, second text, third text, source text, long_cells text, PRIMARY KEY ((collection, shard), first, second, third, source));
CREATE TABLE v2_trustgraph_sharded_finished.sharded_4_s (collection text, shard text, first text, second text, third text, source text, long_cells text, PRIMARY KEY ((collection, shard), first, second, third, source));
CREATE TABLE v2_trustgraph_sharded_finished.triplesink_checkpoints (topic text, partition int, offset bigint, clock bigint, refused bigint, PRIMARY KEY ((topic, partition), offset)) WITH default_time_to_live = 7776000 AND gc_grace_seconds = 0;
CREATE TABLE v2_trustgraph_sharded_finished.triplesink_fences (collection text PRIMARY KEY, finished bigint, raised bigint);
CREATE TABLE v2_trustgraph_sharded_finished.triplesink_source_fences (digest text PRIMARY KEY, collection text, finished bigint, raised bigint, source text);
CREATE TABLE v2_trustgraph_sharded_finished.triplesink_state (scope text, name text, value text, PRIMARY KEY (scope, name));

DELETE FROM v2_trustgraph_sharded_finished.collection_metadata USING TIMESTAMP 1798699431616768 WHERE collection = 'pond';
INSERT INTO v2_trustgraph_sharded_finished.collection_metadata (collection, created_at) VALUES ('pond', '2026-12-31T06:43:51.529Z') USING TIMESTAMP 1798699432016595;
DELETE FROM v2_trustgraph_sharded_finished.collection_metadata USING TIMESTAMP 1798699432265870 WHERE collection = 'shed';
INSERT INTO v2_trustgraph_sharded_finished.collection_metadata (collection, created_at) VALUES ('zoo', '2026-12-31T06:43:50.486Z') USING TIMESTAMP 1798699438468716;
INSERT INTO v2_trustgraph_sharded_finished.collection_metadata (collection, created_at) VALUES ('coast', '2026-12-31T06:43:52.614Z') USING TIMESTAMP 1798699433618315;

INSERT INTO v2_trustgraph_sharded_finished.sharded_4_g (collection, shard, first, second, third, fourth, long_cells) VALUES ('coast', '00', 'guide', '00otter', '00urchins', 'eats', '') USING TIMESTAMP 1798699433618315;
INSERT INTO v2_trustgraph_sharded_finished.sharded_4_g (collection, shard, first, second, third, fourth, long_cells) VALUES ('coast', '00', 'guide', '00urchins', '03kelp', 'graze', '') USING TIMESTAMP 1798699433618315;
INSERT INTO v2_trustgraph_sharded_finished.sharded_4_g (collection, shard, first, second, third, fourth, long_cells) VALUES ('coast', '03', 'survey', '00otter', '00urchins', 'eats', '') USING TIMESTAMP 1;

INSERT INTO v2_trustgraph_sharded_finished.sharded_4_o (collection, shard, first, second, third, source, long_cells) VALUES ('coast', '00', 'urchins', '00otter', '00eats', 'guide', '') USING TIMESTAMP 1798699433618315;
INSERT INTO v2_trustgraph_sharded_finished.sharded_4_o (collection, shard, first, second, third, source, long_cells) VALUES ('coast', '00', 'urchins', '00otter', '00eats', 'survey', '') USING TIMESTAMP 1;
INSERT INTO v2_trustgraph_sharded_finished.sharded_4_o (collection, shard, first, second, third, source, long_cells) VALUES ('coast', '03', 'kelp', '00urchins', '03graze', 'guide', '') USING TIMESTAMP 1798699433618315;
INSERT INTO v2_trustgraph_sharded_finished.sharded_4_o (collection, shard, first, second, third, source, long_cells) VALUES ('pond', '02', 'worms', '02newt', '00eats', '', '') USING TIMESTAMP 1798699431616769;
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_o USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '01' AND first = 'urchins' AND second = '00_:otter' AND third = '01<eats>';
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_o USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '01' AND first = 'urchins' AND second = '00_:otter' AND third = '01_:eats';
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_o USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '01' AND first = 'urchins' AND second = '00otter' AND third = '01<eats>';
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_o USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '01' AND first = 'urchins' AND second = '00otter' AND third = '01_:eats';
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_o USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '01' AND first = 'urchins' AND second = '01<otter>' AND third = '00eats';
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_o USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '01' AND first = 'urchins' AND second = '01<otter>' AND third = '01<eats>';
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_o USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '01' AND first = 'urchins' AND second = '01<otter>' AND third = '01_:eats';
INSERT INTO v2_trustgraph_sharded_finished.sharded_4_o (collection, shard, first, second, third, source, long_cells) VALUES ('zoo', '02', '"Loutre de mer, l''agile é"@fr', '00otter', '01label', '', '') USING TIMESTAMP 1;
INSERT INTO v2_trustgraph_sharded_finished.sharded_4_o (collection, shard, first, second, third, source, long_cells) VALUES ('zoo', '02', 'clams', '03walrus', '00eats', '', '') USING TIMESTAMP 1798699438468716;
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_o USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '02' AND first = 'urchins' AND second = '01<otter>' AND third = '01<eats>';
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_o USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '02' AND first = 'urchins' AND second = '01<otter>' AND third = '01_:eats';
INSERT INTO v2_trustgraph_sharded_finished.sharded_4_o (collection, shard, first, second, third, source, long_cells) VALUES ('zoo', '00', 'otter', '03orca', '00eats', '', '') USING TIMESTAMP 1;
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_o USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '00' AND first = 'urchins' AND second = '00_:otter' AND third = '00eats';
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_o USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '00' AND first = 'urchins' AND second = '00_:otter' AND third = '01<eats>';
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_o USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '00' AND first = 'urchins' AND second = '00_:otter' AND third = '01_:eats';
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_o USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '00' AND first = 'urchins' AND second = '00otter' AND third = '00eats';
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_o USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '00' AND first = 'urchins' AND second = '00otter' AND third = '01<eats>';
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_o USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '00' AND first = 'urchins' AND second = '00otter' AND third = '01_:eats';
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_o USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '00' AND first = 'urchins' AND second = '01<otter>' AND third = '00eats';
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_o USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '00' AND first = 'urchins' AND second = '01<otter>' AND third = '01<eats>';
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_o USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '00' AND first = 'urchins' AND second = '01<otter>' AND third = '01_:eats';

INSERT INTO v2_trustgraph_sharded_finished.sharded_4_p (collection, shard, first, second, third, source, long_cells) VALUES ('coast', '00', 'eats', '00urchins', '00otter', 'guide', '') USING TIMESTAMP 1798699433618315;
INSERT INTO v2_trustgraph_sharded_finished.sharded_4_p (collection, shard, first, second, third, source, long_cells) VALUES ('coast', '00', 'eats', '00urchins', '00otter', 'survey', '') USING TIMESTAMP 1;
INSERT INTO v2_trustgraph_sharded_finished.sharded_4_p (collection, shard, first, second, third, source, long_cells) VALUES ('coast', '03', 'graze', '03kelp', '00urchins', 'guide', '') USING TIMESTAMP 1798699433618315;
INSERT INTO v2_trustgraph_sharded_finished.sharded_4_p (collection, shard, first, second, third, source, long_cells) VALUES ('pond', '00', 'eats', '02worms', '02newt', '', '') USING TIMESTAMP 1798699431616769;
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_p USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '01' AND first = '<eats>' AND second = '00urchins' AND third = '00_:otter';
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_p USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '01' AND first = '<eats>' AND second = '00urchins' AND third = '00otter';
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_p USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '01' AND first = '<eats>' AND second = '00urchins' AND third = '01<otter>';
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_p USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '01' AND first = '_:eats' AND second = '00urchins' AND third = '00_:otter';
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_p USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '01' AND first = '_:eats' AND second = '00urchins' AND third = '00otter';
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_p USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '01' AND first = '_:eats' AND second = '00urchins' AND third = '01<otter>';
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_p USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '01' AND first = 'eats' AND second = '00urchins' AND third = '01<otter>';
INSERT INTO v2_trustgraph_sharded_finished.sharded_4_p (collection, shard, first, second, third, source, long_cells) VALUES ('zoo', '01', 'label', '02"Loutre de mer, l''agile é"@fr', '00otter', '', '') USING TIMESTAMP 1;
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_p USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '02' AND first = '<eats>' AND second = '00urchins' AND third = '01<otter>';
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_p USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '02' AND first = '_:eats' AND second = '00urchins' AND third = '01<otter>';
INSERT INTO v2_trustgraph_sharded_finished.sharded_4_p (collection, shard, first, second, third, source, long_cells) VALUES ('zoo', '00', 'eats', '00otter', '03orca', '', '') USING TIMESTAMP 1;
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_p USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '00' AND first = 'eats' AND second = '00urchins' AND third = '00_:otter';
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_p USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '00' AND first = 'eats' AND second = '00urchins' AND third = '00otter';
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_p USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '00' AND first = 'eats' AND second = '00urchins' AND third = '01<otter>';
INSERT INTO v2_trustgraph_sharded_finished.sharded_4_p (collection, shard, first, second, third, source, long_cells) VALUES ('zoo', '00', 'eats', '02clams', '03walrus', '', '') USING TIMESTAMP 1798699438468716;

INSERT INTO v2_trustgraph_sharded_finished.sharded_4_s (collection, shard, first, second, third, source, long_cells) VALUES ('coast', '00', 'otter', '00eats', '00urchins', 'guide', '') USING TIMESTAMP 1798699433618315;
INSERT INTO v2_trustgraph_sharded_finished.sharded_4_s (collection, shard, first, second, third, source, long_cells) VALUES ('coast', '00', 'otter', '00eats', '00urchins', 'survey', '') USING TIMESTAMP 1;
INSERT INTO v2_trustgraph_sharded_finished.sharded_4_s (collection, shard, first, second, third, source, long_cells) VALUES ('coast', '00', 'urchins', '03graze', '03kelp', 'guide', '') USING TIMESTAMP 1798699433618315;
INSERT INTO v2_trustgraph_sharded_finished.sharded_4_s (collection, shard, first, second, third, source, long_cells) VALUES ('zoo', '03', 'orca', '00eats', '00otter', '', '') USING TIMESTAMP 1;
INSERT INTO v2_trustgraph_sharded_finished.sharded_4_s (collection, shard, first, second, third, source, long_cells) VALUES ('zoo', '03', 'walrus', '00eats', '02clams', '', '') USING TIMESTAMP 1798699438468716;
INSERT INTO v2_trustgraph_sharded_finished.sharded_4_s (collection, shard, first, second, third, source, long_cells) VALUES ('pond', '02', 'newt', '00eats', '02worms', '', '') USING TIMESTAMP 1798699431616769;
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_s USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '01' AND first = '<otter>' AND second = '00eats' AND third = '00urchins';
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_s USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '01' AND first = '<otter>' AND second = '01<eats>' AND third = '00urchins';
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_s USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '01' AND first = '<otter>' AND second = '01_:eats' AND third = '00urchins';
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_s USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '01' AND first = '_:otter' AND second = '01<eats>' AND third = '00urchins';
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_s USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '01' AND first = '_:otter' AND second = '01_:eats' AND third = '00urchins';
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_s USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '01' AND first = 'otter' AND second = '01<eats>' AND third = '00urchins';
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_s USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '01' AND first = 'otter' AND second = '01_:eats' AND third = '00urchins';
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_s USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '02' AND first = '<otter>' AND second = '01<eats>' AND third = '00urchins';
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_s USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '02' AND first = '<otter>' AND second = '01_:eats' AND third = '00urchins';
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_s USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '00' AND first = '_:otter' AND second = '00eats' AND third = '00urchins';
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_s USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '00' AND first = '_:otter' AND second = '01<eats>' AND third = '00urchins';
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_s USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '00' AND first = '_:otter' AND second = '01_:eats' AND third = '00urchins';
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_s USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '00' AND first = 'otter' AND second = '00eats' AND third = '00urchins';
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_s USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '00' AND first = 'otter' AND second = '01<eats>' AND third = '00urchins';
DELETE FROM v2_trustgraph_sharded_finished.sharded_4_s USING TIMESTAMP 1798699438609932 WHERE collection = 'zoo' AND shard = '00' AND first = 'otter' AND second = '01_:eats' AND third = '00urchins';
INSERT INTO v2_trustgraph_sharded_finished.sharded_4_s (collection, shard, first, second, third, source, long_cells) VALUES ('zoo', '00', 'otter', '01label', '02"Loutre de mer, l''agile é"@fr', '', '') USING TIMESTAMP 1;

UPDATE v2_trustgraph_sharded_finished.triplesink_fences USING TIMESTAMP 1798699431616768 SET finished = 1798699431616768 WHERE collection = 'pond';
UPDATE v2_trustgraph_sharded_finished.triplesink_fences USING TIMESTAMP 1798699431616768 SET raised = 1798699431616768 WHERE collection = 'pond';
UPDATE v2_trustgraph_sharded_finished.triplesink_fences USING TIMESTAMP 1798699432265870 SET finished = 1798699432265870 WHERE collection = 'shed';
UPDATE v2_trustgraph_sharded_finished.triplesink_fences USING TIMESTAMP 1798699432265870 SET raised = 1798699432265870 WHERE collection = 'shed';

UPDATE v2_trustgraph_sharded_finished.triplesink_source_fences USING TIMESTAMP 1798699438609932 AND TTL 7776000 SET finished = 1798699438609932 WHERE digest = '9f5e5a07411398ca45c4025af087a55c25b62eac84ae503d048c45c0d909495c';
UPDATE v2_trustgraph_sharded_finished.triplesink_source_fences USING TIMESTAMP 1798699438609932 AND TTL 7776000 SET finished = 1798699438609932 WHERE digest = '66a03b52f56ba6ef61953512b28970ba655478b26b3bb9dd7324880099d90ca4';
UPDATE v2_trustgraph_sharded_finished.triplesink_source_fences USING TIMESTAMP 1798699438609932 AND TTL 7776000 SET finished = 1798699438609932 WHERE digest = 'f18c297fd7c87fef7bd5f63680d5de52c7e505cbb9d8008f2bbf6afc5a32f467';
UPDATE v2_trustgraph_sharded_finished.triplesink_source_fences USING TIMESTAMP 1798699432990445 SET collection = null WHERE digest = '1369bec9e06f970dcbd0fc27d18eb3d4cf289dfc91ce5a17931a87c83c1f3dce';
UPDATE v2_trustgraph_sharded_finished.triplesink_source_fences USING TIMESTAMP 1798699432990445 SET finished = 1798699432990445 WHERE digest = '1369bec9e06f970dcbd0fc27d18eb3d4cf289dfc91ce5a17931a87c83c1f3dce';
UPDATE v2_trustgraph_sharded_finished.triplesink_source_fences USING TIMESTAMP 1798699432990445 SET raised = 1798699432990445 WHERE digest = '1369bec9e06f970dcbd0fc27d18eb3d4cf289dfc91ce5a17931a87c83c1f3dce';
UPDATE v2_trustgraph_sharded_finished.triplesink_source_fences USING TIMESTAMP 1798699432990445 SET source = null WHERE digest = '1369bec9e06f970dcbd0fc27d18eb3d4cf289dfc91ce5a17931a87c83c1f3dce';
UPDATE v2_trustgraph_sharded_finished.triplesink_source_fences USING TIMESTAMP 1798699438609932 SET finished = 1798699438609932 WHERE digest = '30f17ca4183dde62e31e0283e970f6ecfaf367b269c7c15b23e067ae913d51dc';
UPDATE v2_trustgraph_sharded_finished.triplesink_source_fences USING TIMESTAMP 1798699433618314 SET collection = null WHERE digest = '25eae8394a49a178ac18881ac0b3c5cbd16f0c52b0184f34f6b29032c4a4b56f';
UPDATE v2_trustgraph_sharded_finished.triplesink_source_fences USING TIMESTAMP 1798699433618314 SET finished = 1798699433618314 WHERE digest = '25eae8394a49a178ac18881ac0b3c5cbd16f0c52b0184f34f6b29032c4a4b56f';
UPDATE v2_trustgraph_sharded_finished.triplesink_source_fences USING TIMESTAMP 1798699433618314 SET raised = 1798699433618314 WHERE digest = '25eae8394a49a178ac18881ac0b3c5cbd16f0c52b0184f34f6b29032c4a4b56f';
UPDATE v2_trustgraph_sharded_finished.triplesink_source_fences USING TIMESTAMP 1798699433618314 SET source = null WHERE digest = '25eae8394a49a178ac18881ac0b3c5cbd16f0c52b0184f34f6b29032c4a4b56f';
UPDATE v2_trustgraph_sharded_finished.triplesink_source_fences USING TIMESTAMP 1798699434827937 AND TTL 7776000 SET finished = 1798699434827937 WHERE digest = '68acd27ddb033576e7a9eaf6c3d044614c8c51e64cb7a76b29b59ee9607f77f6';
UPDATE v2_trustgraph_sharded_finished.triplesink_source_fences USING TIMESTAMP 1798699430999017 AND TTL 7776000 SET finished = 1798699430999017 WHERE digest = 'c0bbf0c8e68ac8b839a203511a85c55ac2b5a4473a0ee1fbbd52150159252164';
UPDATE v2_trustgraph_sharded_finished.triplesink_source_fences USING TIMESTAMP 1798699438609932 AND TTL 7776000 SET finished = 1798699438609932 WHERE digest = '0aa2282fb27f8a134944966a978c9a3a1db27814df1c7a252055e12572910b87';
UPDATE v2_trustgraph_sharded_finished.triplesink_source_fences USING TIMESTAMP 1798699434827937 SET finished = 1798699434827937 WHERE digest = 'b578277e9d6b32dc0d45bfe4bc7b88afaa3d7790cb63fc22f1430f27d45517d0';
UPDATE v2_trustgraph_sharded_finished.triplesink_source_fences USING TIMESTAMP 1798699433618314 SET raised = 1798699433618314 WHERE digest = 'b578277e9d6b32dc0d45bfe4bc7b88afaa3d7790cb63fc22f1430f27d45517d0';
UPDATE v2_trustgraph_sharded_finished.triplesink_source_fences USING TIMESTAMP 1798699438609932 AND TTL 7776000 SET finished = 1798699438609932 WHERE digest = 'd94ce8daacfa588189e35fb3f9e296f52155f0015303eb3644639cbb24dc70fa';
UPDATE v2_trustgraph_sharded_finished.triplesink_source_fences USING TIMESTAMP 1798699438609932 AND TTL 7776000 SET finished = 1798699438609932 WHERE digest = '226f90cd73df4a338a8dd14e4d26b965d636b856d4f1f1e1eb3f4288476d7d2a';
UPDATE v2_trustgraph_sharded_finished.triplesink_source_fences USING TIMESTAMP 1798699438609932 AND TTL 7776000 SET finished = 1798699438609932 WHERE digest = '0e656c9aaed8f153ef2e6e25deecacc366bbd2d973f9dbf9be73265db94faacf';
UPDATE v2_trustgraph_sharded_finished.triplesink_source_fences USING TIMESTAMP 1798699438609932 AND TTL 7776000 SET finished = 1798699438609932 WHERE digest = '1aa59021f57036ffe9eb9973172b65684cc259938ade9d239fdd22945a7822fa';
UPDATE v2_trustgraph_sharded_finished.triplesink_source_fences USING TIMESTAMP 1798699438609932 AND TTL 7776000 SET finished = 1798699438609932 WHERE digest = 'e465ac8bd3f77571e34817db5123140813fcabc0d588817618b02b5c2dc8c362';

DELETE FROM v2_trustgraph_sharded_finished.triplesink_state USING TIMESTAMP 1798699439673477 WHERE scope = '1798699438299255 backfill began' AND name = 'quads_by_collection/';
INSERT INTO v2_trustgraph_sharded_finished.triplesink_state (scope, name, value) VALUES ('1798699438299255 whole in trustgraph2', 'coast', '2026-12-31T06:44:01.635752Z') USING TIMESTAMP 1798699441635752;
INSERT INTO v2_trustgraph_sharded_finished.triplesink_state (scope, name, value) VALUES ('1798699438299255 whole in trustgraph2', 'pond', '2026-12-31T06:44:01.635752Z') USING TIMESTAMP 1798699441635752;
INSERT INTO v2_trustgraph_sharded_finished.triplesink_state (scope, name, value) VALUES ('1798699438299255 whole in trustgraph2', 'zoo', '2026-12-31T06:44:01.635752Z') USING TIMESTAMP 1798699441635752;
INSERT INTO v2_trustgraph_sharded_finished.triplesink_state (scope, name, value) VALUES ('1798699438299255 whole in sharded_4', 'coast', '2026-12-31T06:44:01.635752Z') USING TIMESTAMP 1798699441635752;
INSERT INTO v2_trustgraph_sharded_finished.triplesink_state (scope, name, value) VALUES ('1798699438299255 whole in sharded_4', 'pond', '2026-12-31T06:44:01.635752Z') USING TIMESTAMP 1798699441635752;
INSERT INTO v2_trustgraph_sharded_finished.triplesink_state (scope, name, value) VALUES ('1798699438299255 whole in sharded_4', 'zoo', '2026-12-31T06:44:01.635752Z') USING TIMESTAMP 1798699441635752;
DELETE FROM v2_trustgraph_sharded_finished.triplesink_state USING TIMESTAMP 1798699439659648 WHERE scope = '1798699438299255 backfill' AND name = '0/coast';
DELETE FROM v2_trustgraph_sharded_finished.triplesink_state USING TIMESTAMP 1798699439666988 WHERE scope = '1798699438299255 backfill' AND name = '0/pond';
DELETE FROM v2_trustgraph_sharded_finished.triplesink_state USING TIMESTAMP 1798699439669825 WHERE scope = '1798699438299255 backfill' AND name = '0/zoo';
UPDATE v2_trustgraph_sharded_finished.triplesink_state USING TIMESTAMP 1798699425521000 SET value = 'FINISHED' WHERE scope = 'keyspace' AND name = '1 phase';
INSERT INTO v2_trustgraph_sharded_finished.triplesink_state (scope, name, value) VALUES ('keyspace', '1798699438299255 backfill', 'complete at 2026-12-31T06:43:59Z, 7 triples read in that run') USING TIMESTAMP 1798699439655137;
INSERT INTO v2_trustgraph_sharded_finished.triplesink_state (scope, name, value) VALUES ('keyspace', '1798699438299255 drop_pending', '2026-12-31T06:44:02.072253966Z') USING TIMESTAMP 1798699442072382;
INSERT INTO v2_trustgraph_sharded_finished.triplesink_state (scope, name, value) VALUES ('keyspace', '1798699438299255 late_until', '1798699498332095') USING TIMESTAMP 1798699438358987;
DELETE FROM v2_trustgraph_sharded_finished.triplesink_state USING TIMESTAMP 1798699441635752 WHERE scope = 'keyspace' AND name = '1798699438299255 old_behind';
INSERT INTO v2_trustgraph_sharded_finished.triplesink_state (scope, name, value) VALUES ('keyspace', '1798699438299255 older_abandoned', '2026-12-31T06:43:59.653429681Z') USING TIMESTAMP 1798699439652895;
UPDATE v2_trustgraph_sharded_finished.triplesink_state USING TIMESTAMP 1798699442075000 SET value = 'FINISHED' WHERE scope = 'keyspace' AND name = '1798699438299255 phase';
INSERT INTO v2_trustgraph_sharded_finished.triplesink_state (scope, name, value) VALUES ('keyspace', '1798699438299255 verification', 'clean at 2026-12-31T06:44:02Z') USING TIMESTAMP 1798699442070204;
INSERT INTO v2_trustgraph_sharded_finished.triplesink_state (scope, name, value) VALUES ('keyspace', '1798699438299255 verified_cutover', '2026-12-31T06:44:01.059336Z') USING TIMESTAMP 1798699441059336;
UPDATE v2_trustgraph_sharded_finished.triplesink_state USING TIMESTAMP 1798699438302003 SET value = '2' WHERE scope = 'keyspace' AND name = 'format';
UPDATE v2_trustgraph_sharded_finished.triplesink_state USING TIMESTAMP 1798699438302003 SET value = '1798699438299255 trustgraph2 sharded_4' WHERE scope = 'keyspace' AND name = 'layouts';
DELETE FROM v2_trustgraph_sharded_finished.triplesink_state USING TIMESTAMP 1798699451810216 WHERE scope = 'keyspace' AND name = '1798699438299255 drop_pending';
