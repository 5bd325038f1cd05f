
release:
  extends: .adl
  stage: release
  resource_group: release
  rules:
    - if: %BY_HAND%
      when: manual
  variables:
    GIT_DEPTH: "0"
  script:
    - bash scripts/release.sh
  artifacts:
    paths: [release.env]
    expire_in: 1 week
