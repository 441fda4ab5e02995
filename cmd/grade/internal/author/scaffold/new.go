// Package scaffold writes the dull parts of an exercise for its teacher: a first
// version, the skeleton of a reference, and the expectations of steps.
package scaffold

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/casefile"
	"example.com/grade/cmd/grade/internal/course/skeleton"
	"example.com/grade/cmd/grade/internal/course/store"
	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// Request asks for the parts of an exercise that do not exist yet.
type Request struct {
	Dir  string // the course, which need not exist
	Name string
	Lang i18n.Lang // of what students will read
	// Program starts with a whole program rather than a function.
	Program bool
	// Rederive replaces the skeleton's Go files with ones derived from the reference.
	Rederive bool
}

// Made is what [New] did.
type Made struct {
	Files []course.File // named by their paths in the course
	// Unfinished means that the teacher has to write the first case.
	Unfinished bool
	// DroppedFields lists the reference's private fields that the derived skeleton lacks, as "Type.field".
	DroppedFields []string
	// Warnings are about the derived skeleton.
	Warnings []diag.Error
}

// A making is the work on one request. Nothing is written until all is known.
type making struct {
	Request
	Made
	grader              *grader.Grader
	fsys                fs.FS
	reference, skeleton []course.File
}

// New writes what the request asks for. But for Rederive, it replaces no file.
func New(ctx context.Context, g *grader.Grader, r Request) (*Made, error) {
	m := &making{Request: r, grader: g, fsys: os.DirFS(r.Dir)}
	existing, _ := store.Names(m.fsys) // there may be no course yet
	if err := CheckName(r.Name, existing); err != nil {
		return nil, err
	}
	if err := m.plan(ctx, slices.Contains(existing, r.Name)); err != nil {
		return nil, err
	}
	for _, f := range m.Files {
		if err := writeFile(filepath.Join(r.Dir, filepath.FromSlash(f.Name)), f.Data); err != nil {
			return nil, err
		}
	}
	return &m.Made, nil
}

func (m *making) plan(ctx context.Context, hasCases bool) (err error) {
	referenceDir, skeletonDir := path.Join("reference", m.Name), path.Join("exercises", m.Name)
	var skeletonErr error
	m.reference, err = store.GoFiles(m.fsys, referenceDir)
	m.skeleton, skeletonErr = store.GoFiles(m.fsys, skeletonDir)
	start := starter{task: m.Lang.T("Describe the task here.", "Beschrijf hier de opdracht.") + "\n"}
	switch err = errors.Join(err, skeletonErr); {
	case err != nil:
		return err
	case hasCases && m.skeleton != nil && !m.Rederive:
		return fmt.Errorf("the exercise %s exists already; to derive its skeleton from the reference again, add --skeleton", m.Name)
	case m.reference == nil && (hasCases || m.skeleton != nil || m.Rederive):
		return fmt.Errorf("there is no Go source in %s to start from: write the solution there first", referenceDir)
	case m.reference == nil:
		start = m.starter()
		m.add(referenceDir, m.reference...)
	}
	reference, err := typeCheck(ctx, m.grader.Toolchain(), referenceDir, m.reference)
	if err != nil {
		return err
	}
	if m.skeleton == nil || m.Rederive {
		if err := m.deriveSkeleton(ctx, reference, skeletonDir); err != nil {
			return err
		}
	}
	m.add(skeletonDir, course.File{Name: "README.md", Data: []byte("# " + title(m.Name) + "\n\n" + start.task)})
	if hasCases {
		return nil
	}
	cases := caseFile(title(m.Name), start.cases)
	if start.cases == "" {
		cases = m.firstCases(ctx, reference)
	}
	m.add("cases", course.File{Name: m.Name + ".yaml", Data: cases}, course.File{Name: schemaFile, Data: []byte(casefile.Schema)})
	return ctx.Err()
}

// starter gives the exercise a first reference, and returns what goes with it.
func (m *making) starter() starter {
	start, file := functionStarter(m.Lang, PackageName(m.Name)), PackageName(m.Name)+".go"
	if m.Program {
		start, file = programStarter(m.Lang), "main.go"
	}
	m.reference = []course.File{{Name: file, Data: []byte(start.reference)}}
	return start
}

// add plans to write those of the files that do not exist.
func (m *making) add(dir string, files ...course.File) {
	for _, f := range files {
		f.Name = path.Join(dir, f.Name)
		if _, err := fs.Lstat(m.fsys, f.Name); err != nil {
			m.Files = append(m.Files, f)
		}
	}
}

func (m *making) deriveSkeleton(ctx context.Context, reference *skeleton.Package, dir string) error {
	has := func(files []course.File, f course.File) bool {
		return slices.ContainsFunc(files, func(other course.File) bool { return other.Name == f.Name && bytes.Equal(other.Data, f.Data) })
	}
	protected := course.GivenFiles(m.skeleton, m.reference)
	var given []string
	for _, file := range protected {
		given = append(given, file.Text)
	}
	derived, err := skeleton.Derive(reference, given)
	if err != nil {
		return err
	}
	for _, f := range derived {
		if !has(m.skeleton, f) {
			m.Files = append(m.Files, course.File{Name: path.Join(dir, f.Name), Data: f.Data})
		}
	}
	for _, old := range m.skeleton {
		if !slices.ContainsFunc(derived, func(f course.File) bool { return f.Name == old.Name }) {
			derived = append(derived, old)
		}
	}
	if m.skeleton = derived; len(derived) == 0 {
		return fmt.Errorf("reference/%s exports nothing, so there is nothing to ask of students", m.Name)
	}
	checked, err := typeCheck(ctx, m.grader.Toolchain(), dir, derived)
	if err != nil {
		return fmt.Errorf("nothing was written, since the derived skeleton would not compile:\n%w", err)
	}
	m.DroppedFields = skeleton.DroppedFields(reference.Types, checked.Types)
	m.Warnings = skeleton.PrivateTypes(checked.Fset, checked.Types, course.GivenFiles(derived, m.reference))
	return nil
}
