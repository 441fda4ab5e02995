package grader

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/compile"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/judge"
	"example.com/grade/cmd/grade/internal/engine/rules"
	"example.com/grade/cmd/grade/internal/host/toolchain"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// judgeVet returns nil if go vet finds nothing in the student's source. It reads that as
// it was written, so nothing is repaired: only given files that were left out are added.
func (g *grading) judgeVet(ctx context.Context) (*judge.Verdict, error) {
	spec, s := g.exercise.Spec, g.program.Submission()
	skeleton := spec.SkeletonSubmission().Source()
	if !g.started() {
		return notStarted(), nil
	}

	v, err := g.exercise.newVetting(s, rules.LeftOut(s.Source(), skeleton))
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(v.dir)
	for _, file := range s.Source() {
		err := v.vet(ctx, file.Folder())
		if rejection, ok := errors.AsType[*toolchain.Rejection](err); ok {
			return &judge.Verdict{Status: result.CompileError, Failure: result.Failure{Message: i18n.T(
				"go vet needs code that compiles: %s", "go vet vraagt code die compileert: %s",
				v.describe(rejection))}}, nil
		} else if err != nil {
			return nil, err
		}
	}

	own := slices.DeleteFunc(v.found, func(m toolchain.Message) bool {
		i := v.indexOf(m)
		return i >= len(s.Source()) || i >= 0 && spec.Protected.Has(v.files[i].Name)
	})
	if len(own) == 0 {
		return nil, nil
	}
	failure := result.Failure{Message: i18n.T("go vet reports: %s", "go vet meldt: %s", judge.Clip(own[0].Text))}
	if i := v.indexOf(own[0]); i >= 0 {
		failure.Trace = []result.Location{locate(s.Dir, v.files[i], own[0].Pos)}
	}
	if len(own) > 1 {
		failure.Help = i18n.T("It reports %d things in all. Run go vet to see them.",
			"Het meldt in totaal %d dingen. Voer go vet uit om ze te zien.", len(own))
	}
	return &judge.Verdict{Status: result.RuleBroken, Failure: failure}, nil
}

// A vetting takes the packages of one submission through the compiler and vet.
type vetting struct {
	tools    *toolchain.Toolchain
	compiler *compile.Compiler // provides the packages from outside the submission
	language string
	dir      string        // where files are written, each under its index
	files    []course.File // named by their path from the submission's folder
	folderOf func(importPath string) (folder string, own bool)

	begun               map[string]bool   // by folder
	archives, importMap map[string]string // as in a toolchain.Package
	found               []toolchain.Message
}

// newVetting returns a vetting of s with some given files. The caller removes its dir.
func (e *Exercise) newVetting(s course.Submission, given []course.File) (v *vetting, err error) {
	g, module := e.Grader, &e.Spec.Module
	v = &vetting{
		tools: g.tools, files: slices.Concat(s.Source(), given),
		folderOf: func(importPath string) (string, bool) { return module.FolderOf(importPath, s) },
		begun:    map[string]bool{}, archives: map[string]string{}, importMap: map[string]string{},
	}
	if e.Spec.HasTests() {
		v.language = g.tools.Language(module.GoVersionFor(s))
	}

	// Whatever the sandbox, vet reads the code as it is for this machine.
	host := compile.NewGuest(g.tools, g.cache, toolchain.Host, g.config.OnFallback)
	if v.compiler, err = compile.New(host, e.Spec, e.prepared.Plan); err == nil {
		v.dir, err = g.cache.TempDir()
	}
	return v, err
}

// vet adds to v.found what is wrong with the package in folder, and with those of the
// submission that it imports.
func (v *vetting) vet(ctx context.Context, folder string) error {
	if v.begun[folder] {
		return nil // in a cycle, the compiler misses the archive
	}
	v.begun[folder] = true

	p := toolchain.Package{
		Path: vetPath(folder), Dir: v.dir, Imports: v.archives, ImportMap: v.importMap, Language: v.language,
	}
	for i, file := range v.files {
		if file.Folder() != folder {
			continue
		}
		p.Files = append(p.Files, diskName(i))
		if err := os.WriteFile(filepath.Join(v.dir, diskName(i)), file.Data, 0o600); err != nil {
			return err
		}
	}
	if len(p.Files) == 0 {
		return nil
	}
	if err := v.provide(ctx, gosrc.Imports(course.InFolder(v.files, folder))); err != nil {
		return err
	}

	p.Out = filepath.Join(v.dir, p.Files[0]+".a")
	if err := v.tools.Compile(ctx, p); err != nil {
		return err
	}
	found, err := v.tools.Vet(ctx, p)
	v.found, v.archives[p.Path] = append(v.found, found...), p.Out
	return err
}

// provide adds the archives of imports to v.archives.
func (v *vetting) provide(ctx context.Context, imports []string) error {
	outside, err := v.compiler.Dependencies(ctx, imports)
	if err != nil {
		return err
	}
	maps.Copy(v.archives, outside)

	for _, imported := range imports {
		if folder, own := v.folderOf(imported); own && outside[imported] == "" {
			v.importMap[imported] = vetPath(folder)
			if err := v.vet(ctx, folder); err != nil {
				return err
			}
		}
	}
	return nil
}

// vetPath returns the path under which a folder is compiled, which no other package has.
func vetPath(folder string) string { return strings.TrimSuffix("submission.invalid/"+folder, "/") }

// diskName keeps a student's file names away from the file system and the tools.
func diskName(index int) string { return fmt.Sprint(index, ".go") }

// indexOf returns the index in v.files of the file that m is about, or -1.
func (v *vetting) indexOf(m toolchain.Message) int {
	for i := range v.files {
		if m.Pos.File == diskName(i) {
			return i
		}
	}
	return -1
}

// describe returns the first complaint of a tool, with the student's name for the file.
func (v *vetting) describe(r *toolchain.Rejection) string {
	if len(r.Messages) == 0 {
		return r.Error()
	}
	m := r.Messages[0]
	if i := v.indexOf(m); i >= 0 {
		m.Pos.File = v.files[i].Name
		return judge.Clip(m.Pos.String() + ": " + m.Text)
	}
	return judge.Clip(m.Text)
}
