# Every run-time feature. run.py appends `language` to `spec`, and sets each variable and port.
apiVersion: adl.inference-gateway.com/v1
kind: Agent
metadata:
  name: harbour-pilot
  description: Plans arrivals around the tide
  version: 1.2.3
  author:
    name: Harbour Team
    email: harbour@example.com
    url: https://example.com/harbour
  license: Apache-2.0
  tags: [tides, shipping]
spec:
  capabilities:
    streaming: true
    pushNotifications: true
    stateTransitionHistory: false
  card:
    defaultInputModes: [text/plain]
    defaultOutputModes: [text/plain]
    documentationUrl: https://example.com/harbour/docs
    supportsExtendedAgentCard: true
    securitySchemes:
      key:
        type: apiKey
        description: The key that the harbour office hands out
        in: header
        name: X-Harbour-Key
    security:
      - key: []
  documentation:
    pages:
      - title: Reading a tide table
        path: docs/tide-tables.md
  examples:
    - title: Next high tide
      description: Ask when a ship can enter Dover
  acronyms: [eta, AIS]
  agent:
    provider: openai
    model: openai/scripted-model
    systemPrompt: You plan harbour arrivals. Look the tide up before you answer.
    maxTokens: 512
    temperature: 0
    mcp:
      enabled: true
      dialTimeout: 60s
      callTimeout: 20s
      refreshInterval: 1m
      retryInterval: 1s
      retryMaxInterval: 5s
      servers:
        - name: local
          transport: stdio
          command: ${MCP_PYTHON}
          args: ["${MCP_SCRIPT}", stdio, "berth ${MCP_BERTH}"]
          env:
            LOCAL_TOKEN: ${MCP_LOCAL_TOKEN}
        - name: remote
          transport: http
          url: http://127.0.0.1:${MCP_HTTP_PORT}/mcp
          headers:
            Authorization: Bearer ${MCP_HTTP_TOKEN}
        - name: legacy
          transport: sse
          url: http://127.0.0.1:${MCP_SSE_PORT}/sse
          headers:
            X-Legacy-Key: ${MCP_SSE_TOKEN}
  config:
    harbour:
      name: ${PORT_NAME}
      baseURL: https://tides.example.com
      berths: 12
      depthMetres: 9.5
      pilotRequired: true
      channels: [north, south]
      contacts:
        day: office@example.com
        night: watch@example.com
    aisFeed:
      etaWindow: 30m
    tools:
      read:
        enabled: true
        max_lines: 100
        allowed_roots: ["${DATA_DIR}"]
      write:
        enabled: true
        allowed_roots: ["${DATA_DIR}"]
      edit:
        enabled: true
        allowed_roots: ["${DATA_DIR}"]
      bash:
        enabled: true
        whitelist: [echo]
        timeout_seconds: 10
      fetch:
        enabled: true
        allowed_domains: [127.0.0.1]
        allow_internal: true
        max_bytes: 4096
        timeout_seconds: 10
  services:
    almanac:
      type: service
      interface: Almanac
      factory: NewAlmanac
      description: Knows the tide tables
    ais_feed:
      type: client
      interface: AISFeed
      factory: NewAISFeed
      description: Follows the ships at sea
    logbook:
      type: repository
      interface: Logbook
      factory: NewLogbook
      description: Injected into no tool
  tools:
    - id: get_tide
      name: get_tide
      description: Tells the next high tide at a harbour
      tags: [tides]
      inject: [logger, config.harbour, almanac]
      schema:
        type: object
        properties:
          harbour:
            type: string
            description: The harbour's name
          days:
            type: integer
            minimum: 1
        required: [harbour]
    - id: get_ship_eta
      name: get_ship_eta
      description: Estimates when a ship arrives
      tags: [ships]
      inject: [config, ais_feed]
      schema:
        type: object
        properties:
          ship_id:
            type: string
          knots:
            type: number
          laden:
            type: boolean
          unit:
            type: string
            enum: [minutes, hours]
          waypoints:
            type: array
            items:
              type: object
              properties:
                latitude: { type: number }
                longitude: { type: number }
              required: [latitude, longitude]
        required: [ship_id]
    - id: read
    - id: write
    - id: edit
    - id: bash
    - id: fetch
  skills:
    - id: mooring
      bare: true
      name: mooring
      description: How to moor a ship in a cross wind
      license: MIT
      tags: [ships]
  server:
    port: 8443
    auth:
      enabled: true
    authz:
      enabled: true
      mode: allow-all
  artifacts:
    enabled: true
  telemetry:
    enabled: true
    traces:
      exporter:
        otlp:
          endpoint: http://127.0.0.1:4318
          protocol: http/protobuf
    metrics:
      exporter:
        prometheus:
          host: 127.0.0.1
          port: 9464
