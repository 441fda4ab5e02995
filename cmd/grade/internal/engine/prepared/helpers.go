package prepared

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"unicode"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
)

// maxHelperLines is the length of the longest helper that is shown whole.
const maxHelperLines = 15

// A helper is one of the teacher's functions that steps may call.
type helper struct {
	name  string
	head  string // its doc comment and its signature
	whole string // all of it, or "" if students must never see its body
}

// HelpersIn returns the source of the helper functions that the given steps call.
//
// A helper could work out the answer, or hold a hidden case. So it is given whole only if it is
// short, no hidden case uses it, it has another signature than the exercise's functions, and the
// steps use it only to make an argument for the student's code or to describe one result of that
// code. Of any other helper there is only the doc comment and the signature.
func (e *Exercise) HelpersIn(steps []string) (sources []string) {
	helpers := e.helpers()
	if len(helpers.functions) == 0 {
		return nil
	}
	code := "package p; func _() {\n" + strings.Join(steps, "\n") + "\n}"
	file, err := parser.ParseFile(token.NewFileSet(), "", code, parser.SkipObjectResolution)
	if err != nil {
		return nil // a step was abridged, or is a command line
	}

	for _, h := range helpers.functions {
		switch called, adapts := helpers.useOf(h.name, file); {
		case called && adapts && h.whole != "":
			sources = append(sources, h.whole)
		case called:
			sources = append(sources, h.head)
		}
	}
	return sources
}

// A helperSet is what is needed to show the helpers of an exercise.
type helperSet struct {
	functions []helper
	asked     map[string]bool // the names of the skeleton's functions and methods
}

// useOf reports whether steps call the named helper, and whether each call only passes a value
// to or from the student's code.
func (s helperSet) useOf(name string, steps *ast.File) (called, adapts bool) {
	callsStudent := func(e ast.Expr) bool {
		call, ok := e.(*ast.CallExpr)
		return ok && s.asked[calleeName(call)]
	}
	passed := map[string]bool{} // the arguments of the student's functions, as written
	for n := range ast.Preorder(steps) {
		if call, ok := n.(*ast.CallExpr); ok && callsStudent(call) {
			for _, arg := range call.Args {
				passed[types.ExprString(arg)] = true
			}
		}
	}
	for n := range ast.Preorder(steps) {
		if assign, ok := n.(*ast.AssignStmt); ok && len(assign.Rhs) == 1 && passed[types.ExprString(assign.Lhs[0])] {
			passed[types.ExprString(assign.Rhs[0])] = true
		}
	}

	adapts = true
	for n := range ast.Preorder(steps) {
		if call, ok := n.(*ast.CallExpr); ok && types.ExprString(call.Fun) == name {
			called = true
			adapts = adapts && (passed[types.ExprString(call)] || len(call.Args) == 1 && callsStudent(call.Args[0]))
		}
	}
	return called, adapts
}

func calleeName(call *ast.CallExpr) string {
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		return selector.Sel.Name
	}
	return types.ExprString(call.Fun)
}

// readHelpers returns the helper functions of e.
func (e *Exercise) readHelpers() helperSet {
	text := "package p\n" + e.Spec.Helpers.Text
	file, err := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution|parser.ParseComments)
	if err != nil || len(file.Decls) == 0 {
		return helperSet{}
	}
	source := func(from, to token.Pos) string { return text[from-file.FileStart : to-file.FileStart] }

	set, signatures := helperSet{asked: map[string]bool{}}, map[string]bool{}
	skeleton, _ := gosrc.Parse(token.NewFileSet(), "", e.Spec.Skeleton, 0) // the planner has accepted it
	for _, file := range skeleton {
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok {
				set.asked[f.Name.Name], signatures[typesOf(f.Type)] = true, true
			}
		}
	}

	hidden := e.namesInHiddenCases()
	for range file.Decls { // each round follows the calls one level further
		for _, decl := range file.Decls {
			if slices.ContainsFunc(declaredBy(decl), func(name string) bool { return hidden[name] }) {
				addWords(hidden, source(decl.Pos(), decl.End()))
			}
		}
	}

	for _, decl := range file.Decls {
		f, ok := decl.(*ast.FuncDecl)
		if !ok || f.Recv != nil {
			continue
		}
		start := f.Pos()
		if f.Doc != nil {
			start = f.Doc.Pos()
		}
		h := helper{name: f.Name.Name, head: source(start, f.Type.End()) + " { … }"}
		whole := source(start, f.End())
		if !hidden[h.name] && !signatures[typesOf(f.Type)] && strings.Count(whole, "\n") < maxHelperLines {
			h.whole = whole
		}
		set.functions = append(set.functions, h)
	}
	return set
}

// namesInHiddenCases returns the words in the Go of e's hidden cases.
func (e *Exercise) namesInHiddenCases() map[string]bool {
	names := map[string]bool{}
	for _, c := range e.Cases {
		if !c.Spec.Hidden {
			continue
		}
		var code []course.Code
		for _, step := range c.Steps {
			code = append(code, step.Spec.Run)
		}
		for _, input := range c.Inputs {
			code = append(code, input.Spec.Gen.Expr)
		}
		if c.Spec.DrawsInputs() {
			code = append(code, c.Spec.Generate.Where)
		}
		for _, piece := range code {
			addWords(names, piece.Text)
		}
	}
	return names
}

func addWords(words map[string]bool, code string) {
	separates := func(r rune) bool { return r != '_' && !unicode.In(r, unicode.Letter, unicode.Digit) }
	for word := range strings.FieldsFuncSeq(code, separates) {
		words[word] = true
	}
}

// declaredBy returns the names by which other code can reach decl.
func declaredBy(decl ast.Decl) (names []string) {
	if f, ok := decl.(*ast.FuncDecl); ok {
		return []string{f.Name.Name, gosrc.ReceiverType(f)}
	}
	for n := range ast.Preorder(decl) {
		switch spec := n.(type) {
		case *ast.TypeSpec:
			names = append(names, spec.Name.Name)
		case *ast.ValueSpec:
			for _, id := range spec.Names {
				names = append(names, id.Name)
			}
		}
	}
	return names
}

// typesOf spells a signature without its names.
func typesOf(signature *ast.FuncType) string {
	var b strings.Builder
	for _, fields := range []*ast.FieldList{signature.Params, signature.Results} {
		for i := 0; fields != nil && i < len(fields.List); i++ {
			b.WriteString(strings.Repeat(types.ExprString(fields.List[i].Type)+",", max(len(fields.List[i].Names), 1)))
		}
		b.WriteString(";")
	}
	return b.String()
}
