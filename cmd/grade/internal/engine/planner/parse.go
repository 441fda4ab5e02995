package planner

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"maps"

	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
)

const packageClause = "package main;"

// parse parses the helpers and the checkers, and writes and parses the script.
func (p *planner) parse(context.Context) error {
	p.checkImportPolicy()
	p.helpers = p.parseDeclarations(p.exercise.Helpers)
	p.checkers = p.parseDeclarations(p.exercise.Checkers)

	p.script.text.WriteString(packageClause + liftDeclarations())
	for i := range p.exercise.Cases {
		p.script.text.WriteString("func _() {\n")
		p.script.scope(func() { p.cases = append(p.cases, p.writeCase(&p.exercise.Cases[i])) })
		p.script.text.WriteString("}\n")
	}

	// Each fragment is first parsed alone, so that a stray brace is blamed on
	// its own step.
	for _, f := range p.script.fragments {
		opening := packageClause + "func _() {" + f.prefix
		if file := p.parseCode(f.code, opening, "\n"+f.suffix+"\n}"); file != nil && len(file.Decls) != 1 {
			p.mistake(f.code.Pos, "this step has a } too many")
		}
	}
	if len(p.mistakes) > 0 {
		return nil
	}

	file, err := parser.ParseFile(p.fset, "steps.go", p.script.text.String(), parser.SkipObjectResolution)
	if err != nil {
		return fmt.Errorf("%s: the steps do not fit in one file: %w", p.exercise.Path, err)
	}
	p.script.bind(file)
	return nil
}

// parseCode parses code between the texts that make a file of it. If that
// fails, it records a mistake and returns nil.
func (p *planner) parseCode(code course.Code, opening, closing string) *ast.File {
	file, err := parser.ParseFile(p.fset, "", opening+code.Text+closing, parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		cause := list[0].Msg
		if p.inside != nil {
			p.mistake(code.At(list[0].Pos.Offset-len(opening)), SyntaxError+cause)
			return nil
		}
		if strings.Contains(cause, "rune literal") {
			cause += `: a string in Go has "double quotes"`
		}
		p.mistake(code.At(list[0].Pos.Offset-len(opening)), "this is not Go: "+cause)
		return nil
	}
	return file
}

// parseDeclarations parses the helpers or the checkers. It moves their imports
// to p.packages, so that those hold for the steps too.
func (p *planner) parseDeclarations(code course.Code) declarations {
	file := p.parseCode(code, packageClause, "\n")
	if file == nil {
		return declarations{}
	}
	d := declarations{code: code, file: file, start: file.FileStart + token.Pos(len(packageClause))}

	imports := file.Imports
	file.Imports = nil
	file.Decls = slices.DeleteFunc(file.Decls, func(decl ast.Decl) bool {
		g, ok := decl.(*ast.GenDecl)
		return ok && g.Tok == token.IMPORT
	})
	for _, spec := range imports {
		switch path := gosrc.ImportPath(spec); {
		case !slices.Contains(p.tools.Std(), path) && !slices.Contains(slices.Collect(maps.Values(p.packages)), path):
			p.mistake(code.At(int(spec.Path.Pos()-d.start)),
				spec.Path.Value+" is not a package of the standard library")
		case spec.Name == nil:
			p.packages[gosrc.PackageName(path)] = path
		case spec.Name.Name == ".":
			addImport(file, ".", path)
		default:
			p.packages[spec.Name.Name] = path
		}
	}
	return d
}
