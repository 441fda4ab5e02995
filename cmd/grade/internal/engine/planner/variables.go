package planner

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/plan"
)

// findShared finds the objects that must outlive the function of their
// fragment: the inputs, and whatever a later fragment uses. It also counts how
// often steps use each input.
func (p *planner) findShared() {
	p.shared, p.inputs = map[types.Object]bool{}, map[types.Object]int{}
	for _, f := range p.script.fragments {
		if f.input != "" {
			obj := p.inputObject(f)
			p.shared[obj], p.inputs[obj] = true, 0
		}
	}

	for id, obj := range p.info.Uses {
		user, owner := p.script.at(id.Pos()), p.script.at(obj.Pos())
		if obj.Pkg() != p.pkg || user == nil || owner == nil || user == owner {
			continue
		}
		p.shared[obj] = true
		if _, isInput := p.inputs[obj]; isInput && !user.referenceOnly {
			p.inputs[obj]++
		}
	}

	for _, f := range p.script.fragments {
		p.shareTypes(f)
	}
}

// shareTypes shares the types and constants of a fragment that shares anything:
// what it shares may be made of them, though no later step names them.
func (p *planner) shareTypes(f *fragment) {
	var objects []types.Object
	for _, stmt := range f.stmts {
		for _, id := range declared(stmt) {
			objects = append(objects, p.info.Defs[id])
		}
	}
	if !slices.ContainsFunc(objects, func(obj types.Object) bool { return p.shared[obj] }) {
		return
	}

	for _, obj := range objects {
		switch obj.(type) {
		case *types.TypeName, *types.Const:
			p.shared[obj] = true
		}
	}
}

// inputObject returns the variable that an input's fragment declares.
func (p *planner) inputObject(f *fragment) types.Object { return p.info.Defs[declared(f.stmts[0])[0]] }

// variable returns the index of the package variable that points to obj, a
// variable that f declares, and adds it if it is new. Variables of the same
// name and type share one, so that steps that look alike can share a function
// too; but not if their origins differ, which is "" for an input.
func (p *planner) variable(obj types.Object, f *fragment, origin string) int {
	r := rewriter{planner: p}
	typ := r.typeCode(obj.Type(), obj.Pos())
	key := fmt.Sprint(obj.Name(), " ", f.inMove, " ", typ, " ", origin)
	index, ok := p.variables[key]
	if !ok {
		index = p.plan.Variables
		name := variableName(index)
		p.variables[key] = index
		p.plan.Variables++
		p.plan.Add(plan.Unit{
			Kind: plan.Variable, Index: index, Names: []string{name},
			Code: "var " + name + " *" + typ, Imports: r.imports,
		})
	}
	p.names[obj] = "(*" + variableName(index) + ")"
	return index
}

// origin returns a text that is equal for statements whose variables have the same types
// with every submission. With exact signatures, the skeleton's types settle that.
func (p *planner) origin(stmt ast.Stmt) string {
	if p.exercise.Signatures != course.CompatibleSignatures {
		return ""
	}
	var words []string
	for n := range ast.Preorder(stmt) {
		if id, ok := n.(*ast.Ident); ok {
			words = append(words, cmp.Or(p.names[p.info.Uses[id]], id.Name))
		} else {
			words = append(words, fmt.Sprintf("%T", n))
		}
	}
	return strings.Join(words, " ")
}

// variableName returns the name of the package variable with that index.
func variableName(index int) string { return fmt.Sprint(plan.Prefix, "v", index, plan.Suffix) }

// declared returns the names that stmt declares in its own block.
func declared(stmt ast.Stmt) (names []*ast.Ident) {
	switch stmt := stmt.(type) {
	case *ast.AssignStmt:
		for _, lhs := range stmt.Lhs {
			if id, ok := lhs.(*ast.Ident); ok && stmt.Tok == token.DEFINE {
				names = append(names, id)
			}
		}
	case *ast.DeclStmt:
		for _, spec := range stmt.Decl.(*ast.GenDecl).Specs {
			switch spec := spec.(type) {
			case *ast.ValueSpec:
				names = append(names, spec.Names...)
			case *ast.TypeSpec:
				names = append(names, spec.Name)
			}
		}
	}
	return slices.DeleteFunc(names, func(id *ast.Ident) bool { return id.Name == "_" })
}
