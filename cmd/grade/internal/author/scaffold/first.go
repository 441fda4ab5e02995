package scaffold

import (
	"context"
	"fmt"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/casefile"
	"example.com/grade/cmd/grade/internal/course/skeleton"
)

// firstCases returns a case file for a reference that the teacher wrote: a
// made-up call of each function, with what the reference gives for it.
func (m *making) firstCases(ctx context.Context, reference *skeleton.Package) []byte {
	calls, unusable := sampleCalls(m.Lang, reference.Types), map[int]bool{}
	if len(calls) == 0 && reference.Types.Name() == "main" {
		source := caseFile(title(m.Name), programCase(m.Lang))
		if filled := m.filled(ctx, source); filled != nil && expects(filled.Cases[0]) {
			return filled.Source
		}
		m.Unfinished = true
		return source
	}
	if filled := m.filled(ctx, caseFile(title(m.Name), sampleCases(calls, nil))); filled != nil {
		for i, c := range filled.Cases {
			if !expects(c) {
				unusable[i] = true
			}
		}
		if len(unusable) > 0 {
			filled = m.filled(ctx, caseFile(title(m.Name), sampleCases(calls, unusable)))
		}
		if filled != nil {
			return filled.Source
		}
	}
	m.Unfinished = true
	for i := range calls {
		unusable[i] = true
	}
	return caseFile(title(m.Name), sampleCases(calls, unusable)+"  - run: panic(\"write the first case here\")\n")
}

// filled returns a case file filled in, or nil. Made-up calls may well fail,
// and verify will tell of any fault that is the teacher's.
func (m *making) filled(ctx context.Context, source []byte) *course.Exercise {
	ex, err := casefile.Parse(m.Name, source, nil)
	if err != nil {
		return nil
	}
	ex.Skeleton, ex.Reference = m.skeleton, m.reference
	filled, err := Fill(ctx, m.grader, nil, ex.Variant(fmt.Sprintf("%q %q", m.skeleton, m.reference), ex.Cases))
	if err == nil {
		ex, err = casefile.Parse(m.Name, filled.Source, nil)
	}
	if err != nil {
		return nil
	}
	return ex
}

func expects(c course.Case) bool {
	return slices.ContainsFunc(c.Steps, func(s course.Step) bool { return !s.ExpectsNothing() })
}
