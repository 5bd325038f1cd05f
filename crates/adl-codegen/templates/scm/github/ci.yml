name: CI

on:
  push:
    branches: [main, master]
  pull_request:

permissions: {}

concurrency:
  group: ci-${{ github.ref }}
  cancel-in-progress: true

jobs:
  %CHECKS%
  %REFRESH%
