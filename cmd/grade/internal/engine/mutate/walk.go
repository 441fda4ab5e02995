package mutate

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
)

// Mutants returns every change to the reference, in the source's order. Some
// will not compile. A file that the skeleton has too is given, and left alone.
func Mutants(reference course.Submission, skeleton []course.File) (all []*Mutant, err error) {
	for i, f := range reference.Source() {
		if slices.ContainsFunc(skeleton, func(given course.File) bool { return slices.Equal(given.Data, f.Data) }) {
			continue
		}
		w := walker{fset: token.NewFileSet(), file: i, source: string(f.Data), seen: map[edit]bool{}}
		file, err := parser.ParseFile(w.fset, path.Join(reference.Dir, f.Name), f.Data, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		for _, decl := range file.Decls {
			w.declaration(decl)
		}
		slices.SortStableFunc(w.mutants, func(a, b *Mutant) int { return a.start - b.start })
		all = append(all, w.mutants...)
	}
	return all, nil
}

// A walker collects the mutants of one file.
type walker struct {
	fset   *token.FileSet
	file   int
	source string

	function string
	owner    span
	seen     map[edit]bool
	mutants  []*Mutant
}

func (w *walker) declaration(decl ast.Decl) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if w.function, w.owner = gosrc.FuncName(decl), w.span(decl); decl.Body != nil {
			w.walk(decl.Body)
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			if spec, ok := spec.(*ast.ValueSpec); ok {
				w.function, w.owner = spec.Names[0].Name, w.span(spec)
				w.walk(spec)
			}
		}
	}
}

func (w *walker) walk(root ast.Node) {
	ast.PreorderStack(root, nil, func(n ast.Node, stack []ast.Node) bool {
		if len(stack) == 0 {
			return true
		}
		parent := stack[len(stack)-1]
		if changesNothing(n, parent) {
			return false
		}
		context := w.span(n)
		if isLeaf(n) && w.line(parent.Pos()) == w.line(parent.End()) {
			context = w.span(parent)
		}
		for _, e := range w.edits(n, parent) {
			if _, isIf := n.(*ast.IfStmt); isIf || w.line(n.Pos()) != w.line(n.End()) {
				context = e.span
			}
			w.add(e, context)
		}
		return true
	})
}

// changesNothing reports whether n only sizes a buffer, or is part of a type.
func changesNothing(n, parent ast.Node) bool {
	switch n.(type) {
	case *ast.ArrayType, *ast.StructType:
		return true
	}
	call, ok := parent.(*ast.CallExpr)
	if !ok || len(call.Args) == 0 || n != call.Args[len(call.Args)-1] {
		return false
	}
	name := calledName(call)
	_, makesMap := call.Args[0].(*ast.MapType)
	return name != nil && (name.Name == "Grow" || name.Name == "make" && (makesMap || len(call.Args) == 3))
}

func isLeaf(n ast.Node) bool {
	switch n.(type) {
	case *ast.BasicLit, *ast.Ident:
		return true
	}
	return false
}

func (w *walker) add(e edit, context span) {
	key := edit{span: e.span, shown: e.shown}
	if w.seen[key] || e.shown == w.source[e.start:e.end] {
		return
	}
	w.seen[key] = true
	at := w.fset.PositionFor(token.Pos(e.start+1), false) // the set has only this file
	w.mutants = append(w.mutants, &Mutant{
		Pos: gosrc.Pos(at), Function: w.function,
		file: w.file, source: w.source, owner: w.owner, edit: e,
		context: span{min(context.start, e.start), max(context.end, e.end)},
	})
}

func (w *walker) offset(pos token.Pos) int { return w.fset.PositionFor(pos, false).Offset }
func (w *walker) line(pos token.Pos) int   { return w.fset.PositionFor(pos, false).Line }
func (w *walker) span(n ast.Node) span     { return span{w.offset(n.Pos()), w.offset(n.End())} }
func (w *walker) text(n ast.Node) string   { return w.source[w.offset(n.Pos()):w.offset(n.End())] }
