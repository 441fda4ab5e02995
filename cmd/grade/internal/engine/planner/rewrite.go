package planner

import (
	"go/ast"
	"go/printer"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/astutil"

	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/guest/value"
)

// A rewriter turns checked syntax into code that stands on its own: every name
// is qualified, so nothing that a student declares can get in its way.
type rewriter struct {
	*planner
	fragment *fragment // nil at package level
	teacher  bool

	imports  []string
	prologue []string      // receives the data
	data     []value.Value // the literals that were taken out
	// What the code turned out to do.
	lifts, usesHelpers, systemic bool

	functions, repeats int // the function literals, and those or loops, around the node in hand
}

// use notes an import, and returns its name.
func (r *rewriter) use(path string) string {
	if !slices.Contains(r.imports, path) {
		r.imports = append(r.imports, path)
	}
	if path != plan.HarnessImport && path != plan.SubmissionImport && !plan.SelfContained(path) {
		r.systemic = true
	}
	return plan.Alias(path)
}

func (r *rewriter) print(n ast.Node) string {
	var b strings.Builder
	// Without the positions, the same syntax always gives the same text.
	_ = (&printer.Config{Mode: printer.RawFormat}).Fprint(&b, token.NewFileSet(), n)
	return b.String()
}

func (r *rewriter) rewrite(root ast.Node) ast.Node {
	nest := func(n ast.Node, change int) {
		switch n.(type) {
		case *ast.FuncLit:
			r.functions += change
			r.repeats += change
		case *ast.ForStmt, *ast.RangeStmt:
			r.repeats += change
		}
	}
	constants := r.constantNodes(root)
	return astutil.Apply(root, func(c *astutil.Cursor) bool {
		if r.fragment != nil && r.repeats == 0 && !constants[c.Parent()] && r.extract(c) {
			return false
		}
		nest(c.Node(), +1)
		switch n := c.Node().(type) {
		case *ast.Ident:
			if c.Name() != "Sel" {
				r.rename(n)
			}
		case *ast.CallExpr:
			r.wrapArguments(n)
		case *ast.SelectorExpr:
			r.addressReceiver(n)
		case *ast.CompositeLit:
			r.nameFields(n)
		}
		return true
	}, func(c *astutil.Cursor) bool {
		nest(c.Node(), -1)
		dropBlankDefinition(c.Node())
		return true
	})
}

func (r *rewriter) rename(id *ast.Ident) {
	if n, ok := strings.CutPrefix(id.Name, liftPrefix); ok {
		id.Name, r.lifts = r.use(plan.HarnessImport)+".Lift"+n, true
		return
	}
	obj := r.info.Uses[id]
	if obj == nil {
		obj = r.info.Defs[id]
	}
	if r.unused[id.Pos()] || obj != nil && obj.Pkg() == r.pkg && r.unused[obj.Pos()] {
		id.Name = "_"
		return
	}
	if pkg, ok := obj.(*types.PkgName); ok {
		id.Name = r.use(pkg.Imported().Path())
		return
	}
	if name, ok := r.names[obj]; ok {
		if _, variable := obj.(*types.Var); !variable || r.script.at(obj.Pos()) != r.fragment {
			id.Name = name
		}
		return
	}
	if obj != nil && obj.Pkg() != nil && obj.Pkg().Scope().Lookup(obj.Name()) == obj {
		r.qualify(id, obj)
	}
}

func (r *rewriter) qualify(id *ast.Ident, obj types.Object) {
	if obj.Pkg() != r.pkg {
		id.Name = r.use(obj.Pkg().Path()) + "." + id.Name
		return
	}
	if r.checkers.contains(obj.Pos()) && !r.teacher {
		r.mistake(r.position(id.Pos()), id.Name+" stands under checkers, which a student's process never gets: move it to helpers")
	}
	r.usesHelpers = true
	if id.Name == "main" {
		id.Name = plan.Prefix + id.Name
	}
	id.Name += plan.Suffix
}

// dropBlankDefinition mends a := whose variables have all become _.
func dropBlankDefinition(n ast.Node) {
	blank := func(list ...ast.Expr) bool {
		return !slices.ContainsFunc(list, func(e ast.Expr) bool {
			id, ok := e.(*ast.Ident)
			return e != nil && (!ok || id.Name != "_")
		})
	}
	switch n := n.(type) {
	case *ast.AssignStmt:
		if n.Tok == token.DEFINE && blank(n.Lhs...) {
			n.Tok = token.ASSIGN
		}
	case *ast.RangeStmt:
		if blank(n.Key, n.Value) {
			n.Key, n.Value, n.Tok = nil, nil, token.ILLEGAL
		}
	case *ast.TypeSwitchStmt:
		if assign, ok := n.Assign.(*ast.AssignStmt); ok && blank(assign.Lhs...) {
			n.Assign = &ast.ExprStmt{X: assign.Rhs[0]}
		}
	}
}

