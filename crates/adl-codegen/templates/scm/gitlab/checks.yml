workflow:
  rules:
    %RULES%

stages: [check, release, image, deploy]

.adl:
  image: %IMAGE%
  timeout: 30m
  variables:
    # Keeps Rust itself out of the cache.
    CARGO_HOME: /tmp/cargo
  cache:
    key:
      files: [scripts/install-adl.sh]
    paths: [.adl-cache]
  before_script:
    # GitLab caches only what is inside the project.
    - mkdir -p .adl-cache
    - ln -s "$PWD/.adl-cache" ~/.cargo
    - bash scripts/install-adl.sh

code:
  stage: check
  image: %TOOLCHAIN%
  timeout: 30m
  script:
    %CHECKS%

manifest:
  extends: .adl
  stage: check
  script:
    - bash scripts/manifest.sh check
