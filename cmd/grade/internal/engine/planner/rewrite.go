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
	planner       *planner
	fragment      *fragment // nil at package level
	referenceOnly bool      // the code runs only in the reference's process

	// What the rewritten code needs.
	imports  []string      // by path
	prologue []string      // the statements that receive the data
	data     []value.Value // the literals that were taken out

	// What the code turned out to do.
	lifts       bool // it lifts an error
	usesHelpers bool // it names a helper or a checker
	usesSystem  bool // it uses a package that is not self-contained

	// What encloses the node that is being rewritten.
	inFuncLits int // the number of function literals
	inRepeated int // the number of function literals and loops
}

// use records that the code imports path, and returns the name to import it by.
func (r *rewriter) use(path string) string {
	if !slices.Contains(r.imports, path) {
		r.imports = append(r.imports, path)
	}
	if path != plan.HarnessImport && path != plan.SubmissionImport && !plan.SelfContained(path) {
		r.usesSystem = true
	}
	return plan.Alias(path)
}

// print returns n as Go source.
func (r *rewriter) print(n ast.Node) string {
	var b strings.Builder
	// Without the positions, the same syntax always gives the same text.
	_ = (&printer.Config{Mode: printer.RawFormat}).Fprint(&b, token.NewFileSet(), n)
	return b.String()
}

