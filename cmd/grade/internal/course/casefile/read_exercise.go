package casefile

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"

	"golang.org/x/mod/module"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// read reads the case file's text into ex, whose Name and Path must be set. It returns the
// root node, or nil if the text is empty or is not valid YAML.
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

// exercise reads the top-level keys of a case file into ex.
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
	p.environment(m, ex)
	p.api(m, ex)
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
	case m.keysKnown:
		p.errorf(root.pos, noCases)
	}
}

// imports reads the `imports` section.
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

// importPath reads the path of a package or a module. It drops a final /... or /*, since an entry
// covers its subpackages anyway.
func (p *parser) importPath(f field) string {
	name := strings.TrimSuffix(strings.TrimSuffix(p.scalar(f), "/..."), "/*")
	host, _, _ := strings.Cut(name, "/")
	isModule := strings.Contains(host, ".") && strings.Contains(name, "/") && module.CheckImportPath(name) == nil
	if !isModule && (!fs.ValidPath(name) || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789/_") != "") {
		p.errorf(f.value.pos, "%q is not a package of the standard library; write a list such as [sort, os/exec]",
			excerpt(name))
	}
	return name
}

// equivalent reads one item of the `equivalent` section.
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
