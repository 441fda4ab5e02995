package submission

import (
	"bytes"
	"go/types"
	"path"
	"slices"
	"strings"
)

// IsIncomplete reports whether the chosen files may lack a part: they leave out some of
// the exercise's API, or use a name that they do not declare.
func (c *Choice) IsIncomplete() bool {
	for name := range c.Exercise.api {
		if !c.sources.declares(name) {
			return true
		}
	}
	for _, s := range c.sources {
		for name := range s.syntax().free {
			isImport := slices.ContainsFunc(s.syntax().imports, func(p string) bool {
				return path.Base(strings.TrimSuffix(p, "/v2")) == name
			})
			if !isImport && types.Universe.Lookup(name) == nil && c.sources.lacks(name) {
				return true
			}
		}
	}
	return false
}

// Complete adds what the choice lacks from another upload of the same student: the
// files that it needs, and those with another part of the answer. If that upload is the
// later one, its version of a chosen helper file replaces the chosen one. Complete
// returns the paths of the files that it took.
func (c *Choice) Complete(other *Upload, later bool) (taken []string) {
	offered := slices.DeleteFunc(slices.Clone(other.Sources), func(s *Source) bool {
		elsewhere := s.Named != nil && s.Named != c.Exercise && s.Named != c.Main().Named && s.dir() != c.Main().dir()
		return s.standing > misnamed || s.IsEmpty() || elsewhere || s.isSkeletonOf(c.Exercise)
	})
	rank(offered, c.Exercise)

	for i, chosen := range c.sources {
		j := slices.IndexFunc(offered, func(s *Source) bool {
			return s.name() == chosen.name() || c.areVersions(s, chosen)
		})
		if j < 0 || i == 0 || !later || len(chosen.Owners) > 0 || len(offered[j].Owners) > 0 || c.joined[chosen] {
			continue
		}
		if offered[j].claimed = true; !bytes.Equal(offered[j].data, chosen.data) {
			c.sources[i], taken = offered[j], append(taken, offered[j].Path)
		}
		c.joined[c.sources[i]] = true
	}

	// Of a file under a name that is now chosen, the student has sent a newer version.
	offered = slices.DeleteFunc(offered, func(s *Source) bool {
		return slices.ContainsFunc(c.sources, func(chosen *Source) bool { return chosen.name() == s.name() })
	})
	before := len(c.sources)
	c.addNeeded(offered)
	for _, s := range c.sources[before:] {
		c.joined[s], taken = true, append(taken, s.Path)
	}
	c.addTree()
	return taken
}

// Supplements reports whether c, from a later upload, leaves earlier standing. It does if
// it is no answer itself and no new version of earlier's main file, while earlier is an
// answer or needs it.
func (c *Choice) Supplements(earlier *Choice) bool {
	isNewVersion := func(s *Source) bool { return s.name() == earlier.Main().name() }
	return !c.IsAnswer() && !slices.ContainsFunc(c.sources, isNewVersion) &&
		(earlier.IsAnswer() || slices.ContainsFunc(c.sources, earlier.sources.needs))
}
