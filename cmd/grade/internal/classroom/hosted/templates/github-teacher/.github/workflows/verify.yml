name: Verify the course

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        id: go
        with:
          go-version: "@GO@.x"
          cache: false
@IF RACE@      - name: Install a C compiler, for the race detector
@IF RACE@        run: command -v gcc || { sudo apt-get update && sudo apt-get install -y gcc libc6-dev; }
@IF NETWORK@      - name: Allow the namespaces that give a submission its own network
@IF NETWORK@        if: ${{ runner.environment == 'github-hosted' }}
@IF NETWORK@        run: sudo sysctl --ignore --write kernel.apparmor_restrict_unprivileged_userns=0
      - uses: actions/cache/restore@v4
        id: cache
        with:
          path: ${{ runner.temp }}/cache
          key: grade-${{ steps.go.outputs.go-version }}-${{ hashFiles('.grade/grade', 'cases/**', 'exercises/**', 'reference/**') }}
          restore-keys: grade-${{ steps.go.outputs.go-version }}-
      - name: Verify
        run: |
          export GRADE_CACHE="$RUNNER_TEMP/cache" GOCACHE="$RUNNER_TEMP/cache/go"
          chmod +x .grade/grade
          .grade/grade verify --mutate --course . --format github @FLAGS@
      # Saved apart, so that it is kept after a failure too.
      - uses: actions/cache/save@v4
        if: ${{ !cancelled() && steps.cache.outcome == 'success' && steps.cache.outputs.cache-hit != 'true' }}
        with:
          path: ${{ runner.temp }}/cache
          key: ${{ steps.cache.outputs.cache-primary-key }}
