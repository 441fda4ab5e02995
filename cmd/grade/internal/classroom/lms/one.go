package lms

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/engine/submission"
)

// One reads a folder that is known to be one student's work, whatever is in it.
// Of opts it uses only the exercises.
func One(ctx context.Context, dir string, opts Options) (Handin, error) {
	path, err := filepath.Abs(dir)
	if err == nil {
		_, err = os.ReadDir(path)
	}
	if err != nil {
		return Handin{}, fmt.Errorf("reading the submission: %w", err)
	}
	root := &node{name: decodeName(filepath.Base(path)), kind: folderNode, disk: path}
	e := &Export{
		Platform: roster.Plain,
		catalog:  submission.NewCatalog(opts.Exercises, opts.Others),
		attempts: map[string][]attempt{"": {{parts: []part{{node: root}}}}},
	}
	return e.Load(ctx, "", nil), nil
}
