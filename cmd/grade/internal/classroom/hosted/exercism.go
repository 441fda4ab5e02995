package hosted

import (
	"context"
	"slices"
	"strings"
	"time"

	"example.com/grade/cmd/grade/internal/classroom/lms"
	"example.com/grade/cmd/grade/internal/course"
)

// ExercismJob grades the solution in dir, for the one of names that slug means.
func ExercismJob(slug, dir string, names []string) Job {
	bare := strings.NewReplacer("-", "", "_", "")
	i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(bare.Replace(name), bare.Replace(slug)) })
	if i >= 0 && !slices.Contains(names, slug) {
		slug = names[i]
	}
	// The track's own solution is in .meta, which is skipped for its name.
	find := func(ctx context.Context, exercises []*course.Exercise) ([]work, error) {
		s, err := lms.Path(ctx, dir, exercises[0], nil)
		s.Dir = ""
		return []work{{Submission: s}}, err
	}
	return Job{Exercises: []string{slug}, Time: 20 * time.Second, Memory: 3 << 30, find: find}
}
