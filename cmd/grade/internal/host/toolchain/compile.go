package toolchain

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"strings"

	"example.com/grade/cmd/grade/internal/host/cache"
)

// Package describes a package to [Toolchain.Compile]. The caller owns all the
// files that it names.
type Package struct {
	Target  Target
	Path    string            // the import path; "main" for a program's own
	Dir     string            // where Files are
	Files   []string          // relative to Dir
	TrimTo  string            // what Dir shows as in tracebacks; "" leaves bare names
	ShownAs map[string]string // other names for some Files to show as, without ";" or "=>"
	Imports map[string]string // import path to archive
	Out     string            // the archive to write, in a folder that exists
	Flags   []string          // more flags for the compiler
	Limits  Limits
	// Language is a result of [Toolchain.Language], or "" for the newest.
	Language string
	// ImportMap gives the key in Imports for each import that is written otherwise.
	ImportMap map[string]string
	// Bare is a subfolder of Dir whose files have bare names in tracebacks, or "".
	Bare string
	// Unwatched keeps the race detector of the target Race from seeing what this
	// package's own code reads and writes.
	Unwatched bool
}

// Program describes a program to [Toolchain.Link]. The caller owns all the files
// that it names.
type Program struct {
	Target  Target
	Main    string            // the archive of package main
	Imports map[string]string // import path to archive, for all that Main depends on
	Out     string            // the executable to write, in a folder that exists
	Limits  Limits
	// Language is that of the program's module, as in [Package]. It decides the defaults of GODEBUG.
	Language string
	Test     bool // testing.Testing reports true
}

// Compile runs the compiler on p within its limits, and writes the archive
// p.Out. The error is a [*Rejection] if the source is to blame. If a standard
// archive in p.Imports proves damaged, Compile rebuilds it and tries again.
func (t *Toolchain) Compile(ctx context.Context, p Package) error {
	dir, err := filepath.Abs(p.Dir)
	if err != nil {
		return err
	}

	// These two are the syntax of -trimpath, which has no quoting.
	trimTo := strings.NewReplacer(";", "_", "=>", "__").Replace(p.TrimTo)
	var rewrites []string
	for _, file := range p.Files {
		if shown, ok := p.ShownAs[file]; ok {
			rewrites = append(rewrites, filepath.Join(dir, file)+"=>"+trimmed(trimTo, shown))
		}
	}
	if p.Bare != "" {
		rewrites = append(rewrites, filepath.Join(dir, p.Bare)+"=>")
	}
	rewrites = append(rewrites, dir+"=>"+trimTo)
	args := []string{
		"-p", p.Path, "-lang", cmp.Or(p.Language, language(t.Version())), "-trimpath", strings.Join(rewrites, ";"),
		"-e", "-complete", "-pack", "-nolocalimports", "-dwarf=false",
	}
	if t.libraries[p.Target].platform.os == "darwin" {
		args = append(args, "-shared") // as the go command compiled the standard library
	}
	if p.Target == Race && !p.Unwatched {
		args = append(args, "-race")
	}
	args = append(args, p.Flags...)

	spellings := make(map[string]string, 3*len(p.Files))
	for _, file := range p.Files {
		arg := "./" + filepath.ToSlash(file) // so that it is no flag and no @file
		args = append(args, arg)
		// The compiler's later passes know a file by its trimmed name.
		spellings[arg] = file
		spellings[filepath.ToSlash(filepath.Join(dir, file))] = file
		spellings[trimmed(trimTo, cmp.Or(p.ShownAs[file], file))] = file
		spellings[strings.TrimPrefix(file, p.Bare+"/")] = file
	}

	return t.run(ctx, job{
		tool: "compile", target: p.Target, dir: dir, args: args, imports: p.Imports, importMap: p.ImportMap,
		out:    p.Out,
		limits: p.Limits.or(compileLimits),
		blame: func(output string) *Rejection {
			provided := func(path string) bool { return p.Imports[path] != "" || t.isStd(path) }
			return blameSource(output, spellings, provided)
		},
	})
}

func trimmed(trimTo, file string) string {
	if trimTo != "" {
		file = trimTo + "/" + file
	}
	return filepath.ToSlash(file)
}

// Link runs the linker on p within its limits, and writes the executable or
// module p.Out, without debug information. The error is a [*Rejection] if the
// source is to blame. Like Compile, it rebuilds a damaged standard archive.
func (t *Toolchain) Link(ctx context.Context, p Program) error {
	main, err := filepath.Abs(p.Main)
	if err != nil {
		return err
	}

	// The linker derives a Mach-O file's LC_UUID from the build ID, and macOS starts no
	// program without one. The same input must still give the same bytes.
	archive, err := os.ReadFile(main)
	if err != nil {
		return err
	}
	buildID := cache.NewKey(t.ID(), string(archive)).String()

	mode := "exe"
	if os := t.libraries[p.Target].platform.os; os == "darwin" || os == "windows" && p.Target != Race {
		mode = "pie" // the go command's choice there
	}
	args := []string{"-s", "-w", "-buildid", buildID, "-buildmode", mode, "-linkmode", "internal"}
	if p.Target == Race {
		args = append(args, raceLinkFlags()...)
	}
	if p.Test {
		args = append(args, "-X", "testing.testBinary=1")
	}
	if settings, err := t.defaultGODEBUG(ctx, p.Language); err != nil {
		return err
	} else if settings != "" {
		args = append(args, "-X", "runtime.godebugDefault="+settings)
	}

	return t.run(ctx, job{
		tool: "link", target: p.Target, imports: p.Imports, out: p.Out,
		args:   append(args, main),
		limits: p.Limits.or(linkLimits),
		blame:  blameProgram,
	})
}
