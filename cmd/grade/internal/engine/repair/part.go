package repair

import (
	"go/ast"
	"go/scanner"
	"go/token"
	"iter"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
)

// A part is the least of a file that can be taken out or supplied on its own: a
// function, one spec of a type or variable, or a whole group of constants, since
// those count on each other's places.
type part struct {
	file *gosrc.File
	decl ast.Decl
	node ast.Node // decl, or one of its specs
}

// partsOf yields the parts of files, in their order. Imports are not among them.
func partsOf(files ...*gosrc.File) iter.Seq[part] {
	return func(yield func(part) bool) {
		for _, file := range files {
			for _, decl := range file.Syntax.Decls {
				nodes := []ast.Node{decl}
				if g, ok := decl.(*ast.GenDecl); ok && g.Tok != token.CONST {
					nodes = nil
					for _, spec := range g.Specs {
						nodes = append(nodes, spec)
					}
				}
				for _, node := range nodes {
					if _, isImport := node.(*ast.ImportSpec); !isImport && !yield(part{file, decl, node}) {
						return
					}
				}
			}
		}
	}
}

func (p part) names() []string { return gosrc.DeclaredNames(p.node) }

// function returns p's declaration if that is of a function or method, or else nil.
func (p part) function() *ast.FuncDecl {
	f, _ := p.node.(*ast.FuncDecl)
	return f
}

// isStub reports whether p is a function that the skeleton leaves to the student.
func (p part) isStub() bool {
	f := p.function()
	return f != nil && f.Body != nil && gosrc.ContainsStub(p.file.Source(f.Body))
}

// isAnonymous reports whether p is an init or a blank variable, which nothing can name.
func (p part) isAnonymous() bool {
	_, isVariable := p.node.(*ast.ValueSpec)
	return isVariable && len(p.names()) == 0 || slices.Contains(p.names(), "init")
}

// runsAtStart reports whether p is a variable whose initialiser makes a call.
func (p part) runsAtStart() (calls bool) {
	if _, isVariable := p.node.(*ast.ValueSpec); !isVariable {
		return false
	}
	ast.Inspect(p.node, func(n ast.Node) bool {
		_, isCall := n.(*ast.CallExpr)
		_, isFunction := n.(*ast.FuncLit)
		calls = calls || isCall
		return !isFunction
	})
	return calls
}

func (p part) remove() {
	if spec, ok := p.node.(ast.Spec); ok {
		p.file.RemoveSpec(p.decl.(*ast.GenDecl), spec)
	} else {
		p.file.Remove(p.node)
	}
}

// typeSpec finds the declaration of a package-level type, or returns nil.
func typeSpec(files []*gosrc.File, name string) (*gosrc.File, *ast.TypeSpec) {
	for p := range partsOf(files...) {
		if spec, ok := p.node.(*ast.TypeSpec); ok && spec.Name.Name == name {
			return p.file, spec
		}
	}
	return nil, nil
}

// tokensOf splits Go source into its tokens. It leaves out comments, and the commas
// and semicolons that only layout calls for, so the result can stand on one line.
func tokensOf(code string) (tokens []string) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(code)), []byte(code), nil, 0)
	for {
		_, tok, text := s.Scan()
		closes := tok == token.RBRACE || tok == token.RPAREN || tok == token.RBRACK || tok == token.EOF
		for last := len(tokens) - 1; closes && last >= 0 && (tokens[last] == ";" || tokens[last] == ","); last-- {
			tokens = tokens[:last]
		}
		switch {
		case tok == token.EOF:
			return tokens
		case !tok.IsLiteral():
			text = tok.String()
		}
		tokens = append(tokens, text)
	}
}

// essence returns a text that is equal for pieces of code that differ only in their
// layout, their comments, and the names under which their files import packages.
func essence(file *gosrc.File, n ast.Node) string {
	if n == nil {
		return ""
	}
	tokens := tokensOf(file.Source(n))
	for i := 1; i < len(tokens); i++ {
		if tokens[i] != "." || i > 1 && tokens[i-2] == "." {
			continue
		}
		if path := gosrc.ImportedAs(file.Syntax, tokens[i-1]); path != "" {
			tokens[i-1] = path
		}
	}
	return strings.Join(tokens, " ")
}
