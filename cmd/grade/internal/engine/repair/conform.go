package repair

import (
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/types"
	"maps"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// conform holds s.Checked against the skeleton's API, and edits what the steps could
// not use as it is.
func (s *Source) conform() {
	if s.conformed = true; s.repairer.noAPI {
		return
	}
	api, replaced := s.repairer.api, map[string]bool{}
	for _, name := range api.Scope().Names() {
		switch wanted := api.Scope().Lookup(name).(type) {
		case *types.Func:
			replaced[name] = wanted.Exported() && s.needsStandIn(name, wanted)
		case *types.TypeName:
			named, ok := wanted.Type().(*types.Named)
			if !ok || !wanted.Exported() || s.Checked.Pkg.Scope().Lookup(name) == nil {
				continue
			}
			for method := range named.Methods() {
				function := name + "." + method.Name()
				replaced[function] = method.Exported() && s.needsStandIn(function, method)
			}
		}
	}

	// To the syntax, a function that is being renamed still has its name.
	declared := gosrc.PackageNames(s.Files)
	maps.DeleteFunc(declared, func(name string, _ bool) bool { return replaced[name] })
	s.supplyBeside(declared, func(name string) bool { return replaced[name] })
	s.exposeTypes()
}

// typeCheck sets s.Checked. Type errors only set s.Unread: the compiler has accepted the files.
func (s *Source) typeCheck(ctx context.Context) error {
	code := fmt.Sprintf("package %s; var %s, %s func(interface{})", s.repairer.plan.Package, BrokenCall, CoverCall)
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
	c.Pkg, mistakes, err = s.repairer.checker.Check(ctx, s.Path, s.fset, files, c.Info, s.Imported)
	forgetLongConstants(c)
	s.Checked = c
	s.noteUnread(mistakes)
	return err
}

// needsStandIn holds the student's function against the skeleton's, and reports whether
// the steps must get the skeleton's instead.
func (s *Source) needsStandIn(name string, wanted *types.Func) bool {
	found := s.Checked.Lookup(name)
	switch {
	case found == nil:
		return s.canSupply(name)
	case s.Unread != nil && hasUnknownType(found.Type()):
		return false // the steps will show whether it fits
	}

	signature, isFunction := found.Type().Underlying().(*types.Signature)
	if isFunction && gosrc.SignatureFits(wanted, signature, s.Checked.Pkg) {
		s.forwardValues(name, wanted, found)
		return false
	}

	problem := s.wrongSignature(name, wanted, found)
	if isFunction && s.repairer.signatures == course.CompatibleSignatures {
		s.Deviations, s.Irregular = append(s.Deviations, problem), true
		return false
	}
	*s.report(diag.Pos{}, name, problem.Message) = problem
	s.Broken[name] = true
	if !s.canRename(name, found) {
		s.withhold(name)
		return false
	}
	s.renameAside(found)
	return true
}

func (s *Source) withhold(function string) {
	s.Broken[function], s.Withheld[function], s.Irregular = true, true, true
}

// canSupply reports whether the skeleton's function can be added to a submission that
// lacks it. If not, it is reported and withheld.
func (s *Source) canSupply(function string) bool {
	typ, method, isMethod := strings.Cut(function, ".")
	if !isMethod || s.supplied[function] {
		return true
	}

	switch b, named := s.boxingOf(typ); {
	case !named || b.typ.Pkg() != s.Checked.Pkg:
		if file, spec := typeSpec(s.Files, typ); spec != nil {
			s.report(file.Position(spec.Assign), function, i18n.T(
				"%s is an alias, so it cannot have the method %s: leave out the =",
				"%s is een alias, en kan dus geen methode %s hebben: laat de = weg", typ, method))
		}
	case s.noticing(function).finds(s.handedIn()):
		s.reportMissing(function)
	default:
		return true
	}
	s.withhold(function)
	return false
}

// canRename reports whether the student's code would do the same if found had another name.
func (s *Source) canRename(function string, found types.Object) bool {
	typ, _, isMethod := strings.Cut(function, ".")
	if !isMethod {
		_, isType := found.(*types.TypeName)
		return !isType
	}
	_, decl := s.declaration(found)
	b, named := s.boxingOf(typ)
	return decl != nil && gosrc.FuncName(decl) == function && named && !search(b.find).finds(s.Files)
}

// wrongSignature returns the diagnostic for found, which is not the function that is wanted.
func (s *Source) wrongSignature(name string, wanted *types.Func, found types.Object) result.Diagnostic {
	d := result.Diagnostic{
		Message: i18n.T("%s does not have the signature that was asked for",
			"%s heeft niet de gevraagde signatuur", name),
		Want:  s.repairer.skeletonFunction(name),
		Found: types.ObjectString(found, types.RelativeTo(s.Checked.Pkg)),
	}
	if found.Pkg() == s.Checked.Pkg {
		d.Location = s.LocatePos(found.Pos())
	}
	d.Function = name
	if file, decl := s.declaration(found); decl != nil {
		d.Found = file.Signature(decl)
	}
	if signature, ok := found.Type().Underlying().(*types.Signature); ok {
		d.Help = signatureHelp(wanted.Signature(), signature)
	}
	return d
}

// forwardValues lets the steps call a method through an interface on a value, as the
// skeleton does, where the student gave it a pointer receiver. It does nothing if the
// student's code could tell.
func (s *Source) forwardValues(name string, wanted *types.Func, found types.Object) {
	file, decl := s.declaration(found)
	if decl == nil || gosrc.FuncName(decl) != name || !slices.Contains(s.repairer.plan.Dispatched, wanted.Name()) {
		return
	}
	receiver := found.(*types.Func).Signature().Recv()
	if !isPointer(receiver) || isPointer(wanted.Signature().Recv()) || needsPointer(s.Checked.Info, decl, receiver) {
		return
	}

	b, named := s.boxingOf(gosrc.ReceiverType(decl))
	if b.valuesOnly = true; named && (!s.seeks(wanted.Name()) || !search(b.find).finds(s.Files)) {
		s.renameAside(found)
		file.Append(forwarder(file, decl))
	}
}

// needsPointer reports whether f changes its receiver or compares it, so that a pointer
// to a copy would not do.
func needsPointer(info *types.Info, f *ast.FuncDecl, receiver *types.Var) bool {
	for n := range ast.Preorder(f) {
		operands := gosrc.Modified(n)
		if comparison, ok := n.(*ast.BinaryExpr); ok {
			if id, ok := comparison.X.(*ast.Ident); ok {
				operands = append(operands, id)
			}
		}
		for _, operand := range operands {
			for inner := range ast.Preorder(operand) {
				if id, ok := inner.(*ast.Ident); ok && info.Uses[id] == receiver {
					return true
				}
			}
		}
	}
	return false
}

// exposeTypes gives an exported alias to each unexported type that the steps must name,
// to keep a variable of it. A function that deviates may return any.
func (s *Source) exposeTypes() {
	for p := range partsOf(s.Files...) {
		spec, ok := p.node.(*ast.TypeSpec)
		if !ok || spec.Name.IsExported() || spec.Name.Name == "_" ||
			len(s.Deviations) == 0 && !slices.Contains(s.repairer.plan.Exposed, spec.Name.Name) {
			continue
		}

		parameters, arguments := "", ""
		if spec.TypeParams != nil {
			var names []string
			for _, field := range spec.TypeParams.List {
				for _, id := range field.Names {
					names = append(names, id.Name)
				}
			}
			parameters, arguments = p.file.Source(spec.TypeParams), "["+strings.Join(names, ", ")+"]"
		}
		p.file.Append("type " + plan.ExposedPrefix + spec.Name.Name + parameters + " = " + spec.Name.Name + arguments)
	}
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
