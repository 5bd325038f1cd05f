# yaml-language-server: $schema=../schema/v1/current.schema.json
# A Go agent with tools of its own, injected services and MCP servers, deployed to Kubernetes.
# Its card uses the fields of v0.25.0; go-cloudrun.yaml shows the newer ones.
apiVersion: adl.inference-gateway.com/v1
kind: Agent
metadata:
  name: harbour-desk
  description: Answers questions about tides and books berths for visiting boats
  version: 1.4.0
  author:
    name: Harbour Platform Team
    email: platform@example.com
    url: https://example.com/harbour
  license: Apache-2.0
  tags: [marine, booking]
spec:
  capabilities:
    streaming: true
    pushNotifications: true
    stateTransitionHistory: true

  card:
    protocolVersion: 0.3.0
    url: https://harbour-desk.example.com
    preferredTransport: JSONRPC
    defaultInputModes: [text/plain]
    defaultOutputModes: [text/plain, application/json]
    documentationUrl: https://example.com/harbour/docs
    iconUrl: https://example.com/harbour/icon.png
    supportsExtendedAgentCard: true
    securitySchemes:
      partnerKey:
        type: apiKey
        description: Issued to marinas by the harbour office
        name: X-Partner-Key
        in: header
      staffLogin:
        type: http
        scheme: Bearer
        bearerFormat: JWT
    security: # either entry is enough
      - partnerKey: []
      - staffLogin: [berths.write]

  agent:
    provider: ollama
    model: qwen3:14b
    systemPrompt: |
      You work at the harbour office. Check the tide before you offer a berth,
      and repeat the dates back before you book one.
    maxTokens: 2048
    temperature: 0.2
    mcp:
      enabled: true
      servers:
        - name: weather
          transport: http
          url: https://weather.example.com
          headers:
            Authorization: Bearer ${WEATHER_TOKEN} # taken from the environment
        - name: charts
          transport: stdio # adl: ignore[generator-limitation] shown for its fields
          command: chart-server
          args: [--region, north-sea]
          env:
            CHARTS_API_KEY: ${CHARTS_API_KEY}
      endpoint: /mcp # added to the url of each server
      refreshInterval: 10m
      dialTimeout: 5s
      callTimeout: 1m
      maxRetries: 5
      retryInterval: 500ms
      retryMaxInterval: 20s

  config:
    tides:
      station: north-pier
      forecastDays: 7
    database:
      url: ${DATABASE_URL}

  services:
    berths:
      type: repository
      interface: BerthStore
      factory: NewBerthStore
      description: Finds and reserves berths

  acronyms: [mmsi]

  tools:
    - id: get_tide
      name: get_tide
      description: Gives the times of high and low water on a date
      tags: [tides]
      inject: [logger, config.tides]
      schema:
        type: object
        properties:
          date: {type: string, format: date}
        required: [date]
    - id: book_berth
      name: book_berth
      description: Reserves a berth for a boat
      tags: [booking]
      inject: [logger, berths]
      schema:
        type: object
        properties:
          mmsi: {type: string, description: The boat's nine-digit radio identity}
          arrival: {type: string, format: date}
          nights: {type: integer, minimum: 1}
        required: [mmsi, arrival, nights]

  server:
    port: 8080
    scheme: https
    debug: false
    auth:
      enabled: true
    authz:
      enabled: true
      mode: custom

  language:
    go:
      module: example.com/harbour/desk
      version: "1.26"
      vendor:
        deps: [github.com/jackc/pgx/v5@v5.7.1]
        devdeps: [golang.org/x/tools/cmd/stringer@v0.26.0]

  telemetry:
    enabled: true
    traces:
      exporter:
        otlp:
          endpoint: https://otel.example.com:4317
          protocol: grpc
    metrics:
      exporter:
        prometheus:
          host: 0.0.0.0
          port: 9464

  deployment:
    type: kubernetes
    kubernetes:
      image:
        registry: registry.example.com
        repository: harbour/desk
        tag: 1.4.0
        useCloudBuild: false
