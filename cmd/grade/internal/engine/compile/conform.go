package compile

import (
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// conform type-checks the submission, holds it against the skeleton's API, and
// edits what the steps could not use as it is.
func (b *build) conform(ctx context.Context) error {
	api, err := b.skeletonTypes(ctx)
	if err != nil {
		return err
	}
	if err := b.typeCheck(ctx); err != nil {
		return err
	}
	replaced := map[string]bool{}
	for _, name := range api.Scope().Names() {
		switch wanted := api.Scope().Lookup(name).(type) {
		case *types.Func:
			replaced[name] = wanted.Exported() && !b.conformFunction(name, wanted)
		case *types.TypeName:
			named, ok := wanted.Type().(*types.Named)
			if !ok || !wanted.Exported() || b.Source.Pkg.Scope().Lookup(name) == nil {
				continue
			}
			b.defineAlias(named)
			for method := range named.Methods() {
				replaced[name+"."+method.Name()] = method.Exported() && !b.conformFunction(name+"."+method.Name(), method)
			}
		}
	}
	b.supply(func(name string) bool { return replaced[name] && !b.supplied[name] }, nil)
	b.exposeTypes()
	b.removeSpoiledVariables()
	return nil
}

func (b *build) typeCheck(ctx context.Context) error {
	glue, err := parser.ParseFile(b.fset, "", fmt.Sprintf("package %s; var %s func(interface{})", b.plan.Package, brokenCall), 0)
	if err != nil {
		return err
	}
	s := checked{gosrc.Checked{Fset: b.fset, Info: gosrc.NewInfo()}}
	for _, d := range b.drafts {
		s.Files = append(s.Files, d.file)
	}
	s.Pkg, _, err = b.tools.Check(ctx, b.Path, b.fset, append(slices.Clip(s.Files), glue), s.Info, nil)
	s.forgetLongConstants()
	b.Source = s
	return err
}

// conformFunction reports whether the student's function can stay in its place.
func (b *build) conformFunction(name string, wanted *types.Func) bool {
	found := b.Source.Lookup(name)
	if found == nil {
		return false
	}
	d, decl := b.declaration(found)
	signature, isFunction := found.Type().Underlying().(*types.Signature)
	if isFunction && gosrc.SignatureFits(wanted, signature, b.Source.Pkg) {
		if decl != nil && isPointer(signature.Recv()) && !isPointer(wanted.Signature().Recv()) &&
			slices.Contains(b.plan.Dispatched, wanted.Name()) && gosrc.FuncName(decl) == name {
			b.makeWay(found)
			d.add(forwarder(d, decl))
		}
		return true
	}
	problem := b.report(position(b.fset, found.Pos()), name,
		i18n.T("%s does not have the signature that was asked for", "%s heeft niet de gevraagde signatuur", name))
	problem.Want, problem.Found = b.skeletonFunction(name), types.ObjectString(found, types.RelativeTo(b.Source.Pkg))
	if decl != nil {
		problem.Found = signatureText(d, decl)
	}
	if isFunction {
		problem.Help = signatureHelp(wanted.Signature(), signature)
	}
	b.Broken[name] = true
	if found.Pkg() == b.Source.Pkg {
		b.makeWay(found)
	}
	return false
}

func isPointer(receiver *types.Var) bool {
	if receiver == nil {
		return false
	}
	_, ok := types.Unalias(receiver.Type()).(*types.Pointer)
	return ok
}

func (b *build) declaration(obj types.Object) (*draft, *ast.FuncDecl) {
	for _, d := range b.drafts {
		for _, decl := range d.file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && f.Name.Pos() == obj.Pos() && obj.Pkg() == b.Source.Pkg {
				return d, f
			}
		}
	}
	return nil, nil
}

// makeWay renames obj and its uses, so that the student's own code goes on
// using it while the steps get something else.
func (b *build) makeWay(obj types.Object) {
	for _, d := range b.drafts {
		for n := range ast.Preorder(d.file) {
			id, ok := n.(*ast.Ident)
			if ok && b.Source.Info.ObjectOf(id) != nil && origin(b.Source.Info.ObjectOf(id)) == origin(obj) {
				d.replace(id.Pos(), id.End(), plan.OwnPrefix+id.Name)
			}
		}
	}
}

// forwarder returns a method with a value receiver that calls the renamed f.
// Without it, a value would not have the method inside an interface.
func forwarder(d *draft, f *ast.FuncDecl) string {
	var params, args []string
	for _, field := range f.Type.Params.List {
		for range max(len(field.Names), 1) {
			name := fmt.Sprint(plan.Prefix, len(args))
			params = append(params, name+" "+d.source(field.Type))
			if _, variadic := field.Type.(*ast.Ellipsis); variadic {
				name += "..."
			}
			args = append(args, name)
		}
	}
	results, verb := "", ""
	if f.Type.Results.NumFields() > 0 {
		results, verb = d.source(f.Type.Results), "return "
	}
	receiver := strings.Replace(d.source(f.Recv.List[0].Type), "*", "", 1)
	return fmt.Sprintf("func (%s %s) %s(%s) %s { %s%[1]s.%[7]s%[3]s(%[8]s) }",
		plan.Prefix, receiver, f.Name.Name, strings.Join(params, ", "), results, verb, plan.OwnPrefix, strings.Join(args, ", "))
}

// removeSpoiledVariables takes out the variables whose initialisers call a
// broken function. That would stop the package from starting at all; this way
// only the functions that use them are lost.
func (b *build) removeSpoiledVariables() {
	// Taking one out breaks the functions that use it, which can spoil the next.
	spoiled, names := map[ast.Spec]bool{}, map[string]bool{}
	for again := len(b.Broken) > 0; again; {
		again = false
		for _, d := range b.drafts {
			for g, spec := range d.variables {
				if spoiled[spec] || !b.Source.callsAtStart(spec) || b.Source.brokenFrom(spec) == "" && !b.Source.needs(spec, names) {
					continue
				}
				d.removeSpec(g, spec)
				spoiled[spec], again = true, true
				for _, name := range declaredNames(spec) {
					b.removed[name], names[name] = true, true
				}
			}
		}
	}
}

// variables yields the package variables that d declares.
func (d *draft) variables(yield func(*ast.GenDecl, ast.Spec) bool) {
	for _, decl := range d.file.Decls {
		if g, ok := decl.(*ast.GenDecl); ok && g.Tok == token.VAR {
			for _, spec := range g.Specs {
				if !yield(g, spec) {
					return
				}
			}
		}
	}
}
