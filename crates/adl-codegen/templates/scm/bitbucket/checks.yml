- parallel:
    - step:
        name: Code
        image: %TOOLCHAIN%
        max-time: 30
        script:
          %CHECKS%
    - step:
        name: Manifest
        max-time: 30
        caches: [adl]
        script:
          - export CARGO_HOME=/tmp/cargo
          - bash scripts/install-adl.sh
          - bash scripts/manifest.sh check
