package toolchain

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// slowBuild is the number of packages to compile from which a user is told.
const slowBuild = 5

var errDamaged = errors.New("the archives in the build cache are damaged")

// build has the go command compile roots: in the user's build cache, where
// most is there already, or else in one inside the grader's cache.
func (l *library) build(ctx context.Context, roots []string) (archives map[string]*archive, err error) {
	dirs := []string{ownBuildCache(l.tools.cache)}
	if dir := l.usersBuildCache(ctx); filepath.IsAbs(dir) {
		dirs = []string{dir, dirs[0]}
	}
	for _, dir := range dirs {
		archives, err = l.buildIn(ctx, dir, roots)
		if errors.Is(err, errDamaged) { // they have been removed now
			archives, err = l.buildIn(ctx, dir, roots)
		}
		if err == nil || ctx.Err() != nil {
			return archives, err
		}
	}
	if l.modules != nil {
		return nil, i18n.Errorf(
			"cannot compile the modules of the course: %v",
			"kan de modules van de cursus niet compileren: %v", err)
	}
	return nil, i18n.Errorf(
		"cannot compile Go's standard library: %v",
		"kan de standaardbibliotheek van Go niet compileren: %v", err)
}

func ownBuildCache(c *cache.Cache) string { return filepath.Join(c.Dir(), cache.GoBuildFolder) }

// usersBuildCache returns "" or "off" if there is none.
func (l *library) usersBuildCache(ctx context.Context) string {
	if dir := os.Getenv("GOCACHE"); dir != "" {
		return dir
	}
	// It may be set by go env -w, in a file whose other settings may be broken.
	for _, settings := range []string{os.Getenv("GOENV"), "off"} {
		run := l.tools.install.goRun(l.platform)
		run.env = append(run.env, "GOENV="+settings)
		if out, err := run.output(ctx, "env", "GOCACHE"); err == nil {
			return strings.TrimSpace(string(out))
		}
	}
	return ""
}

// buildIn has the go command compile roots and their dependencies in buildCache.
// The error is errDamaged if an archive that it names is not whole.
func (l *library) buildIn(ctx context.Context, buildCache string, roots []string) (map[string]*archive, error) {
	scratch, err := l.tools.cache.TempDir()
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)

	run := l.tools.install.goRun(l.platform)
	run.env = append(run.env, "GOCACHE="+buildCache, "GOTMPDIR="+scratch)
	if l.tools.interactive {
		if err := l.tools.addReadHook(&run, scratch); err != nil {
			return nil, err
		}
	}
	compiled := 0
	run.onLine = func() { // -v names each package that is not in the build cache
		if compiled++; compiled == slowBuild {
			l.tools.preparing()
		}
	}
	var out []byte
	list := func(run goRun) (err error) {
		out, err = run.output(ctx, append([]string{"list", "-v", "-export", "-deps", "-f", archiveFormat}, roots...)...)
		return err
	}
	if l.modules != nil {
		err = l.modules.inScratch(ctx, run, list)
	} else {
		err = list(run)
	}
	if err != nil {
		return nil, err
	}

	archives := parseArchives(out)
	l.carryFingerprints(archives)
	for _, a := range archives {
		if !a.verify() {
			err = errDamaged
		}
	}
	return archives, err
}

// carryFingerprints spares reading the archives that were known already.
func (l *library) carryFingerprints(archives map[string]*archive) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for path, a := range archives {
		if known := l.archives[path]; known != nil && known.file == a.file {
			a.verified = known.verified
		}
	}
}
