package advice

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
)

// maxLexemes bounds the work of matching patterns. A longer line gets only the help that
// follows from the compiler's message.
const maxLexemes = 120

// A site is an error with the code around it, and what a rule has picked out of them.
type site struct {
	files []course.File
	trees []*ast.File // of files, once they are needed
	all   []Error
	index int    // of the file with the error
	name  string // that file's name
	text  string // and its text

	line, offset int
	readings     []string // of the message
	syntax       bool     // it is a syntax error
	unused       bool     // it says that something is not used

	vars       variables
	start, end int // the bytes of text that a rewrite replaces, or -1
}

// newSite returns nil if e is not in one of the files.
func newSite(files []course.File, all []Error, e Error) *site {
	index := slices.IndexFunc(files, func(f course.File) bool { return f.Name == e.Pos.File })
	if index < 0 || e.Pos.Line < 1 {
		return nil
	}

	s := &site{
		files: files, trees: make([]*ast.File, len(files)), all: all,
		index: index, name: e.Pos.File, text: string(files[index].Data), line: e.Pos.Line,
	}
	for range s.line - 1 {
		_, end := s.lineSpan(s.offset)
		s.offset = min(end+1, len(s.text))
	}
	_, end := s.lineSpan(s.offset)
	s.offset = min(s.offset+max(e.Pos.Col-1, 0), end)

	const longest = 2000
	s.readings = readings(e.Text[:min(len(e.Text), longest)])
	s.syntax, s.unused = isSyntaxError(e, s.name, s.text), isUnused(e)
	s.start, s.end = -1, -1
	return s
}

// lineSpan returns the bytes of the line that holds offset, without its line end.
func (s *site) lineSpan(offset int) (start, end int) {
	length := strings.IndexByte(s.text[offset:], '\n')
	if length < 0 {
		length = len(s.text) - offset
	}
	return strings.LastIndexByte(s.text[:offset], '\n') + 1, offset + length
}

func (s *site) lineAt(offset int) string {
	start, end := s.lineSpan(offset)
	return s.text[start:end]
}

func (s *site) lineNumber(offset int) int { return strings.Count(s.text[:offset], "\n") + 1 }

func (s *site) lexemesAt(offset int) []lexeme {
	start, end := s.lineSpan(offset)
	if lexemes := lex(s.text[start:end], start); len(lexemes) <= maxLexemes {
		return lexemes
	}
	return nil
}

func indentation(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// endOfCodeAbove returns the offset at which the last code before the error's line ends.
func (s *site) endOfCodeAbove() int {
	for start, _ := s.lineSpan(s.offset); start > 0; start, _ = s.lineSpan(start - 1) {
		if lexemes := s.lexemesAt(start - 1); len(lexemes) > 0 {
			return lexemes[len(lexemes)-1].end
		}
	}
	return 0
}

// wholeLine picks out all the code on the error's line, and makes it $line. What was picked
// out before is between $before and $after.
func wholeLine(s *site) bool {
	lexemes := s.lexemesAt(s.offset)
	if len(lexemes) == 0 {
		return false
	}

	start, end := lexemes[0].start, lexemes[len(lexemes)-1].end
	if start <= s.start && s.start < s.end && s.end <= end {
		s.vars["before"], s.vars["after"] = s.text[start:s.start], s.text[s.end:end]
	}
	s.start, s.end, s.vars["line"] = start, end, s.text[start:end]
	return true
}

// function returns the first line of the function that the error is in, or nil. It does not
// need the rest of the file to parse.
func (s *site) function() *ast.FuncDecl {
	start := strings.LastIndex(s.text[:s.offset], "\nfunc ")
	if start < 0 || strings.Contains(s.text[start:s.offset], "\n}\n\n") {
		return nil
	}

	head := s.lineAt(start + 1)
	for _, l := range lex(head, 0) {
		if l.text == "{" && !l.tight {
			head = head[:l.start]
			break
		}
	}
	file, err := parser.ParseFile(token.NewFileSet(), "", "package p\n"+strings.TrimRight(head, "{ \r"), 0)
	if err != nil || len(file.Decls) != 1 {
		return nil
	}
	f, _ := file.Decls[0].(*ast.FuncDecl)
	return f
}

// results returns the types that the function around the error returns.
func (s *site) results() []string {
	if f := s.function(); f != nil {
		return typesOf(f.Type.Results)
	}
	return nil
}

// typesOf returns the type of each parameter or result in a list, which can be nil.
func typesOf(list *ast.FieldList) (all []string) {
	if list == nil {
		return nil
	}
	for _, field := range list.List {
		for range max(len(field.Names), 1) {
			all = append(all, types.ExprString(field.Type))
		}
	}
	return all
}

// returnsError reports whether the last result of the function around the error is an
// error. It sets $return to a return statement that lacks only that error.
func returnsError(s *site) bool {
	results := s.results()
	if len(results) == 0 || results[len(results)-1] != "error" {
		return false
	}

	s.vars["return"] = "return"
	for _, typ := range results[:len(results)-1] {
		s.vars["return"] += " " + zeroOf(typ) + ","
	}
	return true
}

// onError sets $fail to the statement that gives up on the error err.
func onError(s *site) bool {
	if s.vars["fail"] = "panic(err)"; returnsError(s) {
		s.vars["fail"] = s.vars["return"] + " err"
	}
	return true
}

// zeroOf returns the zero value of a type. It takes a type of the student's for a struct.
func zeroOf(typ string) string {
	switch {
	case typ == "string":
		return `""`
	case typ == "bool":
		return "false"
	case cached(`^(u?int\d*|float\d+|rune|byte)$`).MatchString(typ):
		return "0"
	case cached(`^(\*|\[\]|map\[|func\(|(<-)?chan\b|any$|error$)`).MatchString(typ):
		return "nil"
	}
	return typ + "{}"
}

// inMethod reports whether the error is in a method whose receiver has a name. It sets
// $receiver to that name, and $owner to the name of its type.
func inMethod(s *site) bool {
	f := s.function()
	if f == nil || f.Recv == nil || len(f.Recv.List) == 0 || len(f.Recv.List[0].Names) == 0 {
		return false
	}
	s.vars["receiver"], s.vars["owner"] = f.Recv.List[0].Names[0].Name, typeName(types.ExprString(f.Recv.List[0].Type))
	return true
}

// typeName returns Stack for *Stack[T].
func typeName(typ string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(typ, "*"), "[")
	return name
}
