-- Every row and tombstone of a keyspace that release 0.2.0 wrote, with their write times, as read
-- from its SSTables. Never change this file: every release must open it as it is. README.md says
-- what was written.
--
-- The tables of TrustGraph 2.x.

CREATE KEYSPACE v2_trustgraph2 WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': '1'};
CREATE TABLE v2_trustgraph2.collection_metadata (collection text PRIMARY KEY, created_at timestamp);
CREATE TABLE v2_trustgraph2.quads_by_collection (collection text, d text, s text, p text, o text, otype text, dtype text, lang text, PRIMARY KEY (collection, d, s, p, o, otype, dtype, lang));
CREATE TABLE v2_trustgraph2.quads_by_entity (collection text, entity text, role text, p text, otype text, s text, o text, d text, dtype text, lang text, PRIMARY KEY ((collection, entity), role, p, otype, s, o, d, dtype, lang));
CREATE TABLE v2_trustgraph2.triplesink_checkpoints (topic text, partition int, offset bigint, clock bigint, refused bigint, PRIMARY KEY ((topic, partition), offset)) WITH default_time_to_live = 7776000 AND gc_grace_seconds = 0;
CREATE TABLE v2_trustgraph2.triplesink_fences (collection text PRIMARY KEY, finished bigint, raised bigint);
CREATE TABLE v2_trustgraph2.triplesink_source_fences (digest text PRIMARY KEY, collection text, finished bigint, raised bigint, source text);
CREATE TABLE v2_trustgraph2.triplesink_state (scope text, name text, value text, PRIMARY KEY (scope, name));

DELETE FROM v2_trustgraph2.collection_metadata USING TIMESTAMP 1798699348470579 WHERE collection = 'pond';
INSERT INTO v2_trustgraph2.collection_metadata (collection, created_at) VALUES ('pond', '2026-12-31T06:42:28.344Z') USING TIMESTAMP 1798699349040789;
DELETE FROM v2_trustgraph2.collection_metadata USING TIMESTAMP 1798699349564123 WHERE collection = 'shed';
INSERT INTO v2_trustgraph2.collection_metadata (collection, created_at) VALUES ('zoo', '2026-12-31T06:42:26.143Z') USING TIMESTAMP 1798699354356761;
INSERT INTO v2_trustgraph2.collection_metadata (collection, created_at) VALUES ('coast', '2026-12-31T06:42:30.229Z') USING TIMESTAMP 1798699351952518;

DELETE FROM v2_trustgraph2.quads_by_collection USING TIMESTAMP 1798699348470579 WHERE collection = 'pond';
INSERT INTO v2_trustgraph2.quads_by_collection (collection, d, s, p, o, otype, dtype, lang) VALUES ('pond', '', 'newt', 'eats', 'worms', 'l', '', '') USING TIMESTAMP 1798699349040789;
DELETE FROM v2_trustgraph2.quads_by_collection USING TIMESTAMP 1798699349564123 WHERE collection = 'shed';
INSERT INTO v2_trustgraph2.quads_by_collection (collection, d, s, p, o, otype, dtype, lang) VALUES ('zoo', '', 'orca', 'eats', 'otter', 'l', '', '') USING TIMESTAMP 1798699345616448;
DELETE FROM v2_trustgraph2.quads_by_collection USING TIMESTAMP 1798699354756515 WHERE collection = 'zoo' AND d = '' AND s = 'otter' AND p = 'eats' AND o = 'urchins' AND otype = 'l' AND dtype = '' AND lang = '';
INSERT INTO v2_trustgraph2.quads_by_collection (collection, d, s, p, o, otype, dtype, lang) VALUES ('zoo', '', 'otter', 'label', 'Loutre de mer, l''agile é', 'l', '', 'fr') USING TIMESTAMP 1798699346994183;
DELETE FROM v2_trustgraph2.quads_by_collection USING TIMESTAMP 1798699347263881 WHERE collection = 'zoo' AND d = '' AND s = 'seal' AND p = 'eats' AND o = 'fish' AND otype = 'l' AND dtype = '' AND lang = '';
INSERT INTO v2_trustgraph2.quads_by_collection (collection, d, s, p, o, otype, dtype, lang) VALUES ('zoo', '', 'walrus', 'eats', 'clams', 'l', '', '') USING TIMESTAMP 1798699354356761;
DELETE FROM v2_trustgraph2.quads_by_collection USING TIMESTAMP 1798699353801183 WHERE collection = 'coast' AND d = '' AND s = 'shark' AND p = 'eats' AND o = 'seal' AND otype = 'l' AND dtype = '' AND lang = '';
INSERT INTO v2_trustgraph2.quads_by_collection (collection, d, s, p, o, otype, dtype, lang) VALUES ('coast', 'guide', 'otter', 'eats', 'urchins', 'l', '', '') USING TIMESTAMP 1798699351952518;
DELETE FROM v2_trustgraph2.quads_by_collection USING TIMESTAMP 1798699353801183 WHERE collection = 'coast' AND d = 'guide' AND s = 'shark' AND p = 'eats' AND o = 'seal' AND otype = 'l' AND dtype = '' AND lang = '';
INSERT INTO v2_trustgraph2.quads_by_collection (collection, d, s, p, o, otype, dtype, lang) VALUES ('coast', 'guide', 'urchins', 'graze', 'kelp', 'l', '', '') USING TIMESTAMP 1798699351952518;
DELETE FROM v2_trustgraph2.quads_by_collection USING TIMESTAMP 1798699351952517 WHERE collection = 'coast' AND d = 'guide';
DELETE FROM v2_trustgraph2.quads_by_collection USING TIMESTAMP 1798699351217048 WHERE collection = 'coast' AND d = 'rumour';
INSERT INTO v2_trustgraph2.quads_by_collection (collection, d, s, p, o, otype, dtype, lang) VALUES ('coast', 'survey', 'otter', 'eats', 'urchins', 'l', '', '') USING TIMESTAMP 1798699350536409;

DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699349564123 WHERE collection = 'shed' AND entity = 'eats';
DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699348470579 WHERE collection = 'pond' AND entity = 'flies';
INSERT INTO v2_trustgraph2.quads_by_entity (collection, entity, role, p, otype, s, o, d, dtype, lang) VALUES ('zoo', 'clams', 'O', 'eats', 'l', 'walrus', 'clams', '', '', '') USING TIMESTAMP 1798699354356761;
DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699349564123 WHERE collection = 'shed' AND entity = 'seeds';
DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699351952517 WHERE collection = 'coast' AND entity = 'rock' AND role = 'O' AND p = 'graze' AND otype = 'l' AND s = 'urchins' AND o = 'rock' AND d = 'guide' AND dtype = '' AND lang = '';
DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699353801183 WHERE collection = 'coast' AND entity = 'seal' AND role = 'O' AND p = 'eats' AND otype = 'l' AND s = 'shark' AND o = 'seal' AND d = '' AND dtype = '' AND lang = '';
DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699353801183 WHERE collection = 'coast' AND entity = 'seal' AND role = 'O' AND p = 'eats' AND otype = 'l' AND s = 'shark' AND o = 'seal' AND d = 'guide' AND dtype = '' AND lang = '';
DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699351217048 WHERE collection = 'coast' AND entity = 'rumour' AND role = 'G' AND p = 'eats' AND otype = 'l' AND s = 'otter' AND o = 'kelp' AND d = 'rumour' AND dtype = '' AND lang = '';
DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699351217048 WHERE collection = 'coast' AND entity = 'rumour' AND role = 'G' AND p = 'eats' AND otype = 'l' AND s = 'otter' AND o = 'urchins' AND d = 'rumour' AND dtype = '' AND lang = '';
DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699351217048 WHERE collection = 'coast' AND entity = 'eats' AND role = 'P' AND p = 'eats' AND otype = 'l' AND s = 'otter' AND o = 'kelp' AND d = 'rumour' AND dtype = '' AND lang = '';
DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699351952517 WHERE collection = 'coast' AND entity = 'eats' AND role = 'P' AND p = 'eats' AND otype = 'l' AND s = 'otter' AND o = 'urchins' AND d = 'guide' AND dtype = '' AND lang = '';
INSERT INTO v2_trustgraph2.quads_by_entity (collection, entity, role, p, otype, s, o, d, dtype, lang) VALUES ('coast', 'eats', 'P', 'eats', 'l', 'otter', 'urchins', 'guide', '', '') USING TIMESTAMP 1798699351952518;
DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699351217048 WHERE collection = 'coast' AND entity = 'eats' AND role = 'P' AND p = 'eats' AND otype = 'l' AND s = 'otter' AND o = 'urchins' AND d = 'rumour' AND dtype = '' AND lang = '';
INSERT INTO v2_trustgraph2.quads_by_entity (collection, entity, role, p, otype, s, o, d, dtype, lang) VALUES ('coast', 'eats', 'P', 'eats', 'l', 'otter', 'urchins', 'survey', '', '') USING TIMESTAMP 1798699350536409;
DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699353801183 WHERE collection = 'coast' AND entity = 'eats' AND role = 'P' AND p = 'eats' AND otype = 'l' AND s = 'shark' AND o = 'seal' AND d = '' AND dtype = '' AND lang = '';
DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699353801183 WHERE collection = 'coast' AND entity = 'eats' AND role = 'P' AND p = 'eats' AND otype = 'l' AND s = 'shark' AND o = 'seal' AND d = 'guide' AND dtype = '' AND lang = '';
INSERT INTO v2_trustgraph2.quads_by_entity (collection, entity, role, p, otype, s, o, d, dtype, lang) VALUES ('zoo', 'label', 'P', 'label', 'l', 'otter', 'Loutre de mer, l''agile é', '', '', 'fr') USING TIMESTAMP 1798699346994183;
INSERT INTO v2_trustgraph2.quads_by_entity (collection, entity, role, p, otype, s, o, d, dtype, lang) VALUES ('zoo', 'walrus', 'S', 'eats', 'l', 'walrus', 'clams', '', '', '') USING TIMESTAMP 1798699354356761;
DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699348470579 WHERE collection = 'pond' AND entity = 'frog';
DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699351952517 WHERE collection = 'coast' AND entity = 'graze' AND role = 'P' AND p = 'graze' AND otype = 'l' AND s = 'urchins' AND o = 'kelp' AND d = 'guide' AND dtype = '' AND lang = '';
INSERT INTO v2_trustgraph2.quads_by_entity (collection, entity, role, p, otype, s, o, d, dtype, lang) VALUES ('coast', 'graze', 'P', 'graze', 'l', 'urchins', 'kelp', 'guide', '', '') USING TIMESTAMP 1798699351952518;
DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699351952517 WHERE collection = 'coast' AND entity = 'graze' AND role = 'P' AND p = 'graze' AND otype = 'l' AND s = 'urchins' AND o = 'rock' AND d = 'guide' AND dtype = '' AND lang = '';
INSERT INTO v2_trustgraph2.quads_by_entity (collection, entity, role, p, otype, s, o, d, dtype, lang) VALUES ('zoo', 'otter', 'O', 'eats', 'l', 'orca', 'otter', '', '', '') USING TIMESTAMP 1798699345616448;
DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699354756515 WHERE collection = 'zoo' AND entity = 'otter' AND role = 'S' AND p = 'eats' AND otype = 'l' AND s = 'otter' AND o = 'urchins' AND d = '' AND dtype = '' AND lang = '';
INSERT INTO v2_trustgraph2.quads_by_entity (collection, entity, role, p, otype, s, o, d, dtype, lang) VALUES ('zoo', 'otter', 'S', 'label', 'l', 'otter', 'Loutre de mer, l''agile é', '', '', 'fr') USING TIMESTAMP 1798699346994183;
INSERT INTO v2_trustgraph2.quads_by_entity (collection, entity, role, p, otype, s, o, d, dtype, lang) VALUES ('zoo', 'Loutre de mer, l''agile é', 'O', 'label', 'l', 'otter', 'Loutre de mer, l''agile é', '', '', 'fr') USING TIMESTAMP 1798699346994183;
INSERT INTO v2_trustgraph2.quads_by_entity (collection, entity, role, p, otype, s, o, d, dtype, lang) VALUES ('pond', 'newt', 'S', 'eats', 'l', 'newt', 'worms', '', '', '') USING TIMESTAMP 1798699349040789;
INSERT INTO v2_trustgraph2.quads_by_entity (collection, entity, role, p, otype, s, o, d, dtype, lang) VALUES ('pond', 'worms', 'O', 'eats', 'l', 'newt', 'worms', '', '', '') USING TIMESTAMP 1798699349040789;
DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699354756515 WHERE collection = 'zoo' AND entity = 'urchins' AND role = 'O' AND p = 'eats' AND otype = 'l' AND s = 'otter' AND o = 'urchins' AND d = '' AND dtype = '' AND lang = '';
INSERT INTO v2_trustgraph2.quads_by_entity (collection, entity, role, p, otype, s, o, d, dtype, lang) VALUES ('coast', 'survey', 'G', 'eats', 'l', 'otter', 'urchins', 'survey', '', '') USING TIMESTAMP 1798699350536409;
DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699353801183 WHERE collection = 'coast' AND entity = 'shark' AND role = 'S' AND p = 'eats' AND otype = 'l' AND s = 'shark' AND o = 'seal' AND d = '' AND dtype = '' AND lang = '';
DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699353801183 WHERE collection = 'coast' AND entity = 'shark' AND role = 'S' AND p = 'eats' AND otype = 'l' AND s = 'shark' AND o = 'seal' AND d = 'guide' AND dtype = '' AND lang = '';
DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699349564123 WHERE collection = 'shed' AND entity = 'mouse';
DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699351952517 WHERE collection = 'coast' AND entity = 'guide' AND role = 'G' AND p = 'eats' AND otype = 'l' AND s = 'otter' AND o = 'urchins' AND d = 'guide' AND dtype = '' AND lang = '';
INSERT INTO v2_trustgraph2.quads_by_entity (collection, entity, role, p, otype, s, o, d, dtype, lang) VALUES ('coast', 'guide', 'G', 'eats', 'l', 'otter', 'urchins', 'guide', '', '') USING TIMESTAMP 1798699351952518;
DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699353801183 WHERE collection = 'coast' AND entity = 'guide' AND role = 'G' AND p = 'eats' AND otype = 'l' AND s = 'shark' AND o = 'seal' AND d = 'guide' AND dtype = '' AND lang = '';
DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699351952517 WHERE collection = 'coast' AND entity = 'guide' AND role = 'G' AND p = 'graze' AND otype = 'l' AND s = 'urchins' AND o = 'kelp' AND d = 'guide' AND dtype = '' AND lang = '';
INSERT INTO v2_trustgraph2.quads_by_entity (collection, entity, role, p, otype, s, o, d, dtype, lang) VALUES ('coast', 'guide', 'G', 'graze', 'l', 'urchins', 'kelp', 'guide', '', '') USING TIMESTAMP 1798699351952518;
DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699351952517 WHERE collection = 'coast' AND entity = 'guide' AND role = 'G' AND p = 'graze' AND otype = 'l' AND s = 'urchins' AND o = 'rock' AND d = 'guide' AND dtype = '' AND lang = '';
DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699351217048 WHERE collection = 'coast' AND entity = 'kelp' AND role = 'O' AND p = 'eats' AND otype = 'l' AND s = 'otter' AND o = 'kelp' AND d = 'rumour' AND dtype = '' AND lang = '';
DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699351952517 WHERE collection = 'coast' AND entity = 'kelp' AND role = 'O' AND p = 'graze' AND otype = 'l' AND s = 'urchins' AND o = 'kelp' AND d = 'guide' AND dtype = '' AND lang = '';
INSERT INTO v2_trustgraph2.quads_by_entity (collection, entity, role, p, otype, s, o, d, dtype, lang) VALUES ('coast', 'kelp', 'O', 'graze', 'l', 'urchins', 'kelp', 'guide', '', '') USING TIMESTAMP 1798699351952518;
DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699347263881 WHERE collection = 'zoo' AND entity = 'seal' AND role = 'S' AND p = 'eats' AND otype = 'l' AND s = 'seal' AND o = 'fish' AND d = '' AND dtype = '' AND lang = '';
INSERT INTO v2_trustgraph2.quads_by_entity (collection, entity, role, p, otype, s, o, d, dtype, lang) VALUES ('zoo', 'orca', 'S', 'eats', 'l', 'orca', 'otter', '', '', '') USING TIMESTAMP 1798699345616448;
DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699348470579 WHERE collection = 'pond' AND entity = 'eats';
INSERT INTO v2_trustgraph2.quads_by_entity (collection, entity, role, p, otype, s, o, d, dtype, lang) VALUES ('pond', 'eats', 'P', 'eats', 'l', 'newt', 'worms', '', '', '') USING TIMESTAMP 1798699349040789;
INSERT INTO v2_trustgraph2.quads_by_entity (collection, entity, role, p, otype, s, o, d, dtype, lang) VALUES ('zoo', 'eats', 'P', 'eats', 'l', 'orca', 'otter', '', '', '') USING TIMESTAMP 1798699345616448;
DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699354756515 WHERE collection = 'zoo' AND entity = 'eats' AND role = 'P' AND p = 'eats' AND otype = 'l' AND s = 'otter' AND o = 'urchins' AND d = '' AND dtype = '' AND lang = '';
DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699347263881 WHERE collection = 'zoo' AND entity = 'eats' AND role = 'P' AND p = 'eats' AND otype = 'l' AND s = 'seal' AND o = 'fish' AND d = '' AND dtype = '' AND lang = '';
INSERT INTO v2_trustgraph2.quads_by_entity (collection, entity, role, p, otype, s, o, d, dtype, lang) VALUES ('zoo', 'eats', 'P', 'eats', 'l', 'walrus', 'clams', '', '', '') USING TIMESTAMP 1798699354356761;
DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699351217048 WHERE collection = 'coast' AND entity = 'otter' AND role = 'S' AND p = 'eats' AND otype = 'l' AND s = 'otter' AND o = 'kelp' AND d = 'rumour' AND dtype = '' AND lang = '';
DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699351952517 WHERE collection = 'coast' AND entity = 'otter' AND role = 'S' AND p = 'eats' AND otype = 'l' AND s = 'otter' AND o = 'urchins' AND d = 'guide' AND dtype = '' AND lang = '';
INSERT INTO v2_trustgraph2.quads_by_entity (collection, entity, role, p, otype, s, o, d, dtype, lang) VALUES ('coast', 'otter', 'S', 'eats', 'l', 'otter', 'urchins', 'guide', '', '') USING TIMESTAMP 1798699351952518;
DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699351217048 WHERE collection = 'coast' AND entity = 'otter' AND role = 'S' AND p = 'eats' AND otype = 'l' AND s = 'otter' AND o = 'urchins' AND d = 'rumour' AND dtype = '' AND lang = '';
INSERT INTO v2_trustgraph2.quads_by_entity (collection, entity, role, p, otype, s, o, d, dtype, lang) VALUES ('coast', 'otter', 'S', 'eats', 'l', 'otter', 'urchins', 'survey', '', '') USING TIMESTAMP 1798699350536409;
DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699347263881 WHERE collection = 'zoo' AND entity = 'fish' AND role = 'O' AND p = 'eats' AND otype = 'l' AND s = 'seal' AND o = 'fish' AND d = '' AND dtype = '' AND lang = '';
DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699351952517 WHERE collection = 'coast' AND entity = 'urchins' AND role = 'O' AND p = 'eats' AND otype = 'l' AND s = 'otter' AND o = 'urchins' AND d = 'guide' AND dtype = '' AND lang = '';
INSERT INTO v2_trustgraph2.quads_by_entity (collection, entity, role, p, otype, s, o, d, dtype, lang) VALUES ('coast', 'urchins', 'O', 'eats', 'l', 'otter', 'urchins', 'guide', '', '') USING TIMESTAMP 1798699351952518;
DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699351217048 WHERE collection = 'coast' AND entity = 'urchins' AND role = 'O' AND p = 'eats' AND otype = 'l' AND s = 'otter' AND o = 'urchins' AND d = 'rumour' AND dtype = '' AND lang = '';
INSERT INTO v2_trustgraph2.quads_by_entity (collection, entity, role, p, otype, s, o, d, dtype, lang) VALUES ('coast', 'urchins', 'O', 'eats', 'l', 'otter', 'urchins', 'survey', '', '') USING TIMESTAMP 1798699350536409;
DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699351952517 WHERE collection = 'coast' AND entity = 'urchins' AND role = 'S' AND p = 'graze' AND otype = 'l' AND s = 'urchins' AND o = 'kelp' AND d = 'guide' AND dtype = '' AND lang = '';
INSERT INTO v2_trustgraph2.quads_by_entity (collection, entity, role, p, otype, s, o, d, dtype, lang) VALUES ('coast', 'urchins', 'S', 'graze', 'l', 'urchins', 'kelp', 'guide', '', '') USING TIMESTAMP 1798699351952518;
DELETE FROM v2_trustgraph2.quads_by_entity USING TIMESTAMP 1798699351952517 WHERE collection = 'coast' AND entity = 'urchins' AND role = 'S' AND p = 'graze' AND otype = 'l' AND s = 'urchins' AND o = 'rock' AND d = 'guide' AND dtype = '' AND lang = '';

