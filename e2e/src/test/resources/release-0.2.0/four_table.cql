-- Every row and tombstone of a keyspace that release 0.2.0 wrote, with their write times, as read
-- from its SSTables. Never change this file: every release must open it as it is. README.md says
-- what was written.
--
-- Four tables.

CREATE KEYSPACE v2_four_table WITH replication = {'class': 'NetworkTopologyStrategy', 'datacenter1': '1'};
CREATE TABLE v2_four_table.collection_metadata (collection text PRIMARY KEY, created_at timestamp);
CREATE TABLE v2_four_table.triples_collection (collection text, s text, p text, o text, PRIMARY KEY (collection, s, p, o));
CREATE TABLE v2_four_table.triples_o (collection text, o text, s text, p text, PRIMARY KEY ((collection, o), s, p));
CREATE TABLE v2_four_table.triples_p (collection text, p text, o text, s text, PRIMARY KEY ((collection, p), o, s));
CREATE TABLE v2_four_table.triples_s (collection text, s text, p text, o text, PRIMARY KEY ((collection, s), p, o));
CREATE TABLE v2_four_table.triplesink_checkpoints (topic text, partition int, offset bigint, clock bigint, refused bigint, PRIMARY KEY ((topic, partition), offset)) WITH default_time_to_live = 7776000 AND gc_grace_seconds = 0;
CREATE TABLE v2_four_table.triplesink_fences (collection text PRIMARY KEY, finished bigint, raised bigint);
CREATE TABLE v2_four_table.triplesink_state (scope text, name text, value text, PRIMARY KEY (scope, name));

DELETE FROM v2_four_table.collection_metadata USING TIMESTAMP 1798699344590666 WHERE collection = 'pond';
INSERT INTO v2_four_table.collection_metadata (collection, created_at) VALUES ('pond', '2026-12-31T06:42:24.438Z') USING TIMESTAMP 1798699346008312;
DELETE FROM v2_four_table.collection_metadata USING TIMESTAMP 1798699346711555 WHERE collection = 'shed';
INSERT INTO v2_four_table.collection_metadata (collection, created_at) VALUES ('zoo', '2026-12-31T06:42:23.100Z') USING TIMESTAMP 1798699347390359;

DELETE FROM v2_four_table.triples_collection USING TIMESTAMP 1798699344590666 WHERE collection = 'pond';
INSERT INTO v2_four_table.triples_collection (collection, s, p, o) VALUES ('pond', 'newt', 'eats', 'worms') USING TIMESTAMP 1798699346008312;
DELETE FROM v2_four_table.triples_collection USING TIMESTAMP 1798699346711555 WHERE collection = 'shed';
INSERT INTO v2_four_table.triples_collection (collection, s, p, o) VALUES ('zoo', 'orca', 'eats', 'otter') USING TIMESTAMP 1798699342802055;
DELETE FROM v2_four_table.triples_collection USING TIMESTAMP 1798699347747624 WHERE collection = 'zoo' AND s = 'otter' AND p = 'eats' AND o = 'urchins';
INSERT INTO v2_four_table.triples_collection (collection, s, p, o) VALUES ('zoo', 'otter', 'label', '"Loutre de mer, l''agile é"@fr') USING TIMESTAMP 1798699343817298;
DELETE FROM v2_four_table.triples_collection USING TIMESTAMP 1798699344017548 WHERE collection = 'zoo' AND s = 'seal' AND p = 'eats' AND o = 'fish';
INSERT INTO v2_four_table.triples_collection (collection, s, p, o) VALUES ('zoo', 'walrus', 'eats', 'clams') USING TIMESTAMP 1798699347390359;

DELETE FROM v2_four_table.triples_o USING TIMESTAMP 1798699344590666 WHERE collection = 'pond' AND o = 'flies';
INSERT INTO v2_four_table.triples_o (collection, o, s, p) VALUES ('zoo', 'clams', 'walrus', 'eats') USING TIMESTAMP 1798699347390359;
DELETE FROM v2_four_table.triples_o USING TIMESTAMP 1798699346711555 WHERE collection = 'shed' AND o = 'seeds';
INSERT INTO v2_four_table.triples_o (collection, o, s, p) VALUES ('zoo', 'otter', 'orca', 'eats') USING TIMESTAMP 1798699342802055;
INSERT INTO v2_four_table.triples_o (collection, o, s, p) VALUES ('pond', 'worms', 'newt', 'eats') USING TIMESTAMP 1798699346008312;
DELETE FROM v2_four_table.triples_o USING TIMESTAMP 1798699347747624 WHERE collection = 'zoo' AND o = 'urchins' AND s = 'otter' AND p = 'eats';
INSERT INTO v2_four_table.triples_o (collection, o, s, p) VALUES ('zoo', '"Loutre de mer, l''agile é"@fr', 'otter', 'label') USING TIMESTAMP 1798699343817298;
DELETE FROM v2_four_table.triples_o USING TIMESTAMP 1798699344017548 WHERE collection = 'zoo' AND o = 'fish' AND s = 'seal' AND p = 'eats';

