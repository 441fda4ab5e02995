package toolchain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"time"

	"example.com/grade/cmd/grade/internal/host/sandbox"
)

// Limits bound one run of a tool. Sizes are in bytes. A zero field means the
// default, which is hundreds of times what an exercise needs in time.
type Limits struct {
	CPU              time.Duration
	Memory, FileSize int64
}

var (
	compileLimits = Limits{CPU: 10 * time.Second, Memory: 512 << 20, FileSize: 64 << 20}
	linkLimits    = Limits{CPU: 30 * time.Second, Memory: 1 << 30, FileSize: 256 << 20}
)

// CompileLimits returns the default limits of the compiler.
func CompileLimits() Limits { return compileLimits }

func (l Limits) or(d Limits) Limits {
	return Limits{
		CPU:      cmp.Or(l.CPU, d.CPU),
		Memory:   cmp.Or(l.Memory, d.Memory),
		FileSize: cmp.Or(l.FileSize, d.FileSize),
	}
}

// job is one run of the compiler or the linker.
type job struct {
	tool      string
	target    Target
	dir       string
	args      []string
	imports   map[string]string
	importMap map[string]string
	out       string
	limits    Limits
	// blame reads the output of a tool that gave up; nil if not about the source.
	blame func(output string) *Rejection
}

// run runs j. A failure stands only if the standard archives prove whole;
// else they are rebuilt, and j is run once more.
func (t *Toolchain) run(ctx context.Context, j job) error {
	const attempts = 2
	var err error
	for range attempts {
		if err = t.runOnce(ctx, j); err == nil {
			return nil
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}

		rejection, rejected := errors.AsType[*Rejection](err)
		ordinary := rejected && rejection.Limit == NoLimit && j.tool == "compile"
		repaired, repairErr := t.libraries[j.target].repair(ctx, j.imports, !ordinary)
		switch {
		case repairErr != nil:
			return repairErr
		case repaired != nil:
			j.imports = repaired
		case rejected:
			return err
		}
		// A failure without a cause is tried again too: another goroutine or
		// grader may have rebuilt what was missing.
	}

	if _, rejected := errors.AsType[*Rejection](err); rejected {
		return fmt.Errorf("%s: %w", j.tool, errDamaged)
	}
	return err
}

// runOnce starts the tool, and turns its failure into a [*Rejection] if the
// source is to blame.
func (t *Toolchain) runOnce(ctx context.Context, j job) error {
	out, err := filepath.Abs(j.out)
	if err != nil {
		return err
	}
	config := out + ".importcfg"
	defer os.Remove(config)
	if err := writeImportConfig(config, j.imports, j.importMap); err != nil {
		return fmt.Errorf("%s: %w", j.tool, err)
	}
	alone := t.running.Add(1) == 1
	defer t.running.Add(-1)

	var output capture
	cmd := exec.Command(t.install.tool(j.tool), append([]string{"-importcfg", config, "-o", out}, j.args...)...)
	cmd.Dir, cmd.Env = j.dir, t.toolEnv(j, alone)
	cmd.Stdout, cmd.Stderr = &output, &output
	limits := sandbox.Limits{CPU: j.limits.CPU, Memory: j.limits.Memory, FileSize: j.limits.FileSize}
	overrun, err := sandbox.RunTool(ctx, cmd, limits)
	if err == nil {
		return nil
	}

	_ = os.Remove(out) // half of it may be there
	if limit := limitOf(overrun); limit != NoLimit {
		return &Rejection{Limit: limit, Output: output.String()}
	}
	// The tools give up with status 1 or 2. The output of one that was killed proves nothing.
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && (exit.ExitCode() == 1 || exit.ExitCode() == 2) {
		if rejection := j.blame(output.String()); rejection != nil {
			return rejection
		}
	}
	return failure(j.tool, err, firstLines(output.String()))
}

func writeImportConfig(path string, imports, importMap map[string]string) error {
	text := make([]byte, 0, 160*len(imports))
	for written, pkg := range importMap {
		text = fmt.Appendf(text, "importmap %s=%s\n", written, pkg)
	}
	for pkg, file := range imports {
		file, err := filepath.Abs(file)
		if err != nil {
			return err
		}
		text = fmt.Appendf(text, "packagefile %s=%s\n", pkg, file)
	}
	return os.WriteFile(path, text, 0o600)
}

// toolEnv is all that a tool sees of the environment. Without a home folder it
// keeps no telemetry, and it collects garbage only when memory gets short.
// Threads finish sooner but cost more in all, so only a lone tool gets them.
func (t *Toolchain) toolEnv(j job, alone bool) []string {
	threads := 1
	if alone {
		threads = min(runtime.GOMAXPROCS(0), 4)
	}
	return append(t.install.env(t.libraries[j.target].platform),
		"PWD="+j.dir, // or a link in it would be resolved, and -trimpath miss
		"GOGC=off",
		"GOMEMLIMIT="+strconv.FormatInt(j.limits.Memory/2, 10),
		"GOMAXPROCS="+strconv.Itoa(threads))
}
