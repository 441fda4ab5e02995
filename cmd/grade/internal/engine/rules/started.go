package rules

import (
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
)

// Started reports whether files declare anything that the skeleton does not have in
// the same words. Layout, comments, imports and stubs do not count, and neither does
// the file that a declaration is in.
func Started(files, skeleton []course.File) bool {
	given := map[string]bool{}
	for _, d := range declarations(skeleton) {
		given[d.words(d.decl)] = true
	}
	return slices.ContainsFunc(declarations(files), func(d declaration) bool {
		return !d.isStub() && !given[d.words(d.decl)]
	})
}

// HasStubs reports whether any function of files is [course.Stub] and nothing else.
func HasStubs(files []course.File) bool {
	return slices.ContainsFunc(declarations(files), declaration.isStub)
}

// A declaration stands at the top level of a file, and is no import.
type declaration struct {
	decl ast.Decl
	tree *ast.File
	file course.File
}

func declarations(files []course.File) (all []declaration) {
	trees, _ := gosrc.Parse(token.NewFileSet(), "", files, parser.ParseComments)
	for i, tree := range trees {
		for _, decl := range tree.Decls {
			if group, ok := decl.(*ast.GenDecl); !ok || group.Tok != token.IMPORT {
				all = append(all, declaration{decl, tree, files[i]})
			}
		}
	}
	return all
}

func (d declaration) isStub() bool {
	f, ok := d.decl.(*ast.FuncDecl)
	return ok && gosrc.IsStub(f)
}

// words returns the tokens of a part of d, without those that depend on its layout.
func (d declaration) words(part ast.Node) string {
	text := d.file.Data[part.Pos()-d.tree.FileStart : min(part.End(), d.tree.FileEnd)-d.tree.FileStart]
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(text)), text, nil, 0)

	var words strings.Builder
	for _, tok, literal := s.Scan(); tok != token.EOF; _, tok, literal = s.Scan() {
		if tok != token.SEMICOLON && tok != token.COMMA {
			words.WriteString(tok.String() + literal + " ")
		}
	}
	return words.String()
}

// LeftOut returns the files of the skeleton of which files declare nothing, each with
// the package clause that files have in its folder.
func LeftOut(files, skeleton []course.File) (missing []course.File) {
	type name struct{ folder, text string }
	declared, packages := map[name]bool{}, map[string]string{}
	for _, d := range declarations(files) {
		packages[d.file.Folder()] = strings.TrimSuffix(d.tree.Name.Name, "_test")
		for _, text := range gosrc.DeclaredNames(d.decl) {
			declared[name{d.file.Folder(), text}] = text != "init"
		}
	}

	for _, file := range skeleton {
		given := declarations([]course.File{file})
		isDeclared := func(text string) bool { return declared[name{file.Folder(), text}] }
		overlaps := func(d declaration) bool { return slices.ContainsFunc(gosrc.DeclaredNames(d.decl), isDeclared) }
		namesake := func(own course.File) bool { return own.Name == file.Name }
		if len(given) == 0 || slices.ContainsFunc(given, overlaps) || slices.ContainsFunc(files, namesake) {
			continue
		}

		if own, tree := packages[file.Folder()], given[0].tree; own != "" {
			start := int(tree.Name.Pos() - tree.FileStart)
			end := start + len(strings.TrimSuffix(tree.Name.Name, "_test"))
			file.Data = slices.Concat(file.Data[:start], []byte(own), file.Data[end:])
		}
		missing = append(missing, file)
	}
	return missing
}

// OwnTests returns the tests in files that the student wrote or extended. A test that has the
// body of a given one counts only if it uses something that was changed, such as a table.
func OwnTests(files, given []course.File) (own []course.Test) {
	copied := map[string]bool{}
	for _, d := range declarations(given) {
		copied[d.code()] = true
	}

	all, changed := declarations(files), map[string]bool{} // by name
	isOwn := func(d declaration) bool {
		for n := range ast.Preorder(d.decl) {
			if id, ok := n.(*ast.Ident); ok && changed[id.Name] {
				return true
			}
		}
		return !copied[d.code()]
	}
	for before := -1; len(changed) > before; {
		before = len(changed)
		for _, d := range all {
			if isOwn(d) {
				for _, name := range gosrc.DeclaredNames(d.decl) {
					changed[name] = true
				}
			}
		}
	}

	trees, _ := gosrc.Parse(token.NewFileSet(), "", files, parser.ParseComments)
	for i, tree := range trees {
		for _, test := range gosrc.Tests(tree) {
			if changed[test.Name] && test.Kind != gosrc.MainFunction {
				own = append(own, course.Test{Name: test.Name, Package: files[i].Folder()})
			}
		}
	}
	return own
}

// code returns the words of d. Of a function it takes only the body, so that a copy under
// another name is the same.
func (d declaration) code() string {
	if f, ok := d.decl.(*ast.FuncDecl); ok && f.Body != nil {
		return d.words(f.Body)
	}
	return d.words(d.decl)
}
