# yaml-language-server: $schema=../schema/v1/current.schema.json
# A TypeScript agent that runs as a Cloudflare Worker on its own domain.
apiVersion: adl.inference-gateway.com/v1
kind: Agent
metadata:
  name: menu-translator
  description: Translates restaurant menus and points out allergens
  version: 1.0.0
spec:
  capabilities:
    streaming: true
    pushNotifications: false
    stateTransitionHistory: false

  agent:
    provider: cloudflare
    model: "@cf/meta/llama-3.1-8b-instruct"
    systemPrompt: Translate the menu. Keep the names of dishes, and list each dish's allergens.

  server:
    port: 8787

  language:
    typescript:
      packageName: menu-translator
      nodeVersion: "24"

  deployment:
    type: cloudflare
    cloudflare:
      name: menu-translator
      accountId: ${CLOUDFLARE_ACCOUNT_ID}
      compatibilityDate: "2026-01-15"
      compatibilityFlags: [nodejs_compat]
      routes: [menus.example.com/*]
      workersDev: false
      environment: # stored unencrypted
        DEFAULT_LANGUAGE: en
