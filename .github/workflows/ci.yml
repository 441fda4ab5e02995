name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: 1.26.x
      - uses: actions/cache@v4
        with:
          path: ~/.cache/grade-ci
          key: tools-${{ runner.os }}-${{ hashFiles('.ci/run', 'go.mod') }}
      - run: .ci/run
