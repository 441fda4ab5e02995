package course

import (
	"crypto/sha256"
	"fmt"
)

// Variant returns a shallow copy of e that has the given cases and a digest of its own. The
// digest depends on label and not on the cases, so the label must differ for every variant of
// e, including those that differ only in fields that the caller sets afterwards.
func (e *Exercise) Variant(label string, cases []Case) *Exercise {
	variant := *e
	variant.Cases = cases
	// The statement is no part of e's digest, but its examples may be the cases.
	variant.Digest = fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%q %q %q", e.Digest, label, e.Statement)))
	return &variant
}
