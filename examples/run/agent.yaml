# adl run examples/run/agent.yaml --goal "When is high tide in Leith?"
apiVersion: adl.inference-gateway.com/v1
kind: Agent
metadata:
  name: tides
  description: Reports the next high tide for a few harbours
  version: 1.0.0
spec:
  capabilities: {streaming: true, pushNotifications: false}
  server: {port: 8080}
  language:
    typescript: {packageName: tides, nodeVersion: "24"}
  agent:
    provider: openai
    model: gpt-4.1-mini
    systemPrompt: Answer briefly, and name the harbour.
  tools:
    - id: get_tide
      name: get_tide
      description: Gives a table of the next high tide in each harbour.
      tags: [sea]
      schema:
        type: object
        properties:
          harbour: {type: string}
        required: [harbour]
  x-host:
    limits: {maxIterations: 10}
    policy:
      default: ask
      repeatable: [local/get_tide]
    tools:
      get_tide: {command: [cat, tides.csv]}
