
image:
  needs: release
  if: needs.release.outputs.commit != ''
  runs-on: ubuntu-24.04
  timeout-minutes: 60
  permissions:
    contents: read
    packages: write
  steps:
    %CHECKOUT%
        ref: ${{ needs.release.outputs.commit }}
    - name: Push the image
      env:
        %ENV%
      run: |
        %REGISTRY%
        bash scripts/publish-image.sh
