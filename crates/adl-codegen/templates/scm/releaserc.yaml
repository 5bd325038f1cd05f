branches: [main, master]
tagFormat: v${version}
plugins:
  - "@semantic-release/commit-analyzer"
  - "@semantic-release/release-notes-generator"
  - "@semantic-release/changelog"
  - - "@semantic-release/exec"
    - prepareCmd: bash scripts/manifest.sh version ${nextRelease.version}
      successCmd: echo RELEASE_COMMIT=${nextRelease.gitHead} >release.env
  # The commit also takes what scripts/manifest.sh has staged. A wider glob would take ignored files.
  - - "@semantic-release/git"
    - assets: [CHANGELOG.md]
      message: "chore(release): ${nextRelease.version} [skip ci]"
  %PUBLISHER%
