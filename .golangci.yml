version: "2"

run:
  tests: true

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - durationcheck
    - errorlint
    - gocheckcompilerdirectives
    - gocognit
    - gocritic
    - intrange
    - makezero
    - modernize
    - nolintlint
    - reassign
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - wastedassign
  settings:
    errcheck:
      exclude-functions:
        - (hash.Hash).Write
    gocognit:
      min-complexity: 30
    nolintlint:
      require-explanation: true
      require-specific: true
  exclusions:
    presets:
      - std-error-handling # Close, Flush, Remove and printing
    rules:
      # A skeleton has yet to use its parameters and fields.
      - path: ^exercises/
        linters: [unparam, unused]
      - path: ^exercises/
        linters: [revive]
        text: ^unused-parameter
      # Names and Dutch doc comments are as the exercise sets them.
      - path: ^(exercises|reference)/
        linters: [revive]
        text: "^exported:"

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
