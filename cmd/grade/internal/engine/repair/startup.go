package repair

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/astutil"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// removeBrokenVariables takes out the variables whose initialisers call a
// broken function. That would stop the package from starting at all; this way
// only the functions that depend on them are lost.
func (s *Source) removeBrokenVariables() {
	// Taking one out breaks the functions that use it, which can take out the next.
	gone := map[part]bool{}
	for again := len(s.Broken) > 0; again; {
		again = false
		for p := range partsOf(s.Files...) {
			if !gone[p] && p.runsAtStart() && (s.brokenFrom(p.node) != "" || s.needsRemoved(p.node)) {
				s.takeOut(p, p.node.Pos())
				gone[p], again = true, true
			}
		}
	}
}

// needsRemoved reports whether root leads to a use of a package variable that is being taken out.
func (s *Source) needsRemoved(root ast.Node) bool {
	for n := range s.Checked.Reach(root) {
		id, _ := n.(*ast.Ident)
		v, ok := s.Checked.Info.Uses[id].(*types.Var)
		if ok && v.Parent() == s.Checked.Pkg.Scope() && s.removed[v.Name()] {
			return true
		}
	}
	return false
}

// removeStartUpFallout takes out what depends on the initialisers that were taken out:
// the variables that they could have changed, and the users of the outside world that
// they could have touched.
func (s *Source) removeStartUpFallout() {
	e := effects{source: s, seen: map[part]bool{}, variables: map[string]bool{}, packages: map[string]bool{}}
	for _, p := range s.neverRun {
		e.follow(p)
	}
	s.neverRun = nil

	for p := range partsOf(s.Files...) {
		if _, isVariable := p.node.(*ast.ValueSpec); isVariable {
			changed := func(name string) bool { return e.variables[name] && !s.removed[name] }
			if slices.ContainsFunc(p.names(), changed) {
				s.takeOut(p, p.node.Pos())
				for _, name := range p.names() {
					s.unset[name] = true
				}
			}
		} else if f := p.function(); f != nil && f.Body != nil && !s.Broken[gosrc.FuncName(f)] {
			if at := e.dependence(f); at != nil {
				s.breakAt(p, at, needsStartUp())
			}
		}
	}
}

func needsStartUp() i18n.Text {
	return i18n.T("this depends on code that runs at the start, and that does not compile",
		"dit hangt af van code die bij de start draait, en die niet compileert")
}

// effects holds what code could have changed if it had run. It goes by the names in
// the code as it was written, since code that does not compile has no types.
type effects struct {
	source    *Source
	seen      map[part]bool
	variables map[string]bool // those of the package
	packages  map[string]bool // by path, the imports that keep state
	streams   bool            // the input or the output
}

// follow adds the effects of p, and of all that it names.
func (e *effects) follow(p part) {
	if e.seen[p] {
		return
	}
	e.seen[p] = true

	assigned := map[ast.Expr]bool{}
	for n := range ast.Preorder(p.node) {
		for _, target := range gosrc.Modified(n) {
			assigned[ast.Unparen(target)] = true
		}
	}
	astutil.Apply(p.node, func(c *astutil.Cursor) bool {
		switch n := c.Node().(type) {
		case *ast.SelectorExpr:
			if path := gosrc.ImportedAs(p.file.Syntax, p.file.Source(n.X)); path != "" {
				e.useImport(path, n.Sel.Name, assigned[n])
				return false
			}
		case *ast.Ident:
			if c.Name() != "Name" && c.Name() != "Names" {
				e.useName(n, c, assigned)
			}
		}
		return true
	}, nil)
}

func (e *effects) useImport(path, name string, assigned bool) {
	if assigned || !plan.SelfContained(path) || name == "Seed" {
		e.packages[path], e.streams = true, true
	}
	e.streams = e.streams || path == "fmt" && (strings.HasPrefix(name, "Print") || strings.HasPrefix(name, "Scan"))
}

// useName follows the functions that id may name, and the variable that it may change.
func (e *effects) useName(id *ast.Ident, c *astutil.Cursor, assigned map[ast.Expr]bool) {
	isSelected := c.Name() == "Sel"
	for p := range partsOf(e.source.written...) {
		_, isVariable := p.node.(*ast.ValueSpec)
		if f := p.function(); f != nil && f.Name.Name == id.Name && (f.Recv != nil) == isSelected {
			e.follow(p)
		} else if isVariable && !isSelected && slices.Contains(p.names(), id.Name) {
			v := e.source.Checked.Pkg.Scope().Lookup(id.Name)
			changes := v == nil || assigned[id] || !onlyReads(v.Type(), c, assigned)
			e.variables[id.Name] = e.variables[id.Name] || changes
			// Its value may be a function, or point to other variables.
			if changes || isFunction(v.Type()) {
				e.follow(p)
			}
		}
	}
}

// onlyReads reports whether the use at c of a variable of type t, which is not itself
// assigned to, leaves all that the variable holds as it is.
func onlyReads(t types.Type, c *astutil.Cursor, assigned map[ast.Expr]bool) bool {
	if isImmutable(t) {
		return true
	}
	container, ok := t.Underlying().(interface{ Elem() types.Type })
	if _, isChannel := t.Underlying().(*types.Chan); !ok || isChannel {
		return false
	}
	switch parent := c.Parent().(type) {
	case *ast.CallExpr:
		return types.ExprString(parent.Fun) == "len"
	case *ast.IndexExpr:
		return isImmutable(container.Elem()) && !assigned[parent]
	case *ast.RangeStmt:
		return isImmutable(container.Elem()) && (c.Name() == "X" || parent.Tok == token.DEFINE)
	}
	return false
}

// isImmutable reports whether only an assignment can change a variable of type t.
func isImmutable(t types.Type) bool {
	_, isBasic := types.Unalias(t).(*types.Basic)
	return isBasic || isFunction(t) || t.String() == "error" || t.String() == "*regexp.Regexp"
}

func isFunction(t types.Type) bool {
	_, ok := t.Underlying().(*types.Signature)
	return ok
}

// dependence returns a place in the body of f that the effects on the outside world bear on, or nil.
func (e *effects) dependence(f *ast.FuncDecl) ast.Node {
	for n := range ast.Preorder(f.Body) {
		id, _ := n.(*ast.Ident)
		if pkg, ok := e.source.Checked.Info.Uses[id].(*types.PkgName); ok && e.packages[pkg.Imported().Path()] {
			return id
		}
	}
	if e.streams && gosrc.FuncName(f) == "main" && len(f.Body.List) > 0 {
		return f.Body.List[0]
	}
	return nil
}