UPDATE v2_trustgraph2.triplesink_fences USING TIMESTAMP 1798699348470579 SET finished = 1798699348470579 WHERE collection = 'pond';
UPDATE v2_trustgraph2.triplesink_fences USING TIMESTAMP 1798699348470579 SET raised = 1798699348470579 WHERE collection = 'pond';
UPDATE v2_trustgraph2.triplesink_fences USING TIMESTAMP 1798699349564123 SET finished = 1798699349564123 WHERE collection = 'shed';
UPDATE v2_trustgraph2.triplesink_fences USING TIMESTAMP 1798699349564123 SET raised = 1798699349564123 WHERE collection = 'shed';

UPDATE v2_trustgraph2.triplesink_source_fences USING TIMESTAMP 1798699351217048 SET collection = null WHERE digest = '1369bec9e06f970dcbd0fc27d18eb3d4cf289dfc91ce5a17931a87c83c1f3dce';
UPDATE v2_trustgraph2.triplesink_source_fences USING TIMESTAMP 1798699351217048 SET finished = 1798699351217048 WHERE digest = '1369bec9e06f970dcbd0fc27d18eb3d4cf289dfc91ce5a17931a87c83c1f3dce';
UPDATE v2_trustgraph2.triplesink_source_fences USING TIMESTAMP 1798699351217048 SET raised = 1798699351217048 WHERE digest = '1369bec9e06f970dcbd0fc27d18eb3d4cf289dfc91ce5a17931a87c83c1f3dce';
UPDATE v2_trustgraph2.triplesink_source_fences USING TIMESTAMP 1798699351217048 SET source = null WHERE digest = '1369bec9e06f970dcbd0fc27d18eb3d4cf289dfc91ce5a17931a87c83c1f3dce';
UPDATE v2_trustgraph2.triplesink_source_fences USING TIMESTAMP 1798699354756515 SET finished = 1798699354756515 WHERE digest = '30f17ca4183dde62e31e0283e970f6ecfaf367b269c7c15b23e067ae913d51dc';
UPDATE v2_trustgraph2.triplesink_source_fences USING TIMESTAMP 1798699351952517 SET collection = null WHERE digest = '25eae8394a49a178ac18881ac0b3c5cbd16f0c52b0184f34f6b29032c4a4b56f';
UPDATE v2_trustgraph2.triplesink_source_fences USING TIMESTAMP 1798699351952517 SET finished = 1798699351952517 WHERE digest = '25eae8394a49a178ac18881ac0b3c5cbd16f0c52b0184f34f6b29032c4a4b56f';
UPDATE v2_trustgraph2.triplesink_source_fences USING TIMESTAMP 1798699351952517 SET raised = 1798699351952517 WHERE digest = '25eae8394a49a178ac18881ac0b3c5cbd16f0c52b0184f34f6b29032c4a4b56f';
UPDATE v2_trustgraph2.triplesink_source_fences USING TIMESTAMP 1798699351952517 SET source = null WHERE digest = '25eae8394a49a178ac18881ac0b3c5cbd16f0c52b0184f34f6b29032c4a4b56f';
UPDATE v2_trustgraph2.triplesink_source_fences USING TIMESTAMP 1798699353801183 AND TTL 7776000 SET finished = 1798699353801183 WHERE digest = '68acd27ddb033576e7a9eaf6c3d044614c8c51e64cb7a76b29b59ee9607f77f6';
UPDATE v2_trustgraph2.triplesink_source_fences USING TIMESTAMP 1798699347263881 AND TTL 7776000 SET finished = 1798699347263881 WHERE digest = 'c0bbf0c8e68ac8b839a203511a85c55ac2b5a4473a0ee1fbbd52150159252164';
UPDATE v2_trustgraph2.triplesink_source_fences USING TIMESTAMP 1798699353801183 SET finished = 1798699353801183 WHERE digest = 'b578277e9d6b32dc0d45bfe4bc7b88afaa3d7790cb63fc22f1430f27d45517d0';
UPDATE v2_trustgraph2.triplesink_source_fences USING TIMESTAMP 1798699351952517 SET raised = 1798699351952517 WHERE digest = 'b578277e9d6b32dc0d45bfe4bc7b88afaa3d7790cb63fc22f1430f27d45517d0';
UPDATE v2_trustgraph2.triplesink_source_fences USING TIMESTAMP 1798699354756515 AND TTL 7776000 SET finished = 1798699354756515 WHERE digest = '0e656c9aaed8f153ef2e6e25deecacc366bbd2d973f9dbf9be73265db94faacf';

UPDATE v2_trustgraph2.triplesink_state USING TIMESTAMP 1798699344117000 SET value = 'FINISHED' WHERE scope = 'keyspace' AND name = '1 phase';
UPDATE v2_trustgraph2.triplesink_state USING TIMESTAMP 1798699344117000 SET value = '2' WHERE scope = 'keyspace' AND name = 'format';
UPDATE v2_trustgraph2.triplesink_state USING TIMESTAMP 1798699344117000 SET value = '1 trustgraph2 trustgraph2' WHERE scope = 'keyspace' AND name = 'layouts';
