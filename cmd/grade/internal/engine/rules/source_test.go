package rules

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"sync"
	"testing"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/host/testenv"
)

var std = sync.OnceValue(testenv.Importer)

var testSkeleton = []course.File{{Name: "p.go", Data: []byte(`package p

func LetterScore(c rune) int { panic("TODO") }

func ScrabbleScore(s string) int { panic("TODO") }

// F tells whether a word has a double letter.
// Write your own comment here.
func F(s string) bool { panic("TODO") }
`)}}

// compile type-checks declarations, importing what they seem to need.
func compile(t *testing.T, code string) (gosrc.Checked, []error) {
	t.Helper()
	head := "package p"
	for _, path := range []string{"fmt", "iter", "regexp", "slices", "sort", "strconv", "strings", "unicode", "unicode/utf8"} {
		if strings.Contains(code, path[strings.LastIndexByte(path, '/')+1:]+".") && !strings.Contains(code, "import ") {
			head += `; import "` + path + `"`
		}
	}
	src := gosrc.Checked{Fset: token.NewFileSet(), Info: gosrc.NewInfo()}
	file, err := parser.ParseFile(src.Fset, "p.go", head+"\n"+code, parser.ParseComments)
	if err != nil {
		t.Fatal(err)
	}
	var errs []error
	config := types.Config{Importer: std(), Error: func(err error) { errs = append(errs, err) }}
	src.Files = []*ast.File{file}
	src.Pkg, _ = config.Check("p", src.Fset, src.Files, src.Info)
	return src, errs
}

func mustCompile(t *testing.T, code string) gosrc.Checked {
	t.Helper()
	src, errs := compile(t, code)
	if len(errs) > 0 {
		t.Fatal(errs)
	}
	return src
}

// wantAt checks that pos is on the line of code that is marked /*!*/.
func wantAt(t *testing.T, src gosrc.Checked, code string, pos token.Pos) {
	t.Helper()
	before, _, marked := strings.Cut(code, "/*!*/")
	if got, want := src.Fset.Position(pos).Line, strings.Count(before, "\n")+2; marked && got != want {
		t.Errorf("points at line %d, want %d", got, want)
	}
}

// wantViolation checks for a message that holds part, or for none if part is empty.
func wantViolation(t *testing.T, v *Violation, part string) {
	t.Helper()
	switch {
	case v == nil && part != "":
		t.Fatalf("accepted, want a message with %q", part)
	case v != nil && (part == "" || !strings.Contains(v.Message.EN, part)):
		t.Fatalf("got %q, want %q", v.Message.EN, part)
	}
}

func parses(code string) bool {
	_, err := parser.ParseFile(token.NewFileSet(), "", "package p\n"+code, 0)
	return err == nil
}
