custom:
  release:
    %CHECKS%
    - step:
        name: Release
        max-time: 30
        clone:
          depth: full
        caches: [adl]
        script:
          - export CARGO_HOME=/tmp/cargo
          - bash scripts/install-adl.sh
          - bash scripts/release.sh
        artifacts: [release.env]
    %AFTER%
