name: Schema drift

on:
  push:
  pull_request:
  schedule:
    - cron: "17 6 * * 1"
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    # Naming the shell turns on pipefail, without which `tee` would hide a failed check.
    shell: bash

jobs:
  pinned:
    name: Our schema equals the pinned tag's
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: cargo build --locked -p adl-cli
      - name: Download the pinned schema and check its hash
        run: |
          curl --fail --silent --show-error --location --retry 3 \
            --output "$RUNNER_TEMP/pinned.json" "$(jq -er .url schema/pinned.json)"
          echo "$(jq -er .sha256 schema/pinned.json)  $RUNNER_TEMP/pinned.json" | sha256sum --check --strict
      - name: Compare
        run: target/debug/adl schema check "$RUNNER_TEMP/pinned.json" --format markdown | tee -a "$GITHUB_STEP_SUMMARY"

  latest:
    name: Upstream's latest tag has not drifted
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 20
    env:
      UPSTREAM: inference-gateway/adl
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: cargo build --locked -p adl-cli
      - name: Download the latest tag's schema
        run: |
          tag=$(git ls-remote --tags --refs "https://github.com/$UPSTREAM.git" |
            sed -nE 's|.*refs/tags/(v[0-9]+\.[0-9]+\.[0-9]+)$|\1|p' | sort --version-sort | tail -n 1)
          : "${tag:?upstream has no release tag}"
          curl --fail --silent --show-error --location --retry 3 \
            --output "$RUNNER_TEMP/latest.json" "https://raw.githubusercontent.com/$UPSTREAM/$tag/schema/v1/schema.json"
          printf '## ADL %s (old) to %s (new)\n\n' "$(jq -er .tag schema/pinned.json)" "$tag" >> "$GITHUB_STEP_SUMMARY"
      - name: Compare
        run: target/debug/adl schema check "$RUNNER_TEMP/latest.json" --format markdown | tee -a "$GITHUB_STEP_SUMMARY"
