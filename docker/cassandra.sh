#!/bin/sh
# Starts the image's Cassandra so that it syncs its commit log before it acknowledges a write. By
# default it syncs every ten seconds, and a lone node that crashes loses what was written since:
# records whose offsets the connector has committed.
set -eu

yaml="$CASSANDRA_CONF/cassandra.yaml"
sed -i -e '/^commitlog_sync_period/d' -e 's/^commitlog_sync:.*/commitlog_sync: batch/' "$yaml"
grep -q '^commitlog_sync: batch$' "$yaml" || {
  echo "cassandra.sh: $yaml has no commitlog_sync to set" >&2
  exit 1
}
exec docker-entrypoint.sh cassandra -f
