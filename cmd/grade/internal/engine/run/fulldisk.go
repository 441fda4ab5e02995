package run

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"

	"example.com/grade/cmd/grade/internal/host/disk"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// A program is not told that what it printed was lost, and may ignore that a file was not
// written. It may also remove that file before the grader looks. So the grader cannot see
// that a write has failed, only that the disk had too little room to rule that out.

// fullBelow is the free space at which even a small write may have failed.
const fullBelow = 256 << 10

// freeSpace is replaced in tests.
var freeSpace = disk.Free

// writers counts the running trials, of all sessions, that can write files. Any of them can
// use up the disk and free it again between two looks.
var writers atomic.Int32

// A room is what a session has seen of the disk.
type room struct {
	cramped bool // there has been less free space than the limits allow a program to use
	full    bool // there has been next to none
	// ownFault means that the trials that have just run went past the limits on the
	// working folder, which explains any lack of room.
	ownFault bool
}

// watchDisk starts looking at the disk for trials like t, and returns what ends that.
func (s *Session) watchDisk(t Trial) (done func()) {
	var writer int32
	if !s.program.SelfContained || slices.ContainsFunc(t, func(step Action) bool { return step.System }) {
		writer = 1
	}
	writers.Add(writer)
	s.room.ownFault = false
	s.lookAtDisk()
	before := s.room

	return func() {
		if s.lookAtDisk(); s.room.ownFault {
			s.room = before
		}
		writers.Add(-writer)
	}
}

func (s *Session) lookAtDisk() {
	free, known := freeSpace(s.folder.dir)
	if !known {
		return
	}
	needed := fullBelow + 2*s.program.Limits.Output
	if writers.Load() > 0 {
		needed += maxFolderBytes
	}
	s.room.cramped = s.room.cramped || free < needed
	s.room.full = s.room.full || free < fullBelow
}

// Cramped returns an error if, since it was last called, the disk has had less room than
// the limits allow a program to use. What the trials did may then not be their own doing.
func (s *Session) Cramped() error {
	cramped := s.room.cramped
	if s.room.cramped = false; !cramped {
		return nil
	}
	return s.nearlyFull()
}

func (s *Session) nearlyFull() error {
	return i18n.Errorf(
		"the disk that holds %s is nearly full: make room, or set GRADE_CACHE to a folder on another disk",
		"de schijf met %s is bijna vol: maak ruimte, of zet GRADE_CACHE op een map op een andere schijf",
		s.program.Cache.Dir())
}

// DiskTrouble returns an error if the disk may have decided the outcome of the session's
// trials, which must then not count as a mark. failed says whether any of them failed.
// A pass is in doubt only if the disk was full, since output that is not wanted can be lost too.
func (s *Session) DiskTrouble(failed bool) error {
	switch {
	case s.room.full || failed && s.room.cramped:
		return s.nearlyFull()
	case !failed || s.folder == nil:
		return nil
	}

	// A quota does not show in the free space.
	probe := filepath.Join(s.folder.dir, "probe")
	return errors.Join(os.WriteFile(probe, make([]byte, 8<<10), 0o600), os.Remove(probe))
}
