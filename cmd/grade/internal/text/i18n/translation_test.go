package i18n

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestEveryMessageIsTranslated(t *testing.T) {
	fset := token.NewFileSet()
	checked := 0
	err := filepath.WalkDir("../../..", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.Name() == "testdata":
			return fs.SkipDir
		case !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go"):
			return nil
		case filepath.ToSlash(path) == "../../../internal/text/i18n/i18n.go": // passes its callers' formats on
			return nil
		}
		file, err := parser.ParseFile(fset, path, nil, parser.SkipObjectResolution)
		for _, call := range messages(file) {
			checked++
			if fault := faultIn(call); fault != "" {
				t.Errorf("%s: %s", fset.Position(call.Pos()), fault)
			}
		}
		return err
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d messages: %v", checked, err)
	}
}

func TestFaultsAreFound(t *testing.T) {
	for call, want := range map[string]string{
		`i18n.T("one %s" + " two", "een %s twee", x)`:     "",
		`lang.T("%s of %d", "%[2]d van %[1]s", x, y)`:     "",
		`i18n.T("%*d%% done", "%*d%% klaar", x, y)`:       "",
		`i18n.T("score: %v", "score: %v", x)`:             "",
		`i18n.T("%s and %s", "%s en %s", pair...)`:        "",
		`i18n.T("no file", "")`:                           "not a literal",
		`i18n.T(english, "geen bestand")`:                 "not a literal",
		`r.lang.T("no file", "no file")`:                  "not translated",
		`i18n.Errorf("%s of %d", "%d van %s", x, y)`:      "different verbs",
		`i18n.Errorf("no %s", "geen %s")`:                 "arguments",
		`i18n.T("none", "geen", x)`:                       "arguments",
		`i18n.Errorf("failed: %w", "mislukt: %w", cause)`: "%w",
	} {
		file, err := parser.ParseFile(token.NewFileSet(), "", "package p; var _ = "+call, 0)
		if err != nil {
			t.Fatal(err)
		}
		if got := faultIn(messages(file)[0]); !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("%s: got fault %q, want %q", call, got, want)
		}
	}
}

// messages returns the calls of T and Errorf. Any method T is taken for Lang's.
func messages(file *ast.File) (calls []*ast.CallExpr) {
	for node := range ast.Preorder(file) {
		call, ok := node.(*ast.CallExpr)
		if !ok || len(call.Args) < 2 {
			continue
		}
		switch fun := call.Fun.(type) {
		case *ast.Ident:
			ok = file.Name.Name == "i18n" && (fun.Name == "T" || fun.Name == "Errorf")
		case *ast.SelectorExpr:
			pkg, _ := fun.X.(*ast.Ident)
			ok = fun.Sel.Name == "T" || fun.Sel.Name == "Errorf" && pkg != nil && pkg.Name == "i18n"
		default:
			ok = false
		}
		if ok {
			calls = append(calls, call)
		}
	}
	return calls
}

var (
	verbPattern = regexp.MustCompile(`%[-+# 0]*(?:\[\d+\]|[\d.*])*.`)
	partPattern = regexp.MustCompile(`\[\d+\]|\*|.$`)
	wordPattern = regexp.MustCompile(`\pL{2,}`)
)

func faultIn(call *ast.CallExpr) string {
	en, nl := literal(call.Args[0]), literal(call.Args[1])
	used := verbs(en)
	switch {
	case en == "" || nl == "":
		return "a format is empty or not a literal"
	case en == nl && len(wordPattern.FindAllString(verbPattern.ReplaceAllString(en, " "), 2)) > 1:
		return fmt.Sprintf("%q is not translated", en)
	case !maps.Equal(used, verbs(nl)):
		return fmt.Sprintf("%q and %q have different verbs", en, nl)
	case slices.Contains(slices.Collect(maps.Values(used)), "w"):
		return "use %v, not %w"
	}
	given := len(call.Args) - 2
	if !call.Ellipsis.IsValid() && (len(used) != given || given > 0 && used[given] == "") {
		return fmt.Sprintf("%q takes %d arguments, and gets %d", en, len(used), given)
	}
	return ""
}

// literal returns the value of string literals joined by +, or else "".
func literal(expr ast.Expr) string {
	switch expr := ast.Unparen(expr).(type) {
	case *ast.BasicLit:
		s, _ := strconv.Unquote(expr.Value)
		return s
	case *ast.BinaryExpr:
		if x, y := literal(expr.X), literal(expr.Y); x != "" && y != "" {
			return x + y
		}
	}
	return ""
}

// verbs returns the verb for each argument, counted from 1.
func verbs(format string) map[int]string {
	used := map[int]string{}
	next := 1
	for _, directive := range verbPattern.FindAllString(format, -1) {
		for _, part := range partPattern.FindAllString(directive, -1) {
			if index, err := strconv.Atoi(strings.Trim(part, "[]")); err == nil {
				next = index
			} else if part != "%" {
				used[next] = part
				next++
			}
		}
	}
	return used
}
