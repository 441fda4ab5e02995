package suite

import (
	"fmt"
	"go/ast"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/repair"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// A Reason says why a part of the tests was edited out.
type Reason struct {
	Pos  diag.Pos // its File is the bare name of a test file
	Text string   // the compiler's message
	// Changed is set instead of Text if the submission changes this variable: see [Tests.Guard].
	Changed string
}

// droppedPrefix and a number are what such a part gives [repair.BrokenCall]. No function
// has such a name, and like one it has no space.
const droppedPrefix = "test#"

// Reason returns why a test was stopped, given the name that it passed to
// [repair.BrokenCall]. It reports false for the name of a student's function.
func (t *Tests) Reason(broken string) (Reason, bool) {
	number, ok := strings.CutPrefix(broken, droppedPrefix)
	i, err := strconv.Atoi(number)
	if !ok || err != nil || i < 0 || i >= len(t.reasons) {
		return Reason{}, false
	}
	return t.reasons[i], true
}

// FirstReason returns why the first part of the tests was edited out, and reports whether any was.
func (t *Tests) FirstReason() (Reason, bool) { return t.Reason(droppedPrefix + "0") }

// Drop edits out the parts of the tests that the messages are about, and reports whether
// it could. A function, or the function literal around the fault, gets a body that ends
// the test. Any other declaration is taken out, after which its users are refused in turn.
func (t *Tests) Drop(messages []repair.Message) bool {
	files := slices.Concat(t.Internal, t.External)
	for _, m := range messages {
		if i := slices.IndexFunc(files, func(file *gosrc.File) bool { return file.Name == m.Pos.File }); i >= 0 {
			t.drop(files[i], files[i].Pos(m.Pos), m.Text, t.reasonFor(m))
		}
	}
	return slices.ContainsFunc(files, (*gosrc.File).Edited) && t.apply(files) == nil
}

// drop edits out what is at pos, for one of t.reasons. message is the compiler's, if any.
func (t *Tests) drop(file *gosrc.File, pos token.Pos, message string, reason int) {
	i := slices.IndexFunc(file.Syntax.Decls, func(decl ast.Decl) bool { return decl.Pos() <= pos && pos < decl.End() })
	if i < 0 {
		return
	}
	decl := file.Syntax.Decls[i]
	if body := innermostBody(file, decl, pos); body != nil {
		stop(file, body, reason)
		return
	}

	// The constants of a group count on each other's places.
	faulty := ast.Node(decl)
	g, _ := decl.(*ast.GenDecl)
	if g != nil && g.Tok != token.CONST {
		j := slices.IndexFunc(g.Specs, func(spec ast.Spec) bool { return pos < spec.End() })
		faulty = g.Specs[max(j, 0)]
	}

	switch spec, isImport := faulty.(*ast.ImportSpec); {
	case isImport && strings.HasSuffix(message, "not used"):
		file.Replace(spec.Pos(), spec.Path.Pos(), "_ ")
		return
	case isImport:
		t.removed[gosrc.ImportName(spec)] = reason
	case len(gosrc.DeclaredNames(faulty)) == 0 && !strings.HasPrefix(message, "undefined: "):
		// No test names an assertion such as var _ Shape = Square{}, yet it must hold.
		stopTests(file, reason)
	}
	for _, name := range gosrc.DeclaredNames(faulty) {
		t.removed[name] = reason
	}
	if spec, ok := faulty.(ast.Spec); ok {
		file.RemoveSpec(g, spec)
	} else {
		file.Remove(faulty)
	}
}

// reasonFor returns the index in t.reasons for m. What fails for lack of a declaration that
// was taken out fails for that declaration's reason.
func (t *Tests) reasonFor(m repair.Message) int {
	if name, ok := strings.CutPrefix(m.Text, "undefined: "); ok {
		if earlier, ok := t.removed[name]; ok {
			return earlier
		}
	}
	if strings.HasPrefix(m.Text, "could not import ") {
		m.Text, _, _ = strings.Cut(m.Text, " (") // the rest is about a file of the grader's
	}
	m.Pos.File = path.Base(m.Pos.File)
	t.reasons = append(t.reasons, Reason{Pos: m.Pos, Text: strings.ReplaceAll(m.Text, t.Suffix, "")})
	return len(t.reasons) - 1
}

// innermostBody returns the body of the innermost function in decl that holds pos and has
// not been stopped yet, or nil.
func innermostBody(file *gosrc.File, decl ast.Decl, pos token.Pos) (innermost *ast.BlockStmt) {
	for n := range ast.Preorder(decl) {
		var body *ast.BlockStmt
		switch n := n.(type) {
		case *ast.FuncDecl:
			body = n.Body
		case *ast.FuncLit:
			body = n.Body
		}
		if body != nil && body.Lbrace < pos && pos <= body.Rbrace &&
			!strings.HasPrefix(file.Source(body), "{"+stopped) {
			innermost = body
		}
	}
	return innermost
}

// stopped starts a body that ends the test. The loop makes it a terminating statement.
const stopped = " for { " + repair.BrokenCall

func stop(file *gosrc.File, body *ast.BlockStmt, reason int) {
	file.Replace(body.Lbrace+1, body.Rbrace, fmt.Sprintf(`%s("%s%d") } `, stopped, droppedPrefix, reason))
}

// stopTests stops every test that file declares.
func stopTests(file *gosrc.File, reason int) {
	for _, test := range gosrc.Tests(file.Syntax) {
		for _, decl := range file.Syntax.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && f.Body != nil && gosrc.FuncName(f) == test.Name {
				stop(file, f.Body, reason)
			}
		}
	}
}
