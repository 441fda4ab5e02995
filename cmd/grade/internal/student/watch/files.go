package watch

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"
)

const (
	// quiet is how long a save may pause between its steps: truncate and
	// write, or write and rename.
	quiet = 25 * time.Millisecond
	// Polling always goes on, for some file systems accept a watch and then say nothing.
	pollInterval = 500 * time.Millisecond
)

// A stamp changes when its file does.
type stamp struct {
	size     int64
	modified int64
}

// An observer finds out which files under some folders change.
type observer struct {
	dir     string
	roots   []string
	events  *fsnotify.Watcher // nil where there are none
	stamps  map[string]stamp
	pending map[string]bool
}

// observe sends the files that changed under dir's roots, as slash-separated
// paths from dir, until ctx ends. It misses nothing that happens after it returns.
func observe(ctx context.Context, dir string, roots []string, useEvents bool, poll time.Duration) <-chan []string {
	o := &observer{dir: dir, roots: roots, pending: map[string]bool{}}
	if useEvents {
		o.events, _ = fsnotify.NewWatcher() // without it, polling does the work
	}
	o.scan()
	clear(o.pending)
	changes := make(chan []string)
	go o.run(ctx, poll, changes)
	return changes
}

func (o *observer) run(ctx context.Context, poll time.Duration, changes chan<- []string) {
	var events <-chan fsnotify.Event
	var errs <-chan error
	if o.events != nil {
		defer func() { _ = o.events.Close() }()
		events, errs = o.events.Events, o.events.Errors
	}
	ticker := time.NewTicker(poll)
	defer ticker.Stop()
	var settled <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return
		case err := <-errs:
			// Events were lost, so look now; if that goes on, polling finds the rest.
			if errors.Is(err, fsnotify.ErrEventOverflow) {
				settled = time.After(quiet)
			}
		case event := <-events:
			if event.Op == fsnotify.Chmod || isScratch(filepath.Base(event.Name)) {
				continue
			}
			// A coarse clock can leave the stamp as it was.
			if _, known := o.stamps[event.Name]; known {
				o.pending[event.Name] = true
			}
			settled = time.After(quiet)
		case <-ticker.C:
			if settled == nil && o.scan() {
				settled = time.After(quiet)
			}
		case <-settled:
			if settled = nil; o.scan() {
				select {
				case changes <- o.take():
				case <-ctx.Done():
				}
			}
		}
	}
}

// scan reports whether any change is pending. It watches folders, not files,
// as editors replace those, and does so anew, as folders come and go.
func (o *observer) scan() bool {
	stamps := map[string]stamp{}
	for _, root := range o.roots {
		o.walk(filepath.Join(o.dir, filepath.FromSlash(root)), stamps, 0)
	}
	for file, now := range stamps {
		if o.stamps[file] != now {
			o.pending[file] = true
		}
		delete(o.stamps, file)
	}
	for gone := range o.stamps {
		o.pending[gone] = true
	}
	o.stamps = stamps
	return len(o.pending) > 0
}

// walk follows links, to a depth that ends a cycle of them.
func (o *observer) walk(dir string, stamps map[string]stamp, depth int) {
	const maxDepth = 4
	if o.events != nil {
		_ = o.events.Add(dir) // it may be absent, or one too many for the system
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return isScratch(e.Name()) }) {
		file := filepath.Join(dir, entry.Name())
		switch info, err := os.Stat(file); {
		case err != nil:
		case !info.IsDir():
			stamps[file] = stamp{info.Size(), info.ModTime().UnixNano()}
		case depth < maxDepth:
			o.walk(file, stamps, depth+1)
		}
	}
}

func (o *observer) take() (files []string) {
	for _, file := range slices.Sorted(maps.Keys(o.pending)) {
		if relative, err := filepath.Rel(o.dir, file); err == nil {
			files = append(files, filepath.ToSlash(relative))
		}
	}
	clear(o.pending)
	return files
}

// isScratch reports whether a name is that of an editor's own file, or of another that grading ignores.
func isScratch(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "#") || strings.HasSuffix(name, "~") ||
		strings.HasSuffix(name, ".tmp")
}
