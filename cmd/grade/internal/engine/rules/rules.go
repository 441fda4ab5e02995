// Package rules judges how a submission is written, as opposed to what it computes.
//
// Its input is the submission's type-checked package, a [gosrc.Checked], which may
// have the gaps that type errors leave. Nothing is run and nothing is modified. A
// function is named "Name" or "Type.Method". The main result is a [Violation]: a
// message for the student, with a position in the source.
//
// [Check] judges a rule, and each rule starts in a file of its own: noloops.go,
// forbid.go, documented.go and recursive.go. The other entry points answer questions
// that the grader has about the source: [Assertions] (assertions.go), [Unwritten]
// (unwritten.go), [FirstWrite] (firstwrite.go) and [HoldsLiterals] (literal.go).
// They share syntax.go, comment.go and usedcode.go. For the rules about a whole
// submission, started.go compares its files with the skeleton's.
//
// The rule that a function is recursive needs the most analysis, since a call that
// never runs or whose result is dropped must not satisfy it. It has these stages:
//
//   - functions.go finds which functions an expression can stand for;
//   - reachable.go finds the code that can run, with the help of condition.go;
//   - cycle.go finds the functions that call each other;
//   - flow.go builds a graph of which values are made from which;
//   - share.go follows one input through that graph;
//   - recursive_work.go decides whether the recursion or a loop handles that input,
//     and recursive_loops.go lists the loops that a recursive solution may have.
package rules

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// source is the submission, with the methods by which this package asks about
// its syntax and types.
type source gosrc.Checked

// Violation says what a rule asked for, and where the submission falls short.
type Violation struct {
	Message i18n.Text // a complete sentence for the student
	Pos     token.Pos // in the package's file set; token.NoPos if the function is absent
}

// Check returns how pkg breaks the rule, or nil if it keeps it. It is also a
// violation if the rule's function is absent.
//
// skeleton is the code that the student started from. Its comments do not count as
// the student's own, and its other exported functions are left out of the rules on
// recursion and loops, since they have rules of their own.
//
// For [course.Assertions] and [course.Unchanged], which need the code to run, Check
// always returns nil.
func Check(pkg gosrc.Checked, rule *course.Rule, skeleton []course.File) *Violation {
	src := source(pkg)
	if rule.Kind == course.Assertions || rule.Kind == course.Unchanged {
		return nil
	}

	f := src.find(rule.Function)
	if f == nil {
		return &Violation{Message: i18n.T("%s is missing.", "%s ontbreekt.", rule.Function)}
	}

	switch rule.Kind {
	case course.Recursive:
		return checkRecursive(src, f, parseSkeleton(skeleton).api())
	case course.NoLoops:
		return checkNoLoops(src, f, parseSkeleton(skeleton).api())
	case course.Forbid:
		return checkForbid(src, f, rule.Calls)
	default:
		return checkDocumented(src, f, parseSkeleton(skeleton))
	}
}

// declared is a function or method of the submission.
type declared struct {
	name string // "Name" or "Type.Method"
	file *ast.File
	decl ast.Decl
	pos  token.Pos // of its name
	code ast.Node  // an *ast.FuncDecl, or the value in `var Name = …`
	obj  types.Object
}

// find returns the function, method or initialised package variable of that name,
// or nil.
func (s source) find(name string) *declared {
	for _, file := range s.Files {
		for _, decl := range file.Decls {
			if id, code := declares(decl, name); id != nil {
				return &declared{name, file, decl, id.Pos(), code, s.Info.Defs[id]}
			}
		}
	}
	return nil
}

// declares returns the identifier and the code with which decl declares name, or
// nils.
func declares(decl ast.Decl, name string) (*ast.Ident, ast.Node) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Body != nil && gosrc.FuncName(decl) == name {
			return decl.Name, decl
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			if v, ok := spec.(*ast.ValueSpec); ok && len(v.Names) == len(v.Values) {
				for i, id := range v.Names {
					if id.Name == name {
						return id, v.Values[i]
					}
				}
			}
		}
	}
	return nil, nil
}

// skeleton is the code that the student started from.
type skeleton []*ast.File

func parseSkeleton(files []course.File) skeleton {
	// Whoever loaded the course has reported its syntax errors.
	trees, _ := gosrc.Parse(token.NewFileSet(), "", files, parser.ParseComments)
	return trees
}

// api returns the names of the exported functions and methods.
func (s skeleton) api() map[string]bool {
	names := map[string]bool{}
	for _, file := range s {
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && f.Name.IsExported() {
				names[gosrc.FuncName(f)] = true
			}
		}
	}
	return names
}
