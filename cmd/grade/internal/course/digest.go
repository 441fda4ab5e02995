package course

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
)

// ComputeDigest returns the value for e.Digest: a hash of e's name, case file,
// skeleton, data, reference and stored answers, and of the contents in named.
// Those are the files that the case file names, by their path in the course.
func (e *Exercise) ComputeDigest(named map[string][]byte) string {
	hash := sha256.New()
	add := func(role, name string, data []byte) {
		hash.Write(fmt.Appendf(nil, "%s %q %d\n", role, name, len(data)))
		hash.Write(data)
	}
	addAll := func(role string, files []File) {
		for _, file := range files {
			add(role, file.Name, file.Data)
		}
	}

	add("cases", e.Name, e.Source)
	for _, name := range slices.Sorted(maps.Keys(named)) {
		add("named", name, named[name])
	}
	addAll("skeleton", e.Skeleton)
	addAll("data", e.Data)
	addAll("reference", e.Reference)
	add("answers", "", e.Answers)
	return hex.EncodeToString(hash.Sum(nil))
}
