package casefile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"unicode"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// parser reads nodes into the model. It notes a mistake and reads on with a
// zero value, so that a teacher sees several at once.
type parser struct {
	fsys      fs.FS             // the course; may be nil
	noProgram bool              // the skeleton is known not to be a whole program
	files     map[string][]byte // what the case file names, by path in the course
	namesOnly bool              // note those files, but leave them unread
	filesSize int               // their size, counted for every use

	values, letters int  // read so far: in every document, and in every alphabet
	overrun         bool // a limit on nesting or expansion was passed, so nothing more is read

	stepAt map[diag.Pos]*node // where each step is written; only kept for an editor

	errs   []*diag.Error
	faulty map[diag.Pos]bool // one mistake a place: a second follows from the first
}

func newParser(fsys fs.FS) *parser {
	return &parser{fsys: fsys, files: map[string][]byte{}, faulty: map[diag.Pos]bool{}}
}

func (p *parser) errorf(pos diag.Pos, format string, args ...any) {
	if !p.faulty[pos] {
		p.faulty[pos] = true
		p.errs = append(p.errs, &diag.Error{Pos: pos, Cause: strings.Map(harmless, fmt.Sprintf(format, args...))})
	}
}

// harmless keeps a teacher's text from breaking a message's line or steering a terminal.
func harmless(c rune) rune {
	if unicode.IsControl(c) {
		return ' '
	}
	return c
}

// err joins the mistakes, in the order of the file.
func (p *parser) err() error {
	slices.SortStableFunc(p.errs, func(a, b *diag.Error) int {
		return cmp.Or(cmp.Compare(a.Pos.File, b.Pos.File), cmp.Compare(a.Pos.Line, b.Pos.Line), cmp.Compare(a.Pos.Col, b.Pos.Col))
	})
	var errs []error
	for i, err := range p.errs {
		if i == maxMistakesShown && len(p.errs) > i+1 {
			errs = append(errs, diag.Errorf(err.Pos, "and %d more mistakes from here on", len(p.errs)-i))
			break
		}
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}

// read fills in ex, which has its name and path, and returns the file's root.
func (p *parser) read(text string, ex *course.Exercise) *node {
	ex.Title, ex.Limits = ex.Name, course.DefaultLimits
	start := diag.Pos{File: ex.Path, Line: 1, Col: 1}
	root := p.document(text, start)
	if root != nil {
		p.exercise(root, ex)
	} else if len(p.errs) == 0 {
		p.errorf(start, noCases)
	}
	return root
}

const noCases = "no cases: list at least one under `cases:`"

func (p *parser) exercise(root *node, ex *course.Exercise) {
	m := p.mapping(root, fileLevel)
	if f, ok := m.get("title"); ok {
		ex.Title = cmp.Or(p.label(f), ex.Name)
	}
	if f, ok := m.filled("limits"); ok {
		ex.Limits = p.limits(f)
	}
	if f, ok := m.filled("imports"); ok {
		ex.Imports = p.imports(f)
	}
	if f, ok := m.filled("helpers"); ok {
		ex.Helpers = p.code(f)
	}
	if f, ok := m.filled("checkers"); ok {
		ex.Checkers = p.code(f)
	}
	if f, ok := m.get("withheld"); ok {
		ex.Withheld = p.number(f, maxPoints*maxValues)
	}
	if f, ok := m.filled("equivalent"); ok {
		for _, item := range p.list(f) {
			ex.Equivalent = append(ex.Equivalent, p.equivalent(item.value))
		}
	}
	f, ok := m.filled("cases")
	switch {
	case ok && (!f.value.isList() || len(f.value.items) > 0):
		ex.Cases = p.cases(f)
	case m.has("cases"):
		p.errorf(f.key.pos, noCases)
	case m.sound:
		p.errorf(root.pos, noCases)
	}
}

func (p *parser) imports(f field) course.Imports {
	imports := course.Imports{Places: map[string]diag.Pos{}}
	m := p.mapping(f.value, importsLevel)
	if f, ok := m.filled("allow"); ok {
		for _, item := range p.oneOrMore(f) {
			name := p.importPath(item)
			imports.Allow, imports.Places[name] = append(imports.Allow, name), item.value.pos
		}
	}
	if f, ok := m.filled("deny"); ok {
		for _, item := range p.oneOrMore(f) {
			name := p.importPath(item)
			if slices.Contains(imports.Allow, name) {
				p.errorf(item.value.pos, "%q is both allowed and denied; keep one of the two", excerpt(name))
			}
			imports.Deny, imports.Places[name] = append(imports.Deny, name), item.value.pos
		}
	}
	return imports
}

func (p *parser) importPath(f field) string {
	name := strings.TrimSuffix(strings.TrimSuffix(p.scalar(f), "/..."), "/*")
	if !fs.ValidPath(name) || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789/_") != "" {
		p.errorf(f.value.pos, "%q is not a package of the standard library; write a list such as [sort, os/exec]", excerpt(name))
	}
	return name
}

func (p *parser) equivalent(n *node) course.Equivalent {
	m := p.mapping(n, equivalentLevel)
	e := course.Equivalent{Pos: n.pos}
	if f, ok := p.require(m, "function"); ok {
		e.Function = p.functionName(f)
	}
	if f, ok := p.require(m, "from"); ok {
		e.From = p.text(f)
	}
	if f, ok := p.require(m, "to"); ok {
		e.To = p.text(f)
	}
	if f, ok := p.require(m, "reason"); ok {
		e.Reason = p.filledProse(f)
	}
	return e
}
