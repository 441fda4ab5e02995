// Package review serves a graded class to one marker's browser: the class page, with the means
// to fill in rubrics, change marks and comment on code.
//
// The markers' files (see package marking) are the only state. A request that changes
// something is answered once its edit is on the disk, and the class's other files follow in the
// background. Nothing here runs a student's code.
//
// review.go keeps the state, http.go answers requests, edit.go turns them into edits, sheet.go
// describes one student's work, and view.go hides names.
package review

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"example.com/grade/cmd/grade/internal/classroom/batch"
	"example.com/grade/cmd/grade/internal/classroom/marking"
)

// A Session is a class that is open for marking. It is safe for concurrent use.
type Session struct {
	run    *batch.Run
	out    *batch.Output
	marker string
	dir    string // of the markers' files

	mutex   sync.Mutex
	now     *snapshot
	origins map[string]origin // by the id of an edit
	changed chan struct{}     // holds a value while the files are behind

	written    int   // the revision that the class's files show
	writeError error // why they do not show a later one
}

// A snapshot is the class with the edits of one moment. It is never changed.
type snapshot struct {
	revision int
	files    string // the names, sizes and times of the markers' files
	edits    *marking.Log
	run      *batch.Run
}

// An origin tells when a session learned of an edit, and so which pages can have shown it.
type origin struct {
	revision int
	tab      string // in which it was made, if that was in this session
}

// Open starts a session in which marker marks run, whose files are in out.
func Open(run *batch.Run, out *batch.Output, marker string) (*Session, error) {
	s := &Session{
		run: run, out: out, marker: marker, dir: filepath.Join(out.Dir, marking.Folder),
		now: &snapshot{}, origins: map[string]origin{}, changed: make(chan struct{}, 1),
	}
	if _, err := s.current(); err != nil {
		return nil, err
	}
	if s.now.files == "" && !run.Report().IsReviewed() {
		s.written = s.now.revision // merely looking changes no file
	}
	return s, nil
}

// File returns the path of the file that the marker's edits go to.
func (s *Session) File() string { return marking.Path(s.dir, s.marker) }

// current returns the class as the markers' files now have it.
func (s *Session) current() (*snapshot, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.refresh()
}

// refresh is current for a caller that holds the mutex.
func (s *Session) refresh() (*snapshot, error) {
	entries, err := marking.Files(s.dir)
	if err != nil {
		return nil, err
	}
	var listing strings.Builder
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			fmt.Fprintln(&listing, entry.Name(), info.Size(), info.ModTime().UnixNano())
		}
	}
	files := listing.String()
	if s.now.edits != nil && files == s.now.files {
		return s.now, nil
	}

	edits, err := marking.Read(s.dir)
	if err != nil {
		return nil, err
	}
	s.now = &snapshot{revision: s.now.revision + 1, files: files, edits: edits, run: s.run.Marked(edits)}
	for _, e := range edits.Edits {
		if _, known := s.origins[e.ID]; !known {
			s.origins[e.ID] = origin{revision: s.now.revision}
		}
	}
	select {
	case s.changed <- struct{}{}:
	default:
	}
	return s.now, nil
}

// keepWriting writes the class's files soon after each edit, until ctx ends.
func (s *Session) keepWriting(ctx context.Context) {
	const least, afterFailure = 500 * time.Millisecond, 5 * time.Second
	var retry <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case <-s.changed:
		case <-retry:
		}

		start := time.Now()
		if retry = nil; s.write(ctx) != nil {
			retry = time.After(afterFailure)
		}
		// A large class must leave the machine to the marker for most of the time.
		select {
		case <-ctx.Done():
		case <-time.After(max(least, 2*time.Since(start))):
		}
	}
}

// write brings the class's files up to date. Only one call may run at a time.
func (s *Session) write(ctx context.Context) error {
	now, err := s.current()
	if err != nil || now.revision == s.written {
		return err
	}
	_, err = now.run.Write(ctx, s.out)

	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.writeError = err; err == nil {
		s.written = now.revision
	}
	return err
}

// Finish writes the class's files if anything was marked, and returns how that went, or nil.
// It must not be called while the session is being served.
func (s *Session) Finish(ctx context.Context) (*batch.Summary, error) {
	now, err := s.current()
	if err != nil || now.files == "" && !s.run.Report().IsReviewed() && now.revision == 1 {
		return nil, err
	}
	return now.run.Write(ctx, s.out)
}
