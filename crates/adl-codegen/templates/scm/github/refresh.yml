
# Proposes what `adl generate` would change. Only an App may push changes to workflows.
refresh:
  needs: manifest
  if: failure() && github.event_name == 'push'
  runs-on: ubuntu-24.04
  timeout-minutes: 30
  permissions:
    contents: read
  steps:
    %CHECKOUT%
    %INSTALL_ADL%
    - name: Generate
      env:
        # Skills are fetched with it, which lifts the limit on anonymous requests.
        GITHUB_TOKEN: ${{ github.token }}
      run: bash scripts/manifest.sh refresh
    %APP%
    - name: Open a pull request
      env:
        GH_TOKEN: ${{ steps.app.outputs.token }}
      run: |
        git add --all
        git diff --cached --quiet && exit
        git -c user.name='github-actions[bot]' -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
          commit --message 'chore: refresh the generated files'
        git -c credential.helper='!gh auth git-credential' push --force origin HEAD:refs/heads/adl/refresh
        if [[ $(gh pr list --head adl/refresh --json number --jq length) == 0 ]]; then
          gh pr create --base "$GITHUB_REF_NAME" --head adl/refresh \
            --title 'chore: refresh the generated files' --body 'They differ from the manifest.'
        fi
