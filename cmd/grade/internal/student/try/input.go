package try

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/engine/observed"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// A lineSource gives a step that reads its input the next line of that, or several. Each has its
// line end. prompt is what the step has printed on the line that is still open, and echoed says
// that this has been shown, with the input. At the end of the input, the error is io.EOF.
type lineSource func(ctx context.Context, prompt string) (lines string, echoed bool, err error)

// converse runs the steps, and shows what the one at index at prints. A process cannot wait for
// a line. So each time that this step reads past its input, one more is asked for and added to
// steps, and all of them run again.
func (s *Session) converse(ctx context.Context, script *grader.Script, steps []step, at int) (grader.Attempt, error) {
	input, shown, ended := &steps[at].input, "", false
	for {
		attempt, err := s.attempt(ctx, script, steps, at)
		if err != nil || len(attempt.Steps) <= at {
			return attempt, err
		}

		seen := &attempt.Steps[at].Seen
		if !strings.HasPrefix(seen.Printed, shown) {
			s.out.note(i18n.T(
				"Your code does something else each time, so it cannot be given input here. Use go run in a terminal.",
				"Je code doet telkens iets anders, en kan hier dus geen invoer krijgen. Gebruik go run in een terminal."))
			shown, ended = "", true
		}
		waits := slices.IndexFunc(seen.Reads, func(r observed.Read) bool { return r.Offset >= len(input.Stdin) })
		if waits < 0 || ended {
			seen.Printed = seen.Printed[len(shown):]
			return attempt, nil
		}

		// The line that is still open is the prompt.
		asked := seen.Printed[:max(seen.Reads[waits].Printed, len(shown))]
		open := max(strings.LastIndexByte(asked, '\n')+1, len(shown))
		s.out.text(asked[len(shown):open])
		lines, echoed, err := s.input(ctx, asked[open:])
		if ended = errors.Is(err, io.EOF); err != nil && !ended {
			return attempt, err
		}
		if shown, input.Stdin = asked[:open], input.Stdin+lines; echoed {
			shown = asked
		}
	}
}
