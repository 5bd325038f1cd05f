apiVersion: adl.inference-gateway.com/v1
kind: Agent
metadata:
  name: tides
  description: Reports tide times
  version: 1.0.0
spec:
  capabilities: {streaming: true, pushNotifications: false}
  server:
    port: 8080
  language:
    go: {module: example.com/tides, version: "1.26"}
  agent: # the model
    provider: openai
    systemPrompt: >-
      Look the tide up

      before you answer.
  config:
    base: &base {depth: 9.5, apiKey: hunter2hunter2}
    north:
      <<: *base
