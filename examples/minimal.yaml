# yaml-language-server: $schema=../schema/v1/current.schema.json
# The smallest manifest that every schema revision accepts.
apiVersion: adl.inference-gateway.com/v1
kind: Agent
metadata:
  name: echo
  description: Repeats what it is told
  version: 0.1.0
spec:
  capabilities:
    streaming: true
    pushNotifications: false
    stateTransitionHistory: false # required by v0.25.0, optional since
  server:
    port: 8080
  language:
    rust:
      packageName: echo
      # Quoted, because YAML would read both as numbers.
      version: "1.94"
      edition: "2024"
