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
  agent:
    mcp:
      enabled: true
      servers:
        - name: local
          transport: stdio
          command: tide-server
          args: [--port, "${PORT}"]
        - name: remote
          transport: http
          url: https://tides.example.com/mcp
