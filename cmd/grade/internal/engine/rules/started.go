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
		packages[d.file.Folder()] = d.tree.Name.Name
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
			start, end := tree.Name.Pos()-tree.FileStart, tree.Name.End()-tree.FileStart
			file.Data = slices.Concat(file.Data[:start], []byte(own), file.Data[end:])
		}
		missing = append(missing, file)
	}
	return missing
}
