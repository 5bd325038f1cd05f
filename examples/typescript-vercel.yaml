# yaml-language-server: $schema=../schema/v1/current.schema.json
# A TypeScript agent on Vercel that sends traces and metrics to different collectors.
apiVersion: adl.inference-gateway.com/v1
kind: Agent
metadata:
  name: returns-helper
  description: Guides shoppers through returning an order
  version: 0.3.0
spec:
  capabilities:
    streaming: true
    pushNotifications: false
    stateTransitionHistory: false

  agent:
    provider: groq
    model: llama-3.3-70b-versatile
    systemPrompt: Help the shopper return an order. Ask for the order number first.

  services:
    shop:
      type: client
      interface: ShopClient
      factory: NewShopClient
      description: Calls the shop's order API

  tools:
    - id: start_return
      name: start_return
      description: Opens a return and gives the address of its shipping label
      tags: [orders]
      inject: [shop]
      schema:
        type: object
        properties:
          order: {type: string}
          reason: {enum: [damaged, wrong-size, unwanted]}
        required: [order, reason]

  server:
    port: 3000

  language:
    typescript:
      packageName: "@example/returns-helper"
      nodeVersion: "24"
      vendor:
        deps: [date-fns@^4.1.0]
        devdeps: ["@faker-js/faker@^9.0.0"] # YAML needs quotes around a leading @

  telemetry:
    enabled: true
    traces:
      exporter:
        otlp:
          endpoint: https://traces.example.com/v1/traces
          protocol: http/protobuf
    metrics:
      exporter:
        otlp:
          endpoint: ${METRICS_ENDPOINT}
          protocol: http/protobuf

  deployment:
    type: vercel
    vercel:
      project: returns-helper
      team: example-shop
      framework: express
      runtime: nodejs
      regions: [fra1]
      functions:
        memory: 1024
        maxDuration: 60
      environment:
        SHOP_API_KEY: ${SHOP_API_KEY}
