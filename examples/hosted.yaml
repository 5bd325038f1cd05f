# An agent for `adl run` and `adl serve`, with every setting of `x-host`.
apiVersion: adl.inference-gateway.com/v1
kind: Agent
metadata:
  name: chandler
  description: Orders supplies for a boat from the harbour shop
  version: 1.0.0
spec:
  capabilities: {streaming: true, pushNotifications: false}
  server: {port: 8080}
  language:
    go:
      module: example.com/hosted
      version: "1.26.4"
  agent:
    provider: anthropic
    model: claude-sonnet-4-5
    systemPrompt: Order what the skipper lists, and nothing else.
    mcp:
      enabled: true
      servers:
        - name: shop
          transport: http
          url: ${SHOP_URL}
          headers:
            Authorization: Bearer ${SHOP_TOKEN}
  tools:
    - id: stock
      name: stock
      description: Lists what is on board.
      tags: [supplies]
      schema: {type: object}
  x-host:
    limits:
      maxIterations: 20
      maxTokens: 200000
      maxDuration: 10m
      maxInputRounds: 5
      maxResultBytes: 20000
      toolTimeout: 10s
      stopOn: [shop/close_account]
    policy:
      default: ask
      allow: [local/stock, "shop/*"]
      ask: [shop/checkout, shop/close_account]
      deny: ["shop/admin_*"]
      repeatable: [local/stock, "shop/search_*"]
      approver: caller
    tools:
      stock:
        command: [boat-stock, --json]
        env: {BOAT: "${BOAT}"}
    contract:
      input: {type: object, properties: {berth: {type: string}}}
      output: {type: object, properties: {order: {type: string}}, required: [order]}
      maxRepairs: 1
    context:
      strategy: compact
      keep: 20
      maxTokens: 32000
      pin: [{tool: shop/create_basket, pointer: /basketId}]
