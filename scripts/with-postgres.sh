#!/usr/bin/env bash
# Runs a command with URATORI_TEST_DATABASE_URL set to a throwaway PostgreSQL on loopback, and removes it afterwards.
set -euo pipefail

if [ -n "${URATORI_TEST_DATABASE_URL:-}" ]; then exec "$@"; fi

# Debian keeps the server's programs off the path.
PATH="$PATH:$(printf '%s:' /usr/lib/postgresql/*/bin)"
if ! command -v initdb >/dev/null; then
  echo "PostgreSQL is not installed. Install it, or set URATORI_TEST_DATABASE_URL." >&2
  exit 2
fi

data=$(mktemp -d /tmp/uratori-postgres.XXXXXX)
as_owner=()
if [ "$(id -u)" = 0 ]; then
  # PostgreSQL refuses to run as root.
  chown nobody "$data"
  as_owner=(setpriv --reuid nobody --regid "$(id -g nobody)" --clear-groups)
fi
postgres() { (cd "$data" && ${as_owner[@]+"${as_owner[@]}"} "$@" >/dev/null); }
trap 'postgres pg_ctl -D db -m immediate stop || true; rm -rf "$data"' EXIT

port=$(node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => { console.log(`${s.address().port}`); s.close() })')
postgres initdb -D db --username uratori --auth trust --encoding UTF8 --no-locale --no-sync
postgres pg_ctl -D db -l log -w -o "-h 127.0.0.1 -p $port -k $data -c max_connections=200" start

URATORI_TEST_DATABASE_URL="postgres://uratori@127.0.0.1:$port/postgres" "$@"