// nameFields turns Punt{1, 2} into Punt{X: 1, Y: 2}, which still compiles when
// a student adds a field or orders them otherwise.
func (r *rewriter) nameFields(lit *ast.CompositeLit) {
	named := r.exerciseType(r.info.TypeOf(lit))
	if named == nil {
		return
	}
	if s, ok := named.Underlying().(*types.Struct); ok {
		for i, elt := range lit.Elts {
			if _, keyed := elt.(*ast.KeyValueExpr); !keyed {
				lit.Elts[i] = &ast.KeyValueExpr{Key: ast.NewIdent(s.Field(i).Name()), Value: elt}
			}
		}
	}
}

// addressReceiver makes a method call compile with a pointer receiver too.
func (r *rewriter) addressReceiver(selector *ast.SelectorExpr) {
	receiver := r.info.Types[selector.X]
	named, ok := types.Unalias(receiver.Type).(*types.Named)
	if _, isMethod := r.info.Uses[selector.Sel].(*types.Func); ok && isMethod && named.Obj().Pkg() == r.skeleton &&
		receiver.IsValue() && !receiver.Addressable() && !types.IsInterface(named) {
		selector.X = &ast.CallExpr{Fun: ast.NewIdent(r.use(plan.HarnessImport) + ".Addr"), Args: []ast.Expr{selector.X}}
	}
}

// wrapArguments lets the harness see what is printed, and what is watched.
func (r *rewriter) wrapArguments(call *ast.CallExpr) {
	callee := r.callee(call)
	if r.fragment == nil || r.functions > 0 || callee == nil || callee.Pkg() == nil {
		return
	}
	watched := callee.Pkg() == r.skeleton && r.functionName(callee) == r.fragment.watch
	signature := callee.Signature()
	for i, arg := range call.Args {
		t := r.info.Types[arg]
		_, several := t.Type.(*types.Tuple)
		switch {
		case several || t.IsNil() || t.Value != nil:
		case watched:
			keep := ast.NewIdent(r.use(plan.HarnessImport) + ".KeepUnchanged")
			call.Args[i] = &ast.CallExpr{Fun: keep, Args: []ast.Expr{ast.NewIdent(plan.Prefix), arg}}
		case callee.Pkg().Path() == "fmt" && signature.Variadic() && i >= signature.Params().Len()-1 &&
			r.repeats == 0 && !call.Ellipsis.IsValid() && r.exerciseType(t.Type) != nil:
			call.Args[i] = &ast.CallExpr{Fun: ast.NewIdent(plan.Prefix + ".Shown"), Args: []ast.Expr{arg}}
		}
	}
}

// typeCode returns t as the generated code writes it.
func (r *rewriter) typeCode(t types.Type, at token.Pos) string {
	const own = "\x01"
	code := types.TypeString(t, func(pkg *types.Package) string {
		if pkg == r.pkg {
			return own
		}
		return r.use(pkg.Path())
	})
	if !strings.Contains(code, ".") {
		return code
	}
	submission := plan.Alias(plan.SubmissionImport) + "."
	code = regexp.MustCompile(regexp.QuoteMeta(submission)+`[\pL\pN_]+`).ReplaceAllStringFunc(code, func(match string) string {
		name := match[len(submission):]
		if token.IsExported(name) {
			return match
		}
		if !slices.Contains(r.plan.Exposed, name) {
			r.plan.Exposed = append(r.plan.Exposed, name)
		}
		return submission + plan.ExposedPrefix + name
	})
	if regexp.MustCompile(plan.Prefix + `_\w+\.[\p{Ll}_]`).MatchString(code) {
		r.mistake(r.position(at), "a value of the type "+r.typeName(t)+", which its package does not export, cannot be kept for a later step: join the steps")
	}
	return regexp.MustCompile(own+`\.[\pL\pN_]+`).ReplaceAllStringFunc(code, func(match string) string {
		name := match[len(own)+1:]
		if hoisted, ok := r.hoisted[name]; ok {
			return hoisted
		}
		return name + plan.Suffix
	})
}
