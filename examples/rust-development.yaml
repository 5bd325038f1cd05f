# yaml-language-server: $schema=../schema/v1/current.schema.json
# A Rust agent with everything around the code: documentation, sandboxes, coding assistants,
# workflows and hooks.
apiVersion: adl.inference-gateway.com/v1
kind: Agent
metadata:
  name: stock-keeper
  description: Tells warehouse staff what is in stock and where
  version: 2.0.1
  license: Proprietary
spec:
  capabilities:
    streaming: true
    pushNotifications: false
    stateTransitionHistory: false

  agent:
    provider: mistral
    model: mistral-small-latest
    systemPrompt: Answer with the quantity first, then the shelf.
    temperature: 0

  tools:
    - id: find_item
      name: find_item
      description: Gives the quantity and shelf of an item
      tags: [inventory]
      schema:
        type: object
        properties:
          sku: {type: string}
        required: [sku]

  server:
    port: 8443

  language:
    rust:
      packageName: stock-keeper
      version: "1.94" # of the toolchain; the crate's version is metadata.version
      edition: "2024"
      features: [redis]
      vendor:
        deps: [csv@1.3]
        devdeps: [insta@1.40]

  documentation:
    pages: # each is created once, then left to you
      - title: Importing stock lists
        path: docs/importing.md
  examples:
    - title: Find a part
      description: Asks where an item is kept, by its SKU

  development:
    sandbox:
      flox: {enabled: true}
      devcontainer: {enabled: true}
      dockerCompose: {enabled: true}
    deps: [sqlite@3.46.1]
    ai:
      orchestrators:
        claudecode:
          enabled: true
          appIdSecret: ASSISTANT_APP_ID
          appPrivateKeySecret: ASSISTANT_APP_PRIVATE_KEY
        codex: {enabled: false}
        gemini: {enabled: false}
        opencode: {enabled: true}
        infer:
          enabled: true
          appIdSecret: ASSISTANT_APP_ID
          appPrivateKeySecret: ASSISTANT_APP_PRIVATE_KEY

  scm:
    provider: github
    ci: true
    issue_templates: true
    dependabot: true

  hooks:
    post:
      - cargo fmt
      - cargo check
