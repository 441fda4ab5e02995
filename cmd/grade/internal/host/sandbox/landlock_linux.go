package sandbox

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

// The versions of Landlock that added a right.
const (
	abiRefer    = 2
	abiTruncate = 3
)

const (
	readWrite = ll.AccessFSReadFile | ll.AccessFSWriteFile | ll.AccessFSTruncate
	ownFolder = readWrite | ll.AccessFSReadDir | ll.AccessFSMakeReg | ll.AccessFSMakeDir |
		ll.AccessFSRemoveFile | ll.AccessFSRemoveDir | ll.AccessFSRefer
)

// handledAccess is every right to files that this version can withhold. What
// later versions add (sockets, ioctl, signals) is withheld by seccomp on all.
func handledAccess(abi int) uint64 {
	access := uint64(ll.AccessFSMakeSym<<1 - 1)
	if abi >= abiRefer {
		access |= ll.AccessFSRefer
	}
	if abi >= abiTruncate {
		access |= ll.AccessFSTruncate
	}
	return access
}

// landlockRuleset makes the rules for a guest, which its gate enforces. The
// caller closes the file.
func landlockRuleset(abi int, spec Spec) (*os.File, error) {
	handled := handledAccess(abi)
	fd, err := ll.LandlockCreateRuleset(&ll.RulesetAttr{HandledAccessFS: handled}, 0)
	if err != nil {
		return nil, fmt.Errorf("making Landlock rules: %w", err)
	}
	rules := os.NewFile(uintptr(fd), "Landlock rules")

	err = allow(fd, spec.Dir, ownFolder&handled)
	if spec.Streams != "" {
		for _, name := range streamFiles {
			err = errors.Join(err, allow(fd, filepath.Join(spec.Streams, name), readWrite&handled))
		}
	}
	readable := timeZoneSources(spec.Env)
	if spec.Loopback {
		readable = append(readable, nameFiles...)
	}
	for _, path := range readable {
		_ = allow(fd, path, ll.AccessFSReadFile) // most are absent; a failure only allows less
	}

	if err != nil {
		return nil, errors.Join(err, rules.Close())
	}
	return rules, nil
}

// timeZoneSources are the places where package time looks.
func timeZoneSources(env []string) []string {
	sources := []string{"/usr/share/zoneinfo", "/usr/share/lib/zoneinfo", "/usr/lib/locale/TZ", "/etc/zoneinfo"}
	for _, variable := range slices.Backward(env) {
		if path, ok := strings.CutPrefix(variable, "ZONEINFO="); ok {
			return append(sources, path)
		}
	}
	return sources
}

// allow adds a rule that grants access to path and to all that is under it.
func allow(ruleset int, path string, access uint64) error {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return &os.PathError{Op: "open", Path: path, Err: err}
	}
	defer unix.Close(fd)

	rule := ll.PathBeneathAttr{AllowedAccess: access, ParentFd: fd}
	if err := ll.LandlockAddPathBeneathRule(ruleset, &rule, 0); err != nil {
		return &os.PathError{Op: "add a Landlock rule for", Path: path, Err: err}
	}
	return nil
}
