package gocourse

import (
	"go/ast"
	"go/constant"
	"go/token"
	"slices"
	"strings"
)

// assignmentFiles are the names under which QuickFeed describes an assignment.
var assignmentFiles = []string{"assignment.yml", "assignment.yaml", "assignment.json"}

// A registration gives a test, or some of its subtests, a weight in QuickFeed's registry of scores.
type registration struct {
	test    symbol
	subtest string  // "" for the test as a whole
	weight  float64 // of all that it registers; negative if only a run could tell
	many    bool    // it registers subtests whose names only a run could tell
}

// carryPoints gives the cases the weights that the tests register with QuickFeed's package score.
// QuickFeed does not count a test without one.
func (c *conversion) carryPoints() {
	registrations := c.code.registrations()
	if registrations == nil {
		return
	}

	var cases []testCase
	for _, t := range c.plan.tests {
		whole, isScored := t, false
		whole.points = 0
		used := c.code.reach(t.declaration)
		var subtests []testCase
		for _, r := range registrations {
			if r.test != (symbol{t.folder, t.name}) {
				continue
			}
			if isScored = true; r.weight < 0 {
				c.leftOver("the weight of %s is computed when it runs, so it has 1 point; set `points`", t.name)
				r.weight = 1
			}
			if r.subtest == "" {
				whole.points += r.weight
				whole.partial = r.many || used[".Run"]
			} else {
				subtests = append(subtests, testCase{name: t.name + "/" + r.subtest, folder: t.folder, points: r.weight})
			}
		}

		if isScored && used.any(".Dec", ".DecBy", ".Inc", ".IncBy") && !used.canFail() {
			c.leftOver("%s only changes its score and never fails, so anything would pass it; add a t.Error", t.name)
			continue
		}
		if whole.points > 0 || subtests == nil {
			cases = append(cases, whole)
		}
		cases = append(cases, subtests...)
	}
	c.plan.tests = cases
	c.Notes = append(c.Notes, "The points are QuickFeed's weights, and a test without one has 0. "+
		"A test that fails earns a part of them only for its subtests that pass.")
}

// canFail reports whether a test with these uses has a way to report a failure.
func (u uses) canFail() bool {
	for name := range u {
		if strings.HasPrefix(name, "github.com/stretchr/testify/") {
			return true
		}
	}
	return u.any(".Error", ".Errorf", ".Fatal", ".Fatalf", ".Fail", ".FailNow")
}

func isScore(imported string) bool { return strings.HasSuffix(imported, "/score") }

// registrations returns those in the tests, with each test's folder in the place of its package.
func (c *code) registrations() (found []registration) {
	if !slices.ContainsFunc(importsOf(c.tests), isScore) {
		return nil
	}

	for _, f := range c.tests {
		for _, decl := range f.syntax.Decls {
			function, ok := decl.(*ast.FuncDecl)
			if !ok {
				continue
			}
			e := evaluator{code: c, file: f, function: function}
			ast.PreorderStack(function, nil, func(n ast.Node, stack []ast.Node) bool {
				if call, ok := n.(*ast.CallExpr); ok {
					if r, ok := e.registration(call, stack); ok {
						found = append(found, r)
					}
				}
				return true
			})
		}
	}
	return found
}

// An evaluator works out the constants in a function, without running it.
type evaluator struct {
	code     *code
	file     *file
	function *ast.FuncDecl
	depth    int
}

// registration returns what call registers, if anything. stack holds the nodes around it.
func (e evaluator) registration(call *ast.CallExpr, stack []ast.Node) (r registration, ok bool) {
	name, args := method(call), call.Args
	switch {
	case (name == "NewScore" || name == "NewScoreMax") && len(args) >= 2:
		// Before there was a registry, a test made its own score.
		r.test = symbol{e.file.folder, e.function.Name.Name}
	case slices.Contains([]string{"Add", "AddWithTask", "AddSub", "AddSubWithTask"}, name) && len(args) >= 3:
		test, ok := args[0].(*ast.Ident)
		if !ok || !strings.HasPrefix(test.Name, "Test") {
			return r, false
		}
		r.test = symbol{e.file.folder, test.Name}
	default:
		return r, false
	}

	weight := e.value(args[len(args)-1])
	if strings.HasPrefix(name, "AddSub") {
		if subtest := e.value(args[1]); subtest.Kind() == constant.String {
			r.subtest = constant.StringVal(subtest)
		} else {
			r.many, weight = true, constant.BinaryOp(constant.ToInt(weight), token.MUL, e.rounds(stack))
		}
	}
	if r.weight = -1; weight.Kind() == constant.Int {
		r.weight, _ = constant.Float64Val(weight)
	}
	return r, true
}

