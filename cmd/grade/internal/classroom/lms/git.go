package lms

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/grade/cmd/grade/internal/engine/submission"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// repository reads a student's commits. Git never sees the student's .git
// folder, whose configuration and hooks can name programs to run: it works in an
// empty repository that borrows only the objects.
type repository struct {
	objects, scratch string
	head             string // "" before the first commit
	shallow          bool
}

type commit struct {
	hash       string // "" if there was none yet
	root       *node  // its files, if they were asked for
	time       time.Time
	superseded bool
}

var objectName = lazyregexp.New(`^(?:[0-9a-f]{40}|[0-9a-f]{64})$`)

func openRepository(gitDir string) (*repository, error) {
	if _, err := exec.LookPath("git"); err != nil {
		return nil, errors.New("finding the last commit before the deadline needs git: install it, or leave out --deadline")
	}
	root, err := os.OpenRoot(gitDir)
	if err != nil {
		return nil, err
	}
	defer func() { _ = root.Close() }() // only read
	dir := root.FS()
	if _, err := fs.Stat(dir, "objects"); err != nil {
		return nil, err
	}
	if _, err := fs.Stat(dir, "objects/info/alternates"); !errors.Is(err, fs.ErrNotExist) {
		return nil, errors.New("it borrows objects from another repository: clone it without --shared or --reference")
	}
	r := &repository{objects: filepath.Join(gitDir, "objects")}
	if r.head, err = resolveHead(dir); err != nil {
		return nil, err
	}
	if r.scratch, err = os.MkdirTemp("", "grade-git-"); err != nil {
		return nil, err
	}
	if err := r.furnish(dir); err != nil {
		r.close()
		return nil, err
	}
	return r, nil
}

// readRegular reads nothing that could block, and gives "" for what is absent.
func readRegular(dir fs.FS, name string) (string, error) {
	info, err := fs.Stat(dir, name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", nil
	case err != nil:
		return "", err
	case !info.Mode().IsRegular() || info.Size() > submission.MaxSource:
		return "", fmt.Errorf("%s is not what git writes", name)
	}
	data, err := fs.ReadFile(dir, name)
	return strings.TrimSpace(string(data)), err
}

func resolveHead(dir fs.FS) (string, error) {
	head, err := readRegular(dir, "HEAD")
	ref, symbolic := strings.CutPrefix(head, "ref: ")
	if ref == "refs/heads/.invalid" {
		return "", errors.New("it keeps its branches in a reftable: clone it with --ref-format=files")
	}
	if symbolic {
		if head, err = readRegular(dir, ref); head == "" && err == nil {
			if head, err = packedRef(dir, ref); head == "" {
				return "", err
			}
		}
	}
	if err == nil && !objectName().MatchString(head) {
		err = errors.New("HEAD names no commit")
	}
	return head, err
}

func packedRef(dir fs.FS, ref string) (string, error) {
	packed, err := readRegular(dir, "packed-refs")
	for line := range strings.Lines(packed) {
		if hash, name, _ := strings.Cut(strings.TrimSpace(line), " "); name == ref {
			return hash, nil
		}
	}
	return "", err
}

func (r *repository) furnish(dir fs.FS) error {
	const sha256Digits = 64
	files := map[string]string{"HEAD": "ref: refs/heads/none"}
	if len(r.head) == sha256Digits {
		files["config"] = "[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = sha256"
	}
	shallow, err := readRegular(dir, "shallow")
	if r.shallow = shallow != ""; r.shallow {
		files["shallow"] = shallow
	}
	errs := []error{err, os.Mkdir(filepath.Join(r.scratch, "refs"), 0o700)}
	for name, text := range files {
		errs = append(errs, os.WriteFile(filepath.Join(r.scratch, name), []byte(text+"\n"), 0o600))
	}
	return errors.Join(errs...)
}

func (r *repository) close() { _ = os.RemoveAll(r.scratch) } // a few bytes in the temporary folder