DELETE FROM v2_four_table.triples_p USING TIMESTAMP 1798699346711555 WHERE collection = 'shed' AND p = 'eats';
INSERT INTO v2_four_table.triples_p (collection, p, o, s) VALUES ('zoo', 'label', '"Loutre de mer, l''agile é"@fr', 'otter') USING TIMESTAMP 1798699343817298;
DELETE FROM v2_four_table.triples_p USING TIMESTAMP 1798699344590666 WHERE collection = 'pond' AND p = 'eats';
INSERT INTO v2_four_table.triples_p (collection, p, o, s) VALUES ('pond', 'eats', 'worms', 'newt') USING TIMESTAMP 1798699346008312;
INSERT INTO v2_four_table.triples_p (collection, p, o, s) VALUES ('zoo', 'eats', 'clams', 'walrus') USING TIMESTAMP 1798699347390359;
DELETE FROM v2_four_table.triples_p USING TIMESTAMP 1798699344017548 WHERE collection = 'zoo' AND p = 'eats' AND o = 'fish' AND s = 'seal';
INSERT INTO v2_four_table.triples_p (collection, p, o, s) VALUES ('zoo', 'eats', 'otter', 'orca') USING TIMESTAMP 1798699342802055;
DELETE FROM v2_four_table.triples_p USING TIMESTAMP 1798699347747624 WHERE collection = 'zoo' AND p = 'eats' AND o = 'urchins' AND s = 'otter';

INSERT INTO v2_four_table.triples_s (collection, s, p, o) VALUES ('zoo', 'walrus', 'eats', 'clams') USING TIMESTAMP 1798699347390359;
DELETE FROM v2_four_table.triples_s USING TIMESTAMP 1798699344590666 WHERE collection = 'pond' AND s = 'frog';
DELETE FROM v2_four_table.triples_s USING TIMESTAMP 1798699347747624 WHERE collection = 'zoo' AND s = 'otter' AND p = 'eats' AND o = 'urchins';
INSERT INTO v2_four_table.triples_s (collection, s, p, o) VALUES ('zoo', 'otter', 'label', '"Loutre de mer, l''agile é"@fr') USING TIMESTAMP 1798699343817298;
INSERT INTO v2_four_table.triples_s (collection, s, p, o) VALUES ('pond', 'newt', 'eats', 'worms') USING TIMESTAMP 1798699346008312;
DELETE FROM v2_four_table.triples_s USING TIMESTAMP 1798699346711555 WHERE collection = 'shed' AND s = 'mouse';
DELETE FROM v2_four_table.triples_s USING TIMESTAMP 1798699344017548 WHERE collection = 'zoo' AND s = 'seal' AND p = 'eats' AND o = 'fish';
INSERT INTO v2_four_table.triples_s (collection, s, p, o) VALUES ('zoo', 'orca', 'eats', 'otter') USING TIMESTAMP 1798699342802055;

UPDATE v2_four_table.triplesink_fences USING TIMESTAMP 1798699344590666 SET finished = 1798699344590666 WHERE collection = 'pond';
UPDATE v2_four_table.triplesink_fences USING TIMESTAMP 1798699344590666 SET raised = 1798699344590666 WHERE collection = 'pond';
UPDATE v2_four_table.triplesink_fences USING TIMESTAMP 1798699346711555 SET finished = 1798699346711555 WHERE collection = 'shed';
UPDATE v2_four_table.triplesink_fences USING TIMESTAMP 1798699346711555 SET raised = 1798699346711555 WHERE collection = 'shed';

INSERT INTO v2_four_table.triplesink_state (scope, name, value) VALUES ('keyspace', 'format', '1') USING TIMESTAMP 1798699342267000;
