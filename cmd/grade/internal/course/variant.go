package course

import (
	"crypto/sha256"
	"fmt"
)

// Variant returns a copy of e with other cases and a digest of its own. The
// label must tell it from e's other variants, also by what the caller goes on
// to change.
func (e *Exercise) Variant(label string, cases []Case) *Exercise {
	variant := *e
	variant.Cases = cases
	// The statement is no part of e's digest, but its examples may be the cases.
	variant.Digest = fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q %q %q", e.Digest, label, e.Statement)))
	return &variant
}