// git returns at most limit+1 bytes of a command's output.
func (r *repository) git(ctx context.Context, limit int64, args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Env = append(slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "GIT_") }),
		"GIT_DIR="+r.scratch, "GIT_OBJECT_DIRECTORY="+r.objects, "GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL="+os.DevNull)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	out, readErr := io.ReadAll(io.LimitReader(stdout, limit+1))
	cut := int64(len(out)) > limit
	if cut {
		cancel()
	}
	if err := errors.Join(readErr, cmd.Wait()); err != nil && !cut {
		return nil, fmt.Errorf("git %s: %w: %s", args[0], err, bytes.TrimSpace(stderr.Bytes()))
	}
	return out, nil
}

// commitAt follows the first parents of tip back to asOf, which is zero for no limit.
func (r *repository) commitAt(ctx context.Context, tip string, asOf time.Time) (c commit, err error) {
	if tip == "" {
		return c, nil
	}
	log, err := r.git(ctx, submission.MaxSource, "rev-list", "--first-parent", "--timestamp", tip, "--")
	for line := range strings.Lines(string(log)) {
		digits, hash, _ := strings.Cut(strings.TrimSpace(line), " ")
		seconds, _ := strconv.ParseInt(digits, 10, 64) // out of range gives the largest
		if asOf.IsZero() || seconds <= asOf.Unix() {
			c.hash, c.time = hash, time.Unix(seconds, 0)
			break
		}
		c.superseded = true
	}
	return c, err
}

// lastCommit returns the checked-out branch as it was at asOf, with its files.
func (r *repository) lastCommit(ctx context.Context, asOf time.Time) (commit, error) {
	c, err := r.commitAt(ctx, r.head, asOf)
	if c.hash != "" {
		c.root, err = r.tree(ctx, c.hash, nil)
	}
	return c, err
}

// history returns the names of all objects that the checked-out branch had up to asOf.
func (r *repository) history(ctx context.Context, asOf time.Time) (map[string]bool, error) {
	objects := map[string]bool{}
	c, err := r.commitAt(ctx, r.head, asOf)
	if c.hash == "" {
		return objects, err
	}
	listing, err := r.git(ctx, submission.MaxSource, "rev-list", "--objects", c.hash, "--")
	for line := range strings.Lines(string(listing)) {
		hash, _, _ := strings.Cut(strings.TrimSpace(line), " ")
		objects[hash] = true
	}
	return objects, err
}

// news returns the files that the branch at tip had at asOf, less the known objects.
func (r *repository) news(ctx context.Context, tip string, asOf time.Time, known map[string]bool) (*node, error) {
	c, err := r.commitAt(ctx, tip, asOf)
	if c.hash == "" || known[c.hash] {
		return newTree("").finish(), err
	}
	return r.tree(ctx, c.hash, known)
}

// tree returns the files of a commit. Of those in without, it has only the folders.
func (r *repository) tree(ctx context.Context, hash string, without map[string]bool) (*node, error) {
	const symlinkMode = "120000"
	listing, err := r.git(ctx, submission.MaxSource, "ls-tree", "-r", "-z", "--full-tree", hash)
	t := newTree("")
	for entry := range strings.SplitSeq(string(listing), "\x00") {
		about, name, _ := strings.Cut(entry, "\t")
		switch fields := strings.Fields(about); {
		case len(fields) != 3: // mode, type, object
		case without[fields[2]]:
			t.add(path.Dir(name), folderNode, nil)
		case fields[0] == symlinkMode || fields[1] != "blob":
			t.add(name, linkNode, nil)
		default:
			t.add(name, fileNode, func() (io.ReadCloser, error) {
				data, err := r.git(ctx, maxArchive, "cat-file", "blob", fields[2])
				return io.NopCloser(bytes.NewReader(data)), err
			})
		}
	}
	return t.finish(), err
}
