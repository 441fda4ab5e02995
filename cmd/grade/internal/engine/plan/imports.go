package plan

import "strings"

// Alias returns the name under which the generated code imports the package
// with that path.
func Alias(path string) string {
	return Prefix + "_" + strings.NewReplacer("/", "_", ".", "_", "-", "_").Replace(path)
}

// SelfContained reports whether a standard package keeps no state that one
// case could leave for the next, and does not reach outside the process.
func SelfContained(path string) bool {
	switch path {
	case "bufio", "bytes", "cmp", "container/heap", "container/list", "container/ring", "context",
		"encoding/base64", "encoding/binary", "encoding/csv", "encoding/hex", "encoding/json",
		"errors", "fmt", "io", "iter", "maps", "math", "math/big", "math/bits", "math/cmplx",
		"math/rand", "math/rand/v2", "reflect", "regexp", "slices", "sort", "strconv", "strings",
		"sync", "sync/atomic", "text/tabwriter", "time", "unicode", "unicode/utf16", "unicode/utf8":
		return true
	}
	return false
}
