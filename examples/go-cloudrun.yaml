# yaml-language-server: $schema=../schema/v1/current.schema.json
# A Go agent that works with skills and the built-in tools, deployed to Cloud Run.
# It has the shape of v0.28.0, which the v0.25.0 schema rejects for lacking
# capabilities.stateTransitionHistory.
apiVersion: adl.inference-gateway.com/v1
kind: Agent
metadata:
  name: release-scribe
  description: Drafts release notes from a repository's history
  version: 0.9.2
  license: MIT
spec:
  capabilities:
    streaming: true
    pushNotifications: false
    extendedAgentCard: true

  card:
    supportedInterfaces: # the first is preferred
      - url: https://scribe.example.com/a2a
        protocolBinding: JSONRPC
        protocolVersion: "1.0"
      - url: https://scribe.example.com/rest
        protocolBinding: HTTP+JSON
        protocolVersion: "1.0"
    securitySchemes:
      workload:
        type: mutualTLS
    securityRequirements:
      - workload: []

  agent:
    provider: "" # both are chosen at run time
    model: ""
    systemPrompt: You write release notes. Describe only changes that you find in the history.

  # A built-in is listed by id, and refuses every call until it is enabled under config.tools.
  tools:
    - id: read
    - id: bash
    - id: write
    - id: edit
    - id: fetch
  config:
    tools:
      read:
        enabled: true
        max_lines: 500
        allowed_roots: [.agents/skills, checkout] # the model opens skills with this tool
      bash:
        enabled: true
        whitelist: [git log, git diff]
        timeout_seconds: 20
        working_dir: checkout
      write:
        enabled: true
        allowed_roots: [checkout/notes]
      edit:
        enabled: true
        allowed_roots: [checkout/notes]
      fetch:
        enabled: true
        allowed_domains: [tracker.example.com]
        max_bytes: 1048576
        timeout_seconds: 10
        allow_downloads: true
        download_dir: downloads
        allow_internal: false

  skills:
    - id: house-style # written in this project
      bare: true
      name: house-style
      description: The tone and layout of our release notes
      license: CC-BY-4.0
      tags: [writing]
    - id: changelog # from the registry
      version: 1.2.0
    - id: upgrade-guide # from a folder on GitHub
      source: example/agent-skills/upgrade-guide@v2

  artifacts:
    enabled: true

  server:
    port: 8080
    auth:
      enabled: true

  language:
    go:
      module: example.com/release-scribe
      version: "1.26"

  scm:
    provider: github
    url: https://github.com/example/release-scribe
    ci: true
    cd: true
    github_app: true
    # The names of repository secrets, not their values.
    app_id_secret: RELEASE_APP_ID
    app_private_key_secret: RELEASE_APP_PRIVATE_KEY
    ci_app_id_secret: CI_APP_ID
    ci_app_private_key_secret: CI_APP_PRIVATE_KEY

  deployment:
    type: cloudrun
    cloudrun:
      image:
        registry: registry.example.com
        repository: tools/release-scribe
        tag: 0.9.2
        useCloudBuild: true
      resources:
        cpu: "2"
        memory: 1Gi
      scaling:
        minInstances: 0
        maxInstances: 4
        concurrency: 20
      service:
        timeout: 900
        allowUnauthenticated: false
        serviceAccount: release-scribe@example.com
        executionEnvironment: gen2
      environment:
        TRACKER_TOKEN: ${TRACKER_TOKEN}
