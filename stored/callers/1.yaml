version: 1
callers:
  alice:
    secrets: {apiKey: env:ALICE_KEY}
    credentials: {SHOP_TOKEN: env:ALICE_SHOP}
  "oidc:248289761001":
    credentials: {SHOP_TOKEN: file:bobs-token}
