name: Grade

on:
  push:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      # The cases, the skeletons and grade itself come from the teacher.
      - uses: actions/checkout@v5
        with:
          repository: "@REPOSITORY@"
          token: ${{ secrets.GRADE_COURSE_TOKEN || github.token }}
          path: course
          persist-credentials: false
      - name: Set the course aside
        id: course
        run: |
          echo "commit=$(git -C course rev-parse HEAD)" >> "$GITHUB_OUTPUT"
          mv course "$RUNNER_TEMP/course"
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
          key: grade-${{ steps.go.outputs.go-version }}-${{ steps.course.outputs.commit }}
          restore-keys: grade-${{ steps.go.outputs.go-version }}-
      - name: Grade
        run: |
          echo "::remove-matcher owner=go::"
          export GRADE_CACHE="$RUNNER_TEMP/cache" GOCACHE="$RUNNER_TEMP/cache/go"
          course=$RUNNER_TEMP/course
          chmod +x "$course/.grade/grade"
          "$course/.grade/grade" autograde folder . --course "$course" --time 15m --format github @FLAGS@
      # Saved apart, so that it is kept after a failing case too.
      - uses: actions/cache/save@v4
        if: ${{ !cancelled() && steps.cache.outcome == 'success' && steps.cache.outputs.cache-hit != 'true' }}
        with:
          path: ${{ runner.temp }}/cache
          key: ${{ steps.cache.outputs.cache-primary-key }}
