# The least that generates. run.py appends `language` to `spec`.
apiVersion: adl.inference-gateway.com/v1
kind: Agent
metadata:
  name: echo-buoy
  description: Answers without a model
  version: 0.1.0
spec:
  capabilities:
    streaming: false
    pushNotifications: false
    stateTransitionHistory: false
  server:
    port: 8080
