package verify

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/result"
)

// The least that a mutant gets, and by what factor that exceeds what the
// reference is shown to need.
const (
	leastTime   = 100 * time.Millisecond
	leastStack  = 4 << 20
	leastMemory = 256 << 20

	timeMargin, stackMargin, memoryMargin = 4, 8, 2
)

// tightLimits returns limits that are as low as leaves the reference a wide margin,
// so that a mutant that never ends is stopped early.
func tightLimits(ctx context.Context, e *grader.Exercise, o grader.Options) (course.Limits, error) {
	full, tight := e.Spec.Limits, e.Spec.Limits
	if err := e.Generate(ctx); err != nil {
		return full, err
	}

	tight.Case, tight.Stack, tight.Memory = min(leastTime, full.Case), min(leastStack, full.Stack), min(leastMemory, full.Memory)
	for {
		o.Limits = tight
		o.Limits.Case = less(tight.Case, full.Case, timeMargin)
		o.Limits.Stack = less(tight.Stack, full.Stack, stackMargin)
		o.Limits.Memory = less(tight.Memory, full.Memory, memoryMargin)
		r := e.Grade(ctx, e.Spec.ReferenceSubmission(), o)

		late := slices.ContainsFunc(r.Cases, func(c result.Case) bool { return c.Status == result.Timeout })
		switch {
		case r.Status == result.StatusPassed || ctx.Err() != nil:
			return tight, ctx.Err()
		case tight == full:
			// Every mutant would fail too, and so count as caught.
			return full, fmt.Errorf("%s: the reference must pass before it is mutated: %s",
				e.Spec.Name, cmp.Or(r.Reason.EN, "it failed a case this time"))
		case late && tight.Case < full.Case:
			tight.Case = min(2*tight.Case, full.Case)
		case tight.Stack < full.Stack || tight.Memory < full.Memory:
			tight.Stack, tight.Memory = full.Stack, full.Memory
		default:
			tight = full
		}
	}
}

// less returns the limit that the reference must stay within, for mutants to get tight.
func less[N ~int64](tight, full, margin N) N {
	if tight == full {
		return full
	}
	return tight / margin
}
