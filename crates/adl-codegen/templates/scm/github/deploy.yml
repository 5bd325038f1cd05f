
deploy:
  needs: [%NEEDS%]
  if: needs.release.outputs.commit != ''
  runs-on: ubuntu-24.04
  timeout-minutes: 60
  environment: production
  permissions:
    contents: read
  steps:
    %CHECKOUT%
        ref: ${{ needs.release.outputs.commit }}
    %PROGRAMS%
    - name: Deploy
      env:
        %ENV%
      run: |
        %REGISTRY%
        bash scripts/deploy.sh
