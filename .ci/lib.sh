# Shared by .ci/run and .ci/full. Tools that CI installs go below target/tools.
# shellcheck shell=bash
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
TOOLS="$PWD/target/tools"
# The checks run target/debug/adl.
unset CARGO_TARGET_DIR
export RUST_BACKTRACE=0 CARGO_INCREMENTAL="${CARGO_INCREMENTAL:-0}"

step() {
  printf '\n== %s\n' "$*"
  "$@"
}

# conda_env NAME PACKAGE...: installs conda-forge packages once, and puts them first on PATH.
conda_env() {
  local prefix="$TOOLS/$1"
  shift
  [ -d "$prefix/bin" ] || micromamba create -q -y -p "$prefix" -c conda-forge "$@"
  export PATH="$prefix/bin:$PATH"
}

# npm_tools NAME PACKAGE...: installs npm packages into their own folder.
npm_tools() {
  npm install --silent --no-audit --no-fund --no-package-lock --ignore-scripts --save-exact \
    --prefix "$TOOLS/$1" "${@:2}"
}

need_linters() {
  cargo clippy --version >/dev/null 2>&1 && cargo fmt --version >/dev/null 2>&1 && return
  rustup component add clippy rustfmt || conda_env rust rust
}

# python_env: installs the Python tools that CI uses, and puts them first on PATH.
python_env() {
  local prefix="$TOOLS/python"
  [ -d "$prefix" ] || python3 -m venv "$prefix"
  "$prefix/bin/pip" install --quiet --disable-pip-version-check -r .ci/requirements.txt
  export PATH="$prefix/bin:$PATH"
}

need_shellcheck() {
  command -v shellcheck >/dev/null || conda_env shellcheck shellcheck
}

# checkers: installs the programs that judge generated pipelines, sandboxes and deployments.
checkers() {
  python_env
  conda_env checkers actionlint=1.7.12 shellcheck=0.11.0 docker-compose=5.5.1 go-task=3.51.1
  npm_tools dockerfile dockerfile-utils@0.16.3 @devcontainers/cli@0.92.0
  export PATH="$TOOLS/dockerfile/node_modules/.bin:$PATH"
}

# page_tools: installs the page's type checker and linter, and puts them first on PATH.
page_tools() {
  npm_tools node typescript@7.1.2 @biomejs/biome@2.6.11
  export PATH="$TOOLS/node/node_modules/.bin:$PATH"
}

# mcp_hosts: installs the real programs that load the output of `adl mcp export`. They need Node.js 20.
mcp_hosts() {
  npm_tools hosts @openai/codex@0.177.3 @google/gemini-cli@0.72.0
}

# mcp_servers: installs what the real MCP servers that `adl run` is checked against are built on.
mcp_servers() {
  npm_tools mcp @modelcontextprotocol/server@2.6.0 @modelcontextprotocol/server-filesystem@2026.8.31
}

# a2a_clients: installs the official JavaScript A2A client, which `adl serve` is checked with.
a2a_clients() {
  npm_tools a2a @a2a-js/sdk@1.3.0
}

# need_editors: installs Neovim, Helix and pre-commit, which the manual's set-ups are run in.
need_editors() {
  local path="$PATH"
  conda_env editors nvim=0.12.2 helix=25.07.1 pre-commit=4.7.0
  # Last, since it brings a Python of its own.
  export PATH="$path:$TOOLS/editors/bin"
}

need_chromium() {
  command -v "${CHROMIUM:-chromium}" >/dev/null && return
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  [ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -qq -y --no-install-recommends chromium fonts-liberation
}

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