// rewrite changes the tree under root in place, and returns the new root.
// Literals are extracted only from code that runs once, since a slice or map
// that is received once would be shared by every round of a loop.
func (r *rewriter) rewrite(root ast.Node) ast.Node {
	nest := func(n ast.Node, change int) {
		switch n.(type) {
		case *ast.FuncLit:
			r.inFuncLits += change
			r.inRepeated += change
		case *ast.ForStmt, *ast.RangeStmt:
			r.inRepeated += change
		}
	}

	constants := r.constantNodes(root)
	return astutil.Apply(root, func(c *astutil.Cursor) bool {
		if r.fragment != nil && r.inRepeated == 0 && !constants[c.Parent()] && r.extract(c) {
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

// rename replaces id's name by the code that stands for it in the generated
// package, which may be more than an identifier.
func (r *rewriter) rename(id *ast.Ident) {
	if n, ok := strings.CutPrefix(id.Name, liftPrefix); ok {
		id.Name, r.lifts = r.use(plan.HarnessImport)+".Lift"+n, true
		return
	}

	obj := r.planner.info.Uses[id]
	if obj == nil {
		obj = r.planner.info.Defs[id]
	}
	if r.planner.unused[id.Pos()] || obj != nil && obj.Pkg() == r.planner.pkg && r.planner.unused[obj.Pos()] {
		id.Name = "_"
		return
	}
	if pkg, ok := obj.(*types.PkgName); ok {
		id.Name = r.use(pkg.Imported().Path())
		return
	}
	if name, ok := r.planner.names[obj]; ok {
		if _, variable := obj.(*types.Var); !variable || r.planner.script.at(obj.Pos()) != r.fragment {
			id.Name = name
		}
		return
	}
	if obj != nil && obj.Pkg() != nil && obj.Pkg().Scope().Lookup(obj.Name()) == obj {
		r.qualify(id, obj)
	}
}

// qualify renames id, which refers to a package-level object: one of another
// package, or a helper or checker.
func (r *rewriter) qualify(id *ast.Ident, obj types.Object) {
	if obj.Pkg() != r.planner.pkg {
		id.Name = r.use(obj.Pkg().Path()) + "." + id.Name
		return
	}

	if r.planner.checkers.contains(obj.Pos()) && !r.referenceOnly {
		r.planner.mistake(r.planner.position(id.Pos()),
			id.Name+" stands under checkers, which a student's process never gets: move it to helpers")
	}
	r.usesHelpers = true
	if id.Name == "main" {
		id.Name = plan.Prefix + id.Name
	}
	id.Name += plan.Suffix
}

// dropBlankDefinition repairs a := whose variables have all become _, which Go
// does not accept.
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
	named := r.planner.exerciseType(r.planner.info.TypeOf(lit))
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
	receiver := r.planner.info.Types[selector.X]
	named, ok := types.Unalias(receiver.Type).(*types.Named)
	_, isMethod := r.planner.info.Uses[selector.Sel].(*types.Func)
	if ok && isMethod && named.Obj().Pkg() == r.planner.skeleton &&
		receiver.IsValue() && !receiver.Addressable() && !types.IsInterface(named) {
		addr := ast.NewIdent(r.use(plan.HarnessImport) + ".Addr")
		selector.X = &ast.CallExpr{Fun: addr, Args: []ast.Expr{selector.X}}
	}
}

// wrapArguments passes some of call's arguments through the harness: those that
// a rule says must stay unchanged, and values of the exercise's types that fmt
// is about to print.
func (r *rewriter) wrapArguments(call *ast.CallExpr) {
	callee := r.planner.callee(call)
	if r.fragment == nil || r.inFuncLits > 0 || callee == nil || callee.Pkg() == nil {
		return
	}

	guarded := callee.Pkg() == r.planner.skeleton && r.planner.functionName(callee) == r.fragment.mustNotChange
	signature := callee.Signature()
	for i, arg := range call.Args {
		t := r.planner.info.Types[arg]
		_, several := t.Type.(*types.Tuple)
		switch {
		case several || t.IsNil() || t.Value != nil:
		case guarded:
			keep := ast.NewIdent(r.use(plan.HarnessImport) + ".KeepUnchanged")
			call.Args[i] = &ast.CallExpr{Fun: keep, Args: []ast.Expr{ast.NewIdent(plan.Prefix), arg}}
		case callee.Pkg().Path() == "fmt" && signature.Variadic() && i >= signature.Params().Len()-1 &&
			r.inRepeated == 0 && !call.Ellipsis.IsValid() && r.planner.exerciseType(t.Type) != nil:
			call.Args[i] = &ast.CallExpr{Fun: ast.NewIdent(plan.Prefix + ".Shown"), Args: []ast.Expr{arg}}
		}
	}
}

// typeCode returns t as the generated code writes it. If t cannot be written
// there, it records a mistake at the given position.
func (r *rewriter) typeCode(t types.Type, at token.Pos) string {
	const own = "\x01"
	code := types.TypeString(t, func(pkg *types.Package) string {
		if pkg == r.planner.pkg {
			return own
		}
		return r.use(pkg.Path())
	})
	if !strings.Contains(code, ".") {
		return code
	}

	// An unexported type of the skeleton's is reached through an exported
	// alias.
	submission := plan.Alias(plan.SubmissionImport) + "."
	skeletonType := regexp.MustCompile(regexp.QuoteMeta(submission) + `[\pL\pN_]+`)
	code = skeletonType.ReplaceAllStringFunc(code, func(match string) string {
		name := match[len(submission):]
		if token.IsExported(name) {
			return match
		}
		if !slices.Contains(r.planner.plan.Exposed, name) {
			r.planner.plan.Exposed = append(r.planner.plan.Exposed, name)
		}
		return submission + plan.ExposedPrefix + name
	})
	if regexp.MustCompile(plan.Prefix + `_\w+\.[\p{Ll}_]`).MatchString(code) {
		r.planner.mistake(r.planner.position(at), "a value of the type "+r.planner.typeName(t)+
			", which its package does not export, cannot be kept for a later step: join the steps")
	}

	// What is left are the types that the helpers or earlier steps declare.
	return regexp.MustCompile(own+`\.[\pL\pN_]+`).ReplaceAllStringFunc(code, func(match string) string {
		name := match[len(own)+1:]
		if hoisted, ok := r.planner.hoisted[name]; ok {
			return hoisted
		}
		return name + plan.Suffix
	})
}
