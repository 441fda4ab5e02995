package grader

import (
	"testing"

	"example.com/grade/cmd/grade/internal/course"
)

func TestEveryKindOfCaseIsGraded(t *testing.T) {
	for kind := range course.KindCount {
		if kinds[kind] == nil {
			t.Errorf("the table of kinds lacks kind %d", kind)
		}
	}
}
