name: adl validate
description: Checks ADL manifests and A2A Agent Cards, and puts adl on the PATH

inputs:
  manifests:
    description: Files and folders with manifests, one a line; empty for none
    default: .
  cards:
    description: Files, folders and URLs with Agent Cards, one a line
    default: ""
  fail-on:
    description: The least severity that fails the step, error or warning
    default: error

runs:
  using: composite
  steps:
    # hashFiles can't see an action's own files, and a branch's name says nothing of its content.
    - id: source
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        hash=$(find Cargo.* crates integrations -type f | sort | git hash-object --stdin-paths | git hash-object --stdin)
        echo "hash=$hash" >> "$GITHUB_OUTPUT"
    - uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/adl-${{ steps.source.outputs.hash }}
        key: adl-${{ runner.os }}-${{ runner.arch }}-${{ steps.source.outputs.hash }}
    - shell: bash
      env:
        ADL_INSTALL_ROOT: ${{ runner.temp }}/adl-${{ steps.source.outputs.hash }}
        MANIFESTS: ${{ inputs.manifests }}
        CARDS: ${{ inputs.cards }}
        FAIL_ON: ${{ inputs.fail-on }}
      run: '"$GITHUB_ACTION_PATH/integrations/action"'
