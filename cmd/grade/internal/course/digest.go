package course

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
)

// ComputeDigest returns the value for e.Digest: a hash of e's name, case file,
// skeleton, data, reference, tests, module and stored answers, and of the contents in named.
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
	addAll("skeleton package", e.SkeletonPackages)
	addAll("reference package", e.ReferencePackages)
	addAll("test", e.Tests.Visible)
	addAll("hidden test", e.Tests.Hidden)
	addAll("starter test", e.Tests.Starter)
	addAll("model test", e.Tests.Model)
	addAll("hidden data", e.Tests.HiddenData)
	if m := &e.Module; m.GoMod != nil {
		add("go.mod", m.ReferencePath, m.GoMod)
		add("go.sum", "", m.GoSum)
		for _, path := range slices.Sorted(maps.Keys(m.Shared)) {
			addAll("shared", m.Shared[path])
		}
	}
	add("answers", "", e.Answers)
	return hex.EncodeToString(hash.Sum(nil))
}
