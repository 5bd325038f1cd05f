name: CD

on:
  workflow_dispatch:

permissions: {}

concurrency:
  group: cd

jobs:
  %CHECKS%

  release:
    needs: [code, manifest]
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: %ACCESS%
    outputs:
      commit: ${{ steps.release.outputs.RELEASE_COMMIT }}
    steps:
      %CHECKOUT%
          fetch-depth: 0
      %NODE%
      %INSTALL_ADL%
      %APP%
      - name: Release
        id: release
        env:
          %ENV%
        run: |
          bash scripts/release.sh
          cat release.env >>"$GITHUB_OUTPUT"
  %IMAGE%
  %DEPLOY%
