code:
  runs-on: ubuntu-24.04
  timeout-minutes: 30
  permissions:
    contents: read
  steps:
    %CHECKOUT%
    %TOOLCHAIN%
    %CHECKS%

manifest:
  runs-on: ubuntu-24.04
  timeout-minutes: 30
  permissions:
    contents: read
  steps:
    %CHECKOUT%
    %INSTALL_ADL%
    - name: Check the manifest and the generated files
      env:
        # Skills are fetched with it, which lifts the limit on anonymous requests.
        GITHUB_TOKEN: ${{ github.token }}
      run: bash scripts/manifest.sh check
