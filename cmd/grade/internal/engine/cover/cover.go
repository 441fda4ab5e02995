// Package cover rewrites Go source so that it tells which of its statements run.
// It counts the statements that `go test -cover` counts.
package cover

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// Instrument returns the text of file with a call before each statement, and the places of
// those statements. The function that is called has the name counter, and the caller
// declares it. Its argument is first plus the statement's index. No line moves.
//
// It leaves alone the declarations whose names are in given, and a file that does not parse.
func Instrument(file course.File, counter string, first int, given map[string]bool,
) (text []byte, statements []diag.Pos) {
	fset := token.NewFileSet()
	tree, err := parser.ParseFile(fset, file.Name, file.Data, parser.SkipObjectResolution)
	if err != nil {
		return file.Data, nil
	}

	type insertion struct {
		at   token.Pos
		text string
	}
	var insertions []insertion
	count := func(stmt ast.Stmt, before string) {
		call := fmt.Sprintf("%s(%d);", counter, first+len(statements))
		insertions = append(insertions, insertion{stmt.Pos(), before + call})
		statements = append(statements, gosrc.Pos(fset.PositionFor(stmt.Pos(), false)))
	}
	visit := func(n ast.Node) bool {
		for _, stmt := range statementsIn(n) {
			count(afterLabel(stmt), "")
		}
		if branch, ok := n.(*ast.IfStmt); ok {
			if next, ok := branch.Else.(*ast.IfStmt); ok {
				count(next, "{")
				insertions = append(insertions, insertion{next.End(), "}"})
			}
		}
		f, isFunction := n.(*ast.FuncDecl)
		return !isFunction || f.Name.Name != "_" // nothing can call that
	}
	for _, decl := range tree.Decls {
		if !slices.ContainsFunc(gosrc.DeclaredNames(decl), func(name string) bool { return given[name] }) {
			ast.Inspect(decl, visit)
		}
	}

	slices.SortStableFunc(insertions, func(a, b insertion) int { return cmp.Compare(a.at, b.at) })
	done := 0
	for _, in := range insertions {
		offset := int(in.at - tree.FileStart)
		text, done = append(append(text, file.Data[done:offset]...), in.text...), offset
	}
	return append(text, file.Data[done:]...), statements
}

// statementsIn returns the statements that n lists. The clauses of a switch or a select are none.
func statementsIn(n ast.Node) (list []ast.Stmt) {
	switch n := n.(type) {
	case *ast.BlockStmt:
		list = n.List
	case *ast.CaseClause:
		list = n.Body
	case *ast.CommClause:
		list = n.Body
	}
	return slices.DeleteFunc(slices.Clone(list), func(stmt ast.Stmt) bool {
		switch stmt.(type) {
		case *ast.CaseClause, *ast.CommClause:
			return true
		}
		return false
	})
}

// afterLabel returns stmt without its label, so that a goto counts too. A label that
// break or continue can name must stay on its statement.
func afterLabel(stmt ast.Stmt) ast.Stmt {
	labeled, ok := stmt.(*ast.LabeledStmt)
	if !ok {
		return stmt
	}
	switch labeled.Stmt.(type) {
	case *ast.ForStmt, *ast.RangeStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
		return stmt
	}
	return afterLabel(labeled.Stmt)
}
