package casefile

import _ "embed"

// Schema is a JSON Schema (draft 7) for case files, for completion in editors.
//
//go:embed schema.json
var Schema string
