package toolchain

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/format"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/host/sandbox"
)

// Format returns source as this Go's gofmt writes it. The error is a [*Rejection] if
// the source is to blame.
func (t *Toolchain) Format(ctx context.Context, source []byte) ([]byte, error) {
	gofmt := filepath.Join(t.install.Root, "bin", executable("gofmt"))
	if _, err := os.Stat(gofmt); errors.Is(err, fs.ErrNotExist) { // some images leave it out
		formatted, err := format.Source(source)
		if err != nil {
			return nil, &Rejection{Messages: []Message{{Text: err.Error()}}}
		}
		return formatted, nil
	}

	cmd := exec.Command(gofmt)
	cmd.Stdin = bytes.NewReader(source)
	formatted, err := t.analyse(ctx, cmd, compileLimits)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 2 {
		return nil, &Rejection{Messages: []Message{{Text: err.Error()}}}
	}
	return formatted, err
}

// Vet returns what this Go's vet finds in p, in the order of the source. p must have
// been compiled, for the target [Host]. Vet also writes a file beside p.Out, which
// tells it about p when it later reads a package that imports p.
//
// It starts the analyser directly, which only reads: no go.mod is consulted, and
// nothing is downloaded or run. The error is a [*Rejection] if p passes a limit.
func (t *Toolchain) Vet(ctx context.Context, p Package) ([]Message, error) {
	unit := t.newVetUnit(p.Path, p.Imports, p.Out+factsSuffix)
	unit.GoVersion = cmp.Or(p.Language, unit.GoVersion)
	maps.Copy(unit.ImportMap, p.ImportMap)
	spellings := map[string]string{}
	for _, file := range p.Files {
		path, err := filepath.Abs(filepath.Join(p.Dir, file))
		if err != nil {
			return nil, err
		}
		unit.GoFiles, spellings[filepath.ToSlash(path)] = append(unit.GoFiles, path), file
	}

	std, err := t.listSource(ctx)
	if err != nil {
		return nil, err
	}
	standard := standardFacts{tools: t, listed: std, archives: p.Imports, files: map[string]string{}}
	for path, archive := range p.Imports {
		if _, err := os.Stat(archive + factsSuffix); err == nil {
			unit.PackageVetx[path] = archive + factsSuffix
		} else if t.isStd(path) {
			if unit.PackageVetx[path], err = standard.of(ctx, path); err != nil {
				return nil, fmt.Errorf("vetting package %s: %v", path, err) //nolint:errorlint // no verdict on p
			}
		}
	}

	out, err := t.runVet(ctx, unit, p.Limits.or(compileLimits))
	if err != nil {
		return nil, err
	}
	return vetFindings(out, spellings)
}

// factsSuffix is added to the name of a package's archive for the file of its facts.
const factsSuffix = ".vetx"

// A vetUnit describes one package to vet, as the go command does. The fields are those
// of Config in golang.org/x/tools/go/analysis/unitchecker.
type vetUnit struct {
	ID, Compiler, ImportPath, GoVersion string
	GoFiles                             []string
	ImportMap, PackageFile, PackageVetx map[string]string
	Standard                            map[string]bool
	VetxOnly                            bool
	VetxOutput                          string
}

func (t *Toolchain) newVetUnit(path string, archives map[string]string, facts string) *vetUnit {
	unit := &vetUnit{
		ID: path, Compiler: "gc", ImportPath: path, GoVersion: language(t.Version()),
		ImportMap: map[string]string{"unsafe": "unsafe"}, PackageFile: archives,
		PackageVetx: map[string]string{}, Standard: map[string]bool{}, VetxOutput: facts,
	}
	for imported := range archives {
		unit.ImportMap[imported], unit.Standard[imported] = imported, t.isStd(imported)
	}
	return unit
}

func (t *Toolchain) runVet(ctx context.Context, unit *vetUnit, limits Limits) ([]byte, error) {
	text, err := json.Marshal(unit)
	if err != nil {
		return nil, err
	}
	config := unit.VetxOutput + ".cfg"
	defer os.Remove(config)
	if err := os.WriteFile(config, text, 0o600); err != nil {
		return nil, err
	}
	return t.analyse(ctx, exec.Command(t.install.tool("vet"), "-json", config), limits)
}

// analyse runs a tool that reads source, and returns its standard output.
func (t *Toolchain) analyse(ctx context.Context, cmd *exec.Cmd, limits Limits) ([]byte, error) {
	var stdout bytes.Buffer
	var stderr capture
	cmd.Env, cmd.Stdout, cmd.Stderr = t.install.env(platforms[Host]), &stdout, &stderr
	overrun, err := sandbox.RunTool(ctx, cmd, sandbox.Limits{CPU: limits.CPU, Memory: limits.Memory})
	if limit := limitOf(overrun); limit != NoLimit {
		return nil, &Rejection{Limit: limit, Output: stderr.String()}
	}
	if err != nil {
		return nil, failure(filepath.Base(cmd.Path), err, firstLines(stderr.String()))
	}
	return stdout.Bytes(), nil
}

// vetFindings reads vet's JSON, which lists findings by package and by analyser.
func vetFindings(out []byte, spellings map[string]string) (found []Message, err error) {
	var packages map[string]map[string][]struct{ Posn, Message string }
	if err := json.Unmarshal(out, &packages); err != nil {
		// An analyser that has failed gives an object in the place of its list.
		return nil, failure("vet", err, firstLines(string(out)))
	}
	for _, analysers := range packages {
		for _, finding := range slices.Concat(slices.Collect(maps.Values(analysers))...) {
			m, _ := parseMessage(finding.Posn+": "+finding.Message, spellings)
			found = append(found, m)
		}
	}
	slices.SortFunc(found, func(a, b Message) int {
		return cmp.Or(cmp.Compare(a.Pos.File, b.Pos.File), a.Pos.Line-b.Pos.Line, a.Pos.Col-b.Pos.Col,
			cmp.Compare(a.Text, b.Text))
	})
	return found, nil
}

// standardFacts finds what vet knows about standard packages, such as that log.Fatal
// does not return. Without that, it would report what `go vet` does not.
type standardFacts struct {
	tools    *Toolchain
	listed   map[string]sourcePackage
	archives map[string]string // of the packages that are asked about, and all that they import
	files    map[string]string // what has been found, by import path
}

// of returns the file with the facts of a package, which the cache owns.
func (s standardFacts) of(ctx context.Context, path string) (file string, err error) {
	if file, ok := s.files[path]; ok {
		return file, nil
	}
	file, err = s.tools.cache.File(cache.NewKey("facts 1", s.tools.ID(), path), func(out string) error {
		p, unit := s.listed[path], s.tools.newVetUnit(path, s.archives, out)
		unit.VetxOnly = true
		maps.Copy(unit.ImportMap, p.ImportMap)
		for _, name := range p.GoFiles {
			unit.GoFiles = append(unit.GoFiles, filepath.Join(p.Dir, name))
		}
		for _, imported := range p.Imports {
			if imported == "unsafe" {
				continue
			}
			if unit.PackageVetx[imported], err = s.of(ctx, imported); err != nil {
				return err
			}
		}
		_, err := s.tools.runVet(ctx, unit, Limits{})
		return err
	})
	s.files[path] = file
	return file, err
}
