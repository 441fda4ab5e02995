package run

import (
	"testing"

	"example.com/grade/cmd/grade/internal/guest/wire"
)

func TestWithoutHarness(t *testing.T) {
	const (
		own     = "log: goroutine 1 [running]:\nshop.F()\n\tsubmission/shop.go:3 +0x1\n"
		step    = "main._gs0(0x1)\n\tsteps0.go:5 +0x1\n"
		serve   = guestFolder + "harness.Serve({0x1})\n\tharness.go:9 +0x1\nmain.main()\n\tsubmission/shop.go:1 +0x1\n"
		noTrace = "goroutine one\nfailed at\n\tmain.go:3\n"
	)
	for text, want := range map[string]string{
		"":                             "",
		noTrace:                        noTrace,
		own + step + serve + "after\n": own + "after\n",
		own + step + serve + own:       own + own,
		own + guestFolder + "harn":     own,
		"mine\npanic: " + wire.BrokenPrefix + "F\n\n" + own: "mine\n",
	} {
		if got := withoutHarness(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}
