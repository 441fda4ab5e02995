version: 2
project_name: grade

before:
  hooks:
    - mkdir -p completions
    - sh -c 'go run ./cmd/grade completion bash > completions/grade.bash'
    - sh -c 'go run ./cmd/grade completion zsh > completions/_grade'
    - sh -c 'go run ./cmd/grade completion fish > completions/grade.fish'
    - sh -c 'go run ./cmd/grade completion powershell > completions/grade.ps1'

builds:
  - main: ./cmd/grade
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags:
      - -s -w -X example.com/grade/cmd/grade/internal/cli.version={{ .Version }}
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - README.md
      - docs/*
      - completions/*

checksum:
  name_template: checksums.txt
