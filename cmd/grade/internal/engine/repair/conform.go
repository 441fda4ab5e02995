package repair

import (
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/types"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// conform type-checks the submission, holds it against the skeleton's API, and
// edits what the steps could not use as it is.
func (s *Source) conform(ctx context.Context) error {
	api, err := s.repairer.API(ctx)
	if err != nil {
		return err
	}
	if err := s.typeCheck(ctx); err != nil {
		return err
	}

	replaced := map[string]bool{}
	for _, name := range api.Scope().Names() {
		switch wanted := api.Scope().Lookup(name).(type) {
		case *types.Func:
			replaced[name] = wanted.Exported() && !s.conformFunction(name, wanted)
		case *types.TypeName:
			named, ok := wanted.Type().(*types.Named)
			if !ok || !wanted.Exported() || s.Checked.Pkg.Scope().Lookup(name) == nil {
				continue
			}
			s.defineAlias(named)
			for method := range named.Methods() {
				function := name + "." + method.Name()
				replaced[function] = method.Exported() && !s.conformFunction(function, method)
			}
		}
	}

	s.supply(func(name string) bool { return replaced[name] && !s.supplied[name] }, nil)
	s.exposeTypes()
	s.removeBrokenVariables()
	return nil
}

// typeCheck sets s.Checked. Type errors only set s.Unread: the compiler has accepted the files.
func (s *Source) typeCheck(ctx context.Context) error {
	code := fmt.Sprintf("package %s; var %s func(interface{})", s.repairer.plan.Package, BrokenCall)
	glue, err := parser.ParseFile(s.fset, "", code, 0)
	if err != nil {
		return err
	}

	c := gosrc.Checked{Fset: s.fset, Info: gosrc.NewInfo()}
	for _, file := range s.Files {
		c.Files = append(c.Files, file.Syntax)
	}
	var mistakes []types.Error
	files := append(slices.Clip(c.Files), glue)
	c.Pkg, mistakes, err = s.repairer.checker.Check(ctx, s.Path, s.fset, files, c.Info, nil)
	forgetLongConstants(c)
	s.Checked = c
	s.noteUnread(mistakes)
	return err
}

// conformFunction reports whether the student's function can stay in its place.
func (s *Source) conformFunction(name string, wanted *types.Func) bool {
	found := s.Checked.Lookup(name)
	if found == nil {
		return false
	}

	if s.Unread != nil && hasUnknownType(found.Type()) {
		return true // the steps will show whether it fits
	}

	file, decl := s.declaration(found)
	signature, isFunction := found.Type().Underlying().(*types.Signature)
	if isFunction && gosrc.SignatureFits(wanted, signature, s.Checked.Pkg) {
		if decl != nil && isPointer(signature.Recv()) && !isPointer(wanted.Signature().Recv()) &&
			slices.Contains(s.repairer.plan.Dispatched, wanted.Name()) && gosrc.FuncName(decl) == name {
			s.renameAside(found)
			file.Append(forwarder(file, decl))
		}
		return true
	}

	problem := s.report(s.position(found.Pos()), name,
		i18n.T("%s does not have the signature that was asked for", "%s heeft niet de gevraagde signatuur", name))
	problem.Want = s.repairer.skeletonFunction(name)
	problem.Found = types.ObjectString(found, types.RelativeTo(s.Checked.Pkg))
	if decl != nil {
		problem.Found = file.Signature(decl)
	}
	if isFunction {
		problem.Help = signatureHelp(wanted.Signature(), signature)
	}

	s.Broken[name] = true
	if found.Pkg() == s.Checked.Pkg {
		s.renameAside(found)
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

// declaration finds the declaration of one of the package's functions, or returns nil.
func (s *Source) declaration(obj types.Object) (*gosrc.File, *ast.FuncDecl) {
	for _, file := range s.Files {
		for _, decl := range file.Syntax.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && f.Name.Pos() == obj.Pos() && obj.Pkg() == s.Checked.Pkg {
				return file, f
			}
		}
	}
	return nil, nil
}

// renameAside renames obj and its uses, so that the student's own code goes on
// using it while the steps get something else.
func (s *Source) renameAside(obj types.Object) {
	for _, file := range s.Files {
		for n := range ast.Preorder(file.Syntax) {
			id, ok := n.(*ast.Ident)
			if ok && s.Checked.Info.ObjectOf(id) != nil && origin(s.Checked.Info.ObjectOf(id)) == origin(obj) {
				file.Replace(id.Pos(), id.End(), plan.OwnPrefix+id.Name)
			}
		}
	}
}

// forwarder returns a method with a value receiver that calls the renamed f.
// Without it, a value would not have the method inside an interface.
func forwarder(file *gosrc.File, f *ast.FuncDecl) string {
	var params, args []string
	for _, field := range f.Type.Params.List {
		for range max(len(field.Names), 1) {
			name := fmt.Sprint(plan.Prefix, len(args))
			params = append(params, name+" "+file.Source(field.Type))
			if _, variadic := field.Type.(*ast.Ellipsis); variadic {
				name += "..."
			}
			args = append(args, name)
		}
	}

	results, verb := "", ""
	if f.Type.Results.NumFields() > 0 {
		results, verb = file.Source(f.Type.Results), "return "
	}
	receiver := strings.Replace(file.Source(f.Recv.List[0].Type), "*", "", 1)
	return fmt.Sprintf("func (%s %s) %s(%s) %s { %s%[1]s.%[7]s%[3]s(%[8]s) }",
		plan.Prefix, receiver, f.Name.Name, strings.Join(params, ", "), results,
		verb, plan.OwnPrefix, strings.Join(args, ", "))
}

// origin returns the generic object that obj is an instance of, or else obj.
func origin(obj types.Object) types.Object {
	switch obj := obj.(type) {
	case *types.Func:
		return obj.Origin()
	case *types.Var:
		return obj.Origin()
	}
	return obj
}
