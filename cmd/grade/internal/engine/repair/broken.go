package repair

import (
	"fmt"
	"go/ast"
	"strconv"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
)

// BrokenCall names the function that the body of a broken function calls, with
// that function's name. Whoever compiles a [Source] must add a file that declares
// it, as something that takes a string and does not return.
const BrokenCall = plan.Prefix + "Broken"

// CoverCall names the function that instrumented source calls with the number of a
// statement. The file that declares [BrokenCall] must declare it too.
const CoverCall = plan.Prefix + "Cover"

// stubBody returns the body of a broken function. It names nothing that a student
// can redeclare, and its loop makes it a terminating statement.
func stubBody(function string) string { return fmt.Sprintf(" for { %s(%q) } ", BrokenCall, function) }

// stub replaces the body of f by that of a broken function.
func stub(file *gosrc.File, f *ast.FuncDecl) {
	file.Replace(f.Body.Lbrace+1, f.Body.Rbrace, stubBody(gosrc.FuncName(f)))
}

// BrokenFrom returns the nearest broken function that the named one can lead to,
// which may be itself, or "" if there is none.
func (s *Source) BrokenFrom(function string) string {
	if f := s.Checked.Declaration(function); f != nil {
		return s.brokenFrom(f)
	}
	return ""
}

func (s *Source) brokenFrom(root ast.Node) string {
	for n := range s.Checked.Reach(root) {
		if call, ok := n.(*ast.CallExpr); ok && len(call.Args) == 1 {
			id, _ := call.Fun.(*ast.Ident)
			if name, ok := call.Args[0].(*ast.BasicLit); ok && id != nil && id.Name == BrokenCall {
				if broken, _ := strconv.Unquote(name.Value); broken != "" {
					return broken
				}
			}
		}
	}
	return ""
}
