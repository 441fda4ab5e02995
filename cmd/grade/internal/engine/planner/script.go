package planner

import (
	"go/ast"
	"go/token"
	"sort"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
)

// A fragment is a piece of the teacher's Go that has a block of its own in the
// script: a step, the declaration of an input, or a condition.
type fragment struct {
	code           course.Code
	prefix, suffix string // Go that the planner puts around it
	input          string // the name of the generated input that it declares
	referenceOnly  bool   // it runs only in the reference's process
	inMove         bool   // it belongs to a move of a repeat
	// mustNotChange names the function that must leave its arguments unchanged,
	// in a case with that rule.
	mustNotChange string

	// brace, start and end locate the block's opening brace, the start of code and
	// the end of suffix. They are offsets in the script until it has been parsed.
	brace, start, end token.Pos
	stmts             []ast.Stmt // its own statements, without the blocks of later fragments
}

// last returns the statement that gives the fragment its value, if it has one.
func (f *fragment) last() *ast.ExprStmt {
	if len(f.stmts) == 0 {
		return nil
	}
	stmt, _ := f.stmts[len(f.stmts)-1].(*ast.ExprStmt)
	return stmt
}

// A script is one Go file that holds every fragment.
type script struct {
	text      strings.Builder
	depth     int         // the number of open blocks
	fragments []*fragment // in the order of the text
	file      *ast.File
}

// open writes f and leaves its block open, so that what follows sees its names.
func (s *script) open(f *fragment) *fragment {
	f.brace = token.Pos(s.text.Len())
	s.text.WriteString("{" + f.prefix)
	f.start = token.Pos(s.text.Len())
	s.text.WriteString(f.code.Text + "\n" + f.suffix + "\n")
	f.end = token.Pos(s.text.Len())
	s.depth++
	s.fragments = append(s.fragments, f)
	return f
}

// scope calls write, and then closes the blocks that it has left open.
func (s *script) scope(write func()) {
	depth := s.depth
	write()
	for ; s.depth > depth; s.depth-- {
		s.text.WriteString("}\n")
	}
}

// bind finds each fragment's statements in the parsed file.
func (s *script) bind(file *ast.File) {
	s.file = file
	byBrace := map[token.Pos]*fragment{}
	for _, f := range s.fragments {
		f.brace, f.start, f.end = f.brace+file.FileStart, f.start+file.FileStart, f.end+file.FileStart
		byBrace[f.brace] = f
	}

	ast.Inspect(file, func(n ast.Node) bool {
		if block, ok := n.(*ast.BlockStmt); ok && byBrace[block.Lbrace] != nil {
			f := byBrace[block.Lbrace]
			for _, stmt := range block.List {
				if _, empty := stmt.(*ast.EmptyStmt); !empty && stmt.Pos() < f.end {
					f.stmts = append(f.stmts, stmt)
				}
			}
		}
		return true
	})
}

// at returns the fragment that holds pos, or nil.
func (s *script) at(pos token.Pos) *fragment {
	i := sort.Search(len(s.fragments), func(i int) bool { return s.fragments[i].end > pos })
	if i == len(s.fragments) || pos < s.fragments[i].brace {
		return nil
	}
	return s.fragments[i]
}

// declarations are the helpers or the checkers.
type declarations struct {
	code  course.Code
	file  *ast.File
	start token.Pos // of code in file
}

func (d *declarations) contains(pos token.Pos) bool {
	return d.file.FileStart <= pos && pos <= d.file.FileEnd
}
