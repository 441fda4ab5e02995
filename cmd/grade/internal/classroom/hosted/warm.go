package hosted

import (
	"context"
	"fmt"

	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/host/sandbox"
	"example.com/grade/cmd/grade/internal/host/toolchain"
	"example.com/grade/cmd/grade/internal/result"
)

// WarmModes returns the sandboxes to fill the caches for. An image may be built
// under another kernel than it runs under, so auto prepares for both outcomes;
// None uses the same files as Native.
func WarmModes(asked sandbox.Mode) []sandbox.Mode {
	switch asked {
	case sandbox.Auto:
		return []sandbox.Mode{sandbox.None, sandbox.Wasm}
	case sandbox.Native:
		return []sandbox.Mode{sandbox.None}
	default:
		return []sandbox.Mode{asked}
	}
}

// Warm fills the caches by grading the teacher's own code. It fails if a
// reference does not pass, since no student would either.
func Warm(ctx context.Context, e *grader.Exercise) error {
	defer e.Close()
	// The skeleton is a submission that fails, which takes other paths.
	if r := e.Grade(ctx, e.Spec.SkeletonSubmission(), grader.Options{}); r.Status == result.StatusError {
		return fmt.Errorf("%s: %s", e.Spec.Name, r.Reason.EN)
	}
	if !e.Spec.HasReference() {
		return nil
	}
	if r := e.Grade(ctx, e.Spec.ReferenceSubmission(), grader.Options{}); r.Status != result.StatusPassed {
		return fmt.Errorf("the reference of %s earns %v of %v here (sandbox: %s); see grade check reference/%[1]s",
			e.Spec.Name, r.Score, r.MaxScore, r.Sandbox)
	}
	return nil
}

// WarmDetector compiles the race detector, and with library the whole standard
// library for it. It fails if the machine cannot build such programs.
func WarmDetector(ctx context.Context, tools *toolchain.Toolchain, library bool) error {
	if err := tools.CanRace(ctx); err != nil || !library {
		return err
	}
	_, err := tools.Archives(ctx, toolchain.Race, tools.Std())
	return err
}
