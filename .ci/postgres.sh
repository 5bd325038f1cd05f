# Sourced after .ci/lib.sh.
# shellcheck shell=bash

# need_postgres: puts initdb, pg_ctl and psql on PATH.
need_postgres() {
  command -v initdb >/dev/null && command -v pg_ctl >/dev/null && command -v psql >/dev/null && return
  local folder
  # Debian keeps the server's programs off PATH.
  for folder in /usr/lib/postgresql/*/bin; do
    if [ -x "$folder/initdb" ]; then
      export PATH="$folder:$PATH"
      return
    fi
  done
  conda_env postgres postgresql=17
}