// rounds returns how often the innermost of the nodes runs.
func (e evaluator) rounds(stack []ast.Node) constant.Value {
	rounds := constant.MakeInt64(1)
	for _, n := range stack {
		switch n := n.(type) {
		case *ast.RangeStmt:
			rounds = constant.BinaryOp(rounds, token.MUL, e.length(n.X))
		case *ast.ForStmt, *ast.IfStmt, *ast.SwitchStmt, *ast.FuncLit:
			return constant.MakeUnknown()
		}
	}
	return rounds
}

// value returns the value of x, which is unknown unless it is made of integers, strings and lengths of tables.
func (e evaluator) value(x ast.Expr) constant.Value {
	switch x := e.resolve(x).(type) {
	case *ast.BasicLit:
		return constant.MakeFromLiteral(x.Value, x.Kind, 0)
	case *ast.CallExpr:
		if id, ok := x.Fun.(*ast.Ident); ok && id.Name == "len" && len(x.Args) == 1 {
			return e.length(x.Args[0])
		}
	case *ast.BinaryExpr:
		if e.depth++; e.depth > 8 {
			break
		}
		left, right := e.value(x.X), e.value(x.Y)
		isArithmetic := x.Op == token.ADD || x.Op == token.SUB || x.Op == token.MUL
		if left.Kind() == constant.Int && right.Kind() == constant.Int && isArithmetic {
			return constant.BinaryOp(left, x.Op, right)
		}
	}
	return constant.MakeUnknown()
}

func (e evaluator) length(x ast.Expr) constant.Value {
	if table, ok := e.resolve(x).(*ast.CompositeLit); ok {
		return constant.MakeInt64(int64(len(table.Elts)))
	}
	return constant.MakeUnknown()
}

// resolve returns the expression that x names: the last one that the function gives it before,
// or else that of its declaration in the package. It returns nil if there is no such one.
func (e evaluator) resolve(x ast.Expr) ast.Expr {
	for range 8 {
		id, ok := ast.Unparen(x).(*ast.Ident)
		if !ok {
			return ast.Unparen(x)
		}
		x = nil
		for _, d := range e.code.declared[symbol{e.file.pkg, id.Name}] {
			if spec, ok := d.node.(*ast.ValueSpec); ok {
				x, _ = assigned(spec, id.Name)
			}
		}
		for n := range ast.Preorder(e.function) {
			if value, ok := assigned(n, id.Name); ok && n.Pos() < id.Pos() && id.Pos() < e.function.End() {
				x = value
			}
		}
	}
	return nil
}

// assigned reports whether n gives name a value, and returns that if it is plain to see.
func assigned(n ast.Node, name string) (value ast.Expr, ok bool) {
	var names, values []ast.Expr
	switch n := n.(type) {
	case *ast.AssignStmt:
		if names = n.Lhs; n.Tok == token.DEFINE || n.Tok == token.ASSIGN {
			values = n.Rhs
		}
	case *ast.ValueSpec:
		for _, id := range n.Names {
			names = append(names, id)
		}
		values = n.Values
	case *ast.RangeStmt:
		names = []ast.Expr{n.Key, n.Value}
	case *ast.IncDecStmt:
		names = []ast.Expr{n.X}
	}

	i := slices.IndexFunc(names, func(x ast.Expr) bool {
		id, ok := x.(*ast.Ident)
		return ok && id.Name == name
	})
	if i >= 0 && len(values) == len(names) {
		value = values[i]
	}
	return value, i >= 0
}
