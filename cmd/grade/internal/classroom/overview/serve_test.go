package overview_test

import (
	"context"
	"testing"

	"example.com/grade/cmd/grade/internal/classroom/batch"
	"example.com/grade/cmd/grade/internal/classroom/overview"
	"example.com/grade/cmd/grade/internal/classroom/review"
)

// TestReviewInChromium stands apart from its tests, since package review imports this one.
func TestReviewInChromium(t *testing.T) {
	overview.DriveReview(t, func(t *testing.T, dir string) string {
		check := func(err error) {
			if err != nil {
				t.Fatal(err)
			}
		}
		out, err := batch.NewOutput(batch.Settings{Dir: dir})
		check(err)
		run, err := batch.Reopen(out, t.TempDir())
		check(err)
		session, err := review.Open(run, out, "eva")
		check(err)
		server, err := review.Listen(t.Context(), session, 0)
		check(err)

		ctx, stop := context.WithCancel(context.Background())
		served := make(chan error)
		go func() { served <- server.Serve(ctx) }()
		t.Cleanup(func() {
			stop()
			check(<-served)
			check(run.Close())
			out.Close()
		})
		return server.Address()
	})
}
