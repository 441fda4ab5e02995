// Package rules judges how a submission is written. It reads syntax and types
// and runs nothing, and it copes with the gaps that type errors leave.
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
	Message i18n.Text
	Pos     token.Pos // none if the function is absent
}

// Check returns how src breaks the rule, or nil. The rules that need the code
// to run, [course.Assertions] and [course.Unchanged], always give nil.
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
	pos  token.Pos
	code ast.Node // an *ast.FuncDecl, or the value in `var Name = …`
	obj  types.Object
}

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
