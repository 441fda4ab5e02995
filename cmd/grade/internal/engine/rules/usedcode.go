package rules

import (
	"go/ast"
	"go/types"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
)

// piece is code, and the name of the function or variable that it belongs to.
type piece struct {
	name string
	code ast.Node
}

// usedCode returns f and all the code that it refers to, nearest first, less the
// functions in skip.
func (s source) usedCode(f *declared, skip map[string]bool) []piece {
	pieces := s.pieces()
	used := []piece{{f.name, f.code}}
	seen := map[ast.Node]bool{f.code: true}
	for i := 0; i < len(used); i++ {
		for n := range ast.Preorder(used[i].code) {
			for _, obj := range s.referred(n) {
				for _, p := range pieces[obj] {
					if !seen[p.code] && !skip[p.name] {
						seen[p.code] = true
						used = append(used, p)
					}
				}
			}
		}
	}
	return used
}

// pieces returns the code behind each function and package variable.
func (s source) pieces() map[types.Object][]piece {
	pieces := map[types.Object][]piece{}
	for _, file := range s.Files {
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.GenDecl:
				for _, spec := range decl.Specs {
					s.addInitialisers(pieces, spec, nil)
				}
			case *ast.FuncDecl:
				if obj := s.Info.Defs[decl.Name]; obj != nil {
					pieces[obj] = append(pieces[obj], piece{gosrc.FuncName(decl), decl})
				}
				for _, stmt := range initStatements(decl) {
					for n := range ast.Preorder(stmt) {
						s.addInitialisers(pieces, n, stmt)
					}
				}
			}
		}
	}
	return pieces
}

// addInitialisers gives the package variables that n assigns their code: the
// statement of init that holds n, else the value.
func (s source) addInitialisers(pieces map[types.Object][]piece, n ast.Node, inInit ast.Stmt) {
	assignments(n, func(target, value ast.Expr) {
		if v := s.root(target); v != nil && v.Parent() == s.Pkg.Scope() && value != nil {
			p := piece{v.Name(), value}
			if inInit != nil {
				p.code = inInit
			}
			pieces[v] = append(pieces[v], p)
		}
	})
}

// initStatements returns the body of decl if it is a func init.
func initStatements(decl *ast.FuncDecl) []ast.Stmt {
	if gosrc.FuncName(decl) != "init" || decl.Body == nil {
		return nil
	}
	return decl.Body.List
}

// referred returns what a name refers to, or the methods that a library
// function can call on its arguments.
func (s source) referred(n ast.Node) []types.Object {
	switch n := n.(type) {
	case *ast.Ident:
		if s.Info.Uses[n] != nil {
			return s.implementations(s.object(n))
		}
	case *ast.CallExpr:
		if s.library(n) != "" {
			return s.callbacks(n)
		}
	}
	return nil
}

// implementations returns obj, or for an interface's method, the submission's
// methods that a call of it may run.
func (s source) implementations(obj types.Object) []types.Object {
	method, ok := obj.(*types.Func)
	if !ok || method.Signature().Recv() == nil {
		return []types.Object{obj}
	}
	iface, ok := method.Signature().Recv().Type().Underlying().(*types.Interface)
	if !ok {
		return []types.Object{obj}
	}
	var found []types.Object
	for _, name := range s.Pkg.Scope().Names() {
		t, ok := s.Pkg.Scope().Lookup(name).(*types.TypeName)
		if !ok || types.IsInterface(t.Type()) {
			continue
		}
		// By name alone, which also serves generic types.
		if len(s.methods(t.Type(), methodNames(iface)...)) == iface.NumMethods() {
			found = append(found, s.methods(t.Type(), method.Name())...)
		}
	}
	return found
}

// callbacks returns the methods of its arguments that a call of a library function
// may run, such as Less for sort.Sort or String for fmt.Println.
func (s source) callbacks(call *ast.CallExpr) (found []types.Object) {
	sig, ok := s.typeOf(call.Fun).(*types.Signature)
	if !ok || sig.Params().Len() == 0 {
		return nil
	}
	for i, arg := range call.Args {
		if iface, ok := sig.Params().At(min(i, sig.Params().Len()-1)).Type().Underlying().(*types.Interface); ok {
			found = append(found, s.methods(s.typeOf(arg), methodNames(iface)...)...)
		}
		if strings.HasPrefix(s.library(call), "fmt.") {
			found = append(found, s.methods(s.typeOf(arg), "String", "Error")...)
		}
	}
	return found
}

func methodNames(iface *types.Interface) (names []string) {
	for m := range iface.Methods() {
		names = append(names, m.Name())
	}
	return names
}

// methods returns those of the named methods that t has.
func (s source) methods(t types.Type, names ...string) (found []types.Object) {
	for _, name := range names {
		obj, _, _ := types.LookupFieldOrMethod(t, true, s.Pkg, name)
		if method, ok := obj.(*types.Func); ok {
			found = append(found, method.Origin())
		}
	}
	return found
}
