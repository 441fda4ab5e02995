package run

import (
	"testing"

	"example.com/grade/cmd/grade/internal/host/disk"
)

// withFreeSpace makes the disk seem to have *free bytes left. The test may not be parallel.
func withFreeSpace(t *testing.T, free *int64) {
	freeSpace = func(string) (int64, bool) { return *free, true }
	t.Cleanup(func() { freeSpace = disk.Free })
}

func TestALackOfRoomCountsAfterItHasPassed(t *testing.T) {
	var free int64
	withFreeSpace(t, &free)
	const plenty, aMegabyte = 1 << 30, 1 << 20

	for _, c := range []struct {
		name                      string
		free                      int64
		classmateWrites           bool
		passCounts, failureCounts bool
	}{
		{"plenty", plenty, true, true, true},
		{"enough for output", 10 * aMegabyte, false, true, true},
		{"not enough for a classmate's files", 10 * aMegabyte, true, true, false},
		{"not enough for output", aMegabyte, false, true, false},
		{"full", 4096, false, false, false},
	} {
		s := newSession(t, func(p *Program) { p.SelfContained, p.Limits.Output = true, aMegabyte })
		done := func() {}
		if c.classmateWrites {
			classmate := newSession(t, func(p *Program) { p.SelfContained = false })
			printedBy(t, classmate, do("print", ""))
			done = classmate.watchDisk(nil)
		}
		free = c.free
		printedBy(t, s, do("print", "answer"))
		done()
		free = plenty
		printedBy(t, s, do("print", "answer"))

		if pass, failure := s.DiskTrouble(false), s.DiskTrouble(true); (pass == nil) != c.passCounts ||
			(failure == nil) != c.failureCounts {
			t.Errorf("%s: a pass gives %v, and a failure %v", c.name, pass, failure)
		}
		if first := s.Cramped(); (first == nil) != c.failureCounts || s.Cramped() != nil {
			t.Errorf("%s: the reference's answers give %v, or the next ones are doubted too", c.name, first)
		}
	}
}
