package submission

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/text/textfile"
)

// syntax is what the parser tells of a file. No type checker is asked, because only
// source that the compiler has accepted within its limits is safe to give to one.
type syntax struct {
	file     *ast.File       // nil if the file does not parse
	imports  []string        // as far as they can be read
	free     map[string]bool // the names that it uses and does not declare
	mentions map[string]int  // how often each identifier occurs
}

// syntax parses s on first use. Most submissions are one file, and never ask.
func (s *Source) syntax() *syntax {
	if s.parsed != nil {
		return s.parsed
	}
	s.parsed = &syntax{free: map[string]bool{}, mentions: map[string]int{}}
	file, err := parser.ParseFile(token.NewFileSet(), "", textfile.Text(s.data), 0)
	s.parsed.imports = gosrc.ImportPaths(file)
	if err != nil {
		for name := range s.outline.Used {
			s.parsed.free[name] = s.outline.Declared[name] == 0
		}
		return s.parsed
	}

	s.parsed.file = file
	for _, id := range file.Unresolved { // the parser's scopes need no type checker
		s.parsed.free[id.Name] = true
	}
	ast.Inspect(file, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			s.parsed.mentions[n.Name]++
		case *ast.CompositeLit:
			s.parsed.addKeys(n)
		}
		return true
	})
	return s.parsed
}

// addKeys counts the keys of a literal as free names, unless it is known to be a struct.
// The parser leaves them out, as it cannot tell a constant from a field.
func (x *syntax) addKeys(literal *ast.CompositeLit) {
	if name, ok := literal.Type.(*ast.Ident); ok && name.Obj != nil {
		if spec, ok := name.Obj.Decl.(*ast.TypeSpec); ok {
			if _, isStruct := spec.Type.(*ast.StructType); isStruct {
				return
			}
		}
	}
	for _, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			if key, ok := pair.Key.(*ast.Ident); ok && key.Obj == nil {
				x.free[key.Name] = true
			}
		}
	}
}

// A solution is files that are compiled together.
type solution []*Source

func (files solution) declares(name string) bool {
	return slices.ContainsFunc(files, func(s *Source) bool { return s.outline.Declared[name] != 0 })
}

// lacks reports whether the files use a name that none of them declares.
func (files solution) lacks(name string) bool {
	return !files.declares(name) && slices.ContainsFunc(files, func(s *Source) bool { return s.syntax().free[name] })
}

// refersTo reports whether the files would not compile without other: it declares a name
// that they lack, or a method of one of their types that they call.
func (files solution) refersTo(other *Source) bool {
	for name := range other.outline.Declared {
		_, method, isMethod := strings.Cut(name, ".")
		called := func(s *Source) bool { return s.outline.Used[method] }
		if isMethod && files.gainsMethod(name, other) && slices.ContainsFunc(files, called) ||
			!isMethod && name != "main" && files.lacks(name) && !files.builtInServes(name, other) {
			return true
		}
	}
	return false
}

// gainsMethod reports whether name, which other declares, is a new method of one of the
// files' types.
func (files solution) gainsMethod(name string, other *Source) bool {
	receiver, _, isMethod := strings.Cut(name, ".")
	return isMethod && files.declares(receiver) && !files.declares(name) && other.outline.Declared[receiver] == 0
}

// needs reports whether the files would mean something else without other: they refer to
// it, it adds a method such as String to one of their types, or it sets one of their
// variables at the start.
func (files solution) needs(other *Source) bool {
	if files.refersTo(other) {
		return true
	}
	for name := range other.outline.Declared {
		if files.gainsMethod(name, other) && other.syntax().file != nil {
			return true
		}
	}

	return other.runsAtStart() && slices.ContainsFunc(files, func(s *Source) bool {
		for name := range s.outline.Declared {
			if name != "main" && other.syntax().free[name] && other.mayChange(name, s) {
				return true
			}
		}
		return false
	})
}

// runsAtStart reports whether s has code that runs before main does: an init
// function, or a blank variable such as var _ = register(x).
func (s *Source) runsAtStart() bool {
	if s.outline.HasInit || s.syntax().file == nil {
		return s.outline.HasInit
	}
	for _, decl := range s.syntax().file.Decls {
		if vars, ok := decl.(*ast.GenDecl); ok && vars.Tok == token.VAR {
			for _, spec := range vars.Specs {
				if v := spec.(*ast.ValueSpec); v.Names[0].Name == "_" && v.Type == nil {
					return true
				}
			}
		}
	}
	return false
}

// mayChange reports whether the start of s may change the state of owner through name.
// A function can do so only if owner has data. Of a file that does not parse, only a
// direct mention of that data counts.
func (s *Source) mayChange(name string, owner *Source) bool {
	if owner.outline.Declared[name] == gosrc.DataDecl {
		return true
	}
	for _, kind := range owner.outline.Declared {
		if kind == gosrc.DataDecl {
			return s.syntax().file != nil
		}
	}
	return false
}
