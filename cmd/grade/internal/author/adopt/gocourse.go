package adopt

import (
	"context"
	"path/filepath"

	"example.com/grade/cmd/grade/internal/author/adopt/gocourse"
)

// findGo returns the way to find the exercises of a course in Go, given that of package gocourse.
func findGo(find func(*gocourse.Source) ([]*gocourse.Exercise, error)) func(context.Context, *job) ([]candidate, error) {
	return func(_ context.Context, j *job) (candidates []candidate, err error) {
		inTop, err := filepath.Rel(j.topDir, j.Source)
		if err != nil {
			return nil, err
		}
		exercises, err := find(&gocourse.Source{
			Files: j.source, Solutions: j.solutions, Top: j.top, Path: filepath.ToSlash(inTop),
		})
		for _, e := range exercises {
			convert := func(ctx context.Context, name string) (*draft, error) {
				converted, err := e.Convert(ctx, j.grader, name)
				return goDraft(converted), err
			}
			candidates = append(candidates, candidate{dir: e.Dir, name: e.Name, convert: convert})
		}
		return candidates, err
	}
}

func goDraft(c *gocourse.Converted) *draft {
	if c == nil {
		return nil
	}
	return &draft{
		exercise: c.Skeleton, reference: c.Reference, others: c.Shared, caseFile: c.CaseFile,
		Findings: Findings{Steps: c.Tests, Kept: c.Kept, Leftovers: c.Leftovers, Checks: c.Checks, Notes: c.Notes},
	}
}
