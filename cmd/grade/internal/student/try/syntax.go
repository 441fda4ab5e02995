package try

import (
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// The prompts, which a statement's examples have too.
const (
	promptFirst = ">>> "
	promptMore  = "... "
)

// runCommand is the step that runs a whole program, as a failure shows it.
const runCommand = "go run ."

// withoutPrompt returns a line without the prompt that was pasted with it.
func withoutPrompt(line string) string {
	line = strings.TrimRight(strings.TrimPrefix(line, "\ufeff"), " \t\r")
	for _, prompt := range []string{promptFirst, promptMore} {
		if rest, ok := strings.CutPrefix(strings.TrimLeft(line, " \t")+" ", prompt); ok {
			return strings.TrimSuffix(rest, " ")
		}
	}
	return line
}

// tokens returns the tokens of code, and whether it ends inside a raw string or a comment.
func tokens(code string) (list []token.Token, open bool) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(code)), []byte(code), func(_ token.Position, message string) {
		open = open || message == "raw string literal not terminated" || message == "comment not terminated"
		if message == "string literal not terminated" || message == "rune literal not terminated" {
			list = append(list, token.ILLEGAL)
		}
	}, 0)
	for _, tok, _ := s.Scan(); tok != token.EOF; _, tok, _ = s.Scan() {
		list = append(list, tok)
	}
	return list, open
}

// isBlank reports whether code has only white space and comments.
func isBlank(code string) bool {
	list, open := tokens(code)
	return len(list) == 0 && !open
}

// goesOn reports whether code needs another line: a bracket is open, or it ends in an operator.
func goesOn(code string) bool {
	list, open := tokens(code)
	if _, isRun := programArgs(code); isRun || slices.Contains(list, token.ILLEGAL) {
		return false
	}
	depth, last := 0, token.ILLEGAL
	for _, last = range list {
		switch last {
		case token.LPAREN, token.LBRACK, token.LBRACE:
			depth++
		case token.RPAREN, token.RBRACK, token.RBRACE:
			depth--
		}
	}
	return open || depth > 0 || depth == 0 && (last.Precedence() > 0 || last == token.PERIOD)
}

// parse makes a step of what was typed. If there is a remark, that is the whole answer.
func (s *Session) parse(typed string) (_ step, remark i18n.Text) {
	args, isRun := programArgs(typed)
	switch list, _ := tokens(typed); {
	case s.solution.IsProgram() && (isRun || strings.TrimSpace(typed) == "main()"):
		return step{typed: typed, input: grader.Input{Args: args}}, remark
	case isRun:
		remark = i18n.T("This exercise is not a whole program. Call one of your functions instead.",
			"Deze oefening is geen volledig programma. Roep een van je functies aan.")
	case len(list) > 0 && list[0] == token.IMPORT:
		remark = i18n.T("No import is needed here: a step can use strings, fmt and the other packages at once.",
			"Een import is hier niet nodig: een stap kan strings, fmt en de andere packages meteen gebruiken.")
	}
	return step{typed: typed, code: asVariable(typed)}, remark
}

// asVariable returns the declaration of a function as statements that give a variable of that
// name the function. Other code is returned as it is.
func asVariable(code string) string {
	const clause = "package p;"
	file, err := parser.ParseFile(token.NewFileSet(), "", clause+code, parser.SkipObjectResolution)
	if err != nil || len(file.Decls) != 1 {
		return code
	}
	f, ok := file.Decls[0].(*ast.FuncDecl)
	if !ok || f.Recv != nil || f.Type.TypeParams != nil || f.Body == nil {
		return code
	}

	offset := func(pos token.Pos) int { return int(pos-file.FileStart) - len(clause) }
	name, start := f.Name.Name, offset(f.Type.Params.Pos())
	return "var " + name + " func" + code[start:offset(f.Type.End())] + "\n" + name + " = func" + code[start:]
}

// programArgs returns the arguments that follow [runCommand], split as a shell would. ok is false
// if the line is something else.
func programArgs(line string) (args []string, ok bool) {
	rest, ok := strings.CutPrefix(strings.TrimSpace(line)+" ", runCommand+" ")
	if !ok {
		return nil, false
	}

	var word strings.Builder
	var quote rune
	started, escaped := false, false
	for _, r := range rest {
		switch {
		case escaped:
			word.WriteRune(r)
			escaped = false
		case r == '\\' && quote != '\'':
			started, escaped = true, true
		case r == quote:
			quote = 0
		case quote == 0 && (r == '\'' || r == '"'):
			started, quote = true, r
		case quote != 0 || r != ' ' && r != '\t':
			word.WriteRune(r)
			started = true
		case started:
			args, started = append(args, word.String()), false
			word.Reset()
		}
	}
	if started {
		args = append(args, strings.TrimSuffix(word.String(), " "))
	}
	return args, true
}
