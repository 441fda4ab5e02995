package archive

import (
	"archive/tar"
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"example.com/grade/cmd/grade/internal/text/i18n"
)

// A 7z or rar archive is read in a process of its own, which turns it into a tar. Its
// header says how much memory to reserve, and Go cannot recover from asking for too
// much: a file of forty bytes would end the grading of a whole class.

const (
	// asConverter is the variable that makes this executable that process.
	asConverter = "GRADE_INTERNAL_UNPACK"

	converterMemory = 768 << 20
	converterTime   = 2 * time.Minute

	// The converter's exit statuses. That of a crash is 2.
	exitDamaged = 3 // standard error has the cause
	exitLocked  = 4
	exitMemory  = 2
)

// The converter starts here rather than in main, so that it is in every executable that
// can ask for it.
func init() {
	if os.Getenv(asConverter) != "" {
		os.Exit(runConverter())
	}
}

// readApart lists a 7z or rar archive.
func (r *Reader) readApart(ctx context.Context, data []byte) ([]Entry, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrMachine, err)
	}
	ctx, cancel := context.WithTimeout(ctx, converterTime)
	defer cancel()

	var complaint strings.Builder
	cmd := exec.CommandContext(ctx, self)
	cmd.Env, cmd.Stdin, cmd.Stderr = append(os.Environ(), asConverter+"=1"), bytes.NewReader(data), &complaint
	output, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrMachine, err)
	}

	entries, err := r.readTar(output)
	if errors.Is(err, ErrTooLarge) || errors.Is(err, ErrTooMany) {
		cancel()
		_ = cmd.Wait() // it was killed
		return nil, err
	}
	switch waitErr := cmd.Wait(); {
	case waitErr == nil:
		return entries, err
	case cmd.ProcessState.ExitCode() == exitLocked:
		return nil, errLocked()
	case cmd.ProcessState.ExitCode() == exitDamaged:
		return nil, errDamaged(errors.New(complaint.String()))
	case cmd.ProcessState.ExitCode() == exitMemory, ctx.Err() != nil:
		return nil, i18n.Errorf(
			"it is damaged, or takes too much memory or time to unpack",
			"het is beschadigd, of uitpakken kost te veel geheugen of tijd")
	default:
		return nil, fmt.Errorf("%w: %w", ErrMachine, waitErr)
	}
}

// runConverter copies the archive on standard input to standard output as a tar, and
// returns the exit status.
func runConverter() int {
	go exitPast(converterMemory)
	data, err := io.ReadAll(os.Stdin)
	if err != nil {
		return 1
	}

	convert := convert7z
	if bytes.HasPrefix(data, []byte(magicRar)) {
		convert = convertRar
	}
	output := bufio.NewWriter(os.Stdout)
	switch err := convert(data, tar.NewWriter(output)); {
	case needsPassword(err):
		return exitLocked
	case err != nil:
		fmt.Fprint(os.Stderr, err)
		return exitDamaged
	case output.Flush() != nil:
		return 1
	}
	return 0
}

// exitPast ends the process once its heap is past limit bytes.
func exitPast(limit uint64) {
	var memory runtime.MemStats
	for range time.Tick(10 * time.Millisecond) {
		if runtime.ReadMemStats(&memory); memory.HeapAlloc > limit {
			os.Exit(exitMemory)
		}
	}
}
