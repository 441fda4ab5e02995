// Package lazyregexp declares regular expressions that are compiled on first use. A package
// variable made with [regexp.MustCompile] would cost time at every start of the program.
package lazyregexp

import (
	"regexp"
	"sync"
)

// New returns a function that compiles expr at its first call, and returns that same
// expression ever after. The function is safe for concurrent use. It panics if expr is invalid.
func New(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}
