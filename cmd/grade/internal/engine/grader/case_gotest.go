package grader

import (
	"context"
	"errors"

	"example.com/grade/cmd/grade/internal/engine/prepared"
)

// gradeTest reports that the Go test of c cannot be run.
func (g *grading) gradeTest(context.Context, *prepared.Case) (finding, error) {
	return finding{}, ungradableError{errors.New("this build of grade does not run Go tests")}
}
