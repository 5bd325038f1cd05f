# Every field of the schema. every_field.rs takes out those that exclude the one it changes.
apiVersion: adl.inference-gateway.com/v1
kind: Agent
metadata:
  name: tides
  description: Reports tide times for any harbour
  version: 1.0.0
  author: {name: Harbour Co, email: desk@harbour.dev, url: "https://harbour.dev/team"}
  license: MIT
  tags: [sea]
spec:
  capabilities: {streaming: true, pushNotifications: false, stateTransitionHistory: false, extendedAgentCard: false}
  card:
    supportedInterfaces: [{url: "https://harbour.dev/a2a", protocolBinding: JSONRPC, protocolVersion: "1.0"}]
    securityRequirements: [{key: [read]}]
    protocolVersion: "1.0"
    url: https://harbour.dev/a2a
    preferredTransport: JSONRPC
    supportsExtendedAgentCard: false
    security: [{key: [read]}]
    defaultInputModes: [text/plain]
    defaultOutputModes: [text/plain]
    documentationUrl: https://harbour.dev/docs
    iconUrl: https://harbour.dev/icon
    securitySchemes:
      key: {type: apiKey, description: A key, name: X-Key, in: header}
      token: {type: http, scheme: bearer, bearerFormat: JWT}
  documentation: {pages: [{title: Setup, path: docs/setup.md}]}
  examples: [{title: First, description: A first question}]
  agent:
    provider: openai
    model: small
    systemPrompt: Be brief.
    maxTokens: 100
    temperature: 1
    mcp:
      enabled: true
      servers:
        - {name: local, transport: stdio, command: serve, args: [here], env: {MODE: calm}}
        - {name: remote, transport: http, url: "https://harbour.dev/mcp", headers: {X-Mode: calm}}
      endpoint: /mcp
      refreshInterval: 5m
      dialTimeout: 30s
      callTimeout: 30s
      maxRetries: 2
      retryInterval: 2s
      retryMaxInterval: 30s
  config: {harbour: {name: Leith}}
  services:
    almanac: {type: service, interface: Almanac, factory: NewAlmanac, description: Knows the tides}
  acronyms: [tide]
  tools:
    - {id: get_tide, name: get_tide, description: Gives the next tide, tags: [sea], schema: {type: object}, inject: [logger]}
  skills:
    - {id: knots, bare: true, name: knots, description: Ties knots, license: MIT, tags: [rope], version: 1.0.0}
    - {id: charts, source: charts}
  server: {port: 8080, scheme: http, debug: false, auth: {enabled: true}, authz: {enabled: true, mode: custom}}
  language:
    go: {module: example.com/tides, version: 1.26.4, vendor: {deps: [x.dev/a@v1.0.0], devdeps: [x.dev/b@v1.0.0]}}
    typescript: {packageName: tides, nodeVersion: "24", vendor: {deps: [a@1.0.0], devdeps: [b@1.0.0]}}
    rust: {packageName: tides, version: 1.95.0, edition: "2024", features: [redis], vendor: {deps: [a@1.0.0], devdeps: [b@1.0.0]}}
  artifacts: {enabled: true}
  hooks: {post: [echo done]}
  scm:
    provider: github
    url: https://github.com/harbour/tides
    github_app: true
    app_id_secret: RELEASE_ID
    app_private_key_secret: RELEASE_KEY
    ci_app_id_secret: CI_ID
    ci_app_private_key_secret: CI_KEY
    issue_templates: true
    dependabot: true
    ci: true
    cd: true
  development:
    sandbox: {flox: {enabled: true}, devcontainer: {enabled: true}, dockerCompose: {enabled: true}}
    ai:
      orchestrators:
        claudecode: {enabled: true, appIdSecret: CLAUDE_ID, appPrivateKeySecret: CLAUDE_KEY}
        codex: {enabled: true}
        gemini: {enabled: true}
        opencode: {enabled: true}
        infer: {enabled: true, appIdSecret: INFER_ID, appPrivateKeySecret: INFER_KEY}
    deps: [jq@1.6]
  deployment:
    type: kubernetes
    cloudrun:
      image: {registry: gcr.io, repository: tides, tag: v1, useCloudBuild: false}
      resources: {cpu: "1", memory: 512Mi}
      scaling: {minInstances: 0, maxInstances: 4, concurrency: 10}
      service: {timeout: 60, allowUnauthenticated: false, serviceAccount: a@harbour.dev, executionEnvironment: gen2}
      environment: {MODE: calm}
    kubernetes:
      image: {registry: ghcr.io, repository: tides, tag: v1, useCloudBuild: false}
    vercel:
      project: tides
      team: harbour
      framework: express
      runtime: nodejs
      regions: [fra1]
      functions: {memory: 1024, maxDuration: 60}
      environment: {MODE: calm}
    cloudflare:
      name: tides
      accountId: a1
      compatibilityDate: "2026-01-01"
      compatibilityFlags: [nodejs_compat]
      routes: [harbour.dev/*]
      workersDev: false
      environment: {MODE: calm}
  telemetry:
    enabled: true
    traces: {exporter: {otlp: {endpoint: "http://localhost:4317", protocol: grpc}}}
    metrics:
      exporter:
        otlp: {endpoint: "http://localhost:4317", protocol: grpc}
        prometheus: {host: localhost, port: 9464}
