package repair

import (
	"context"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

const skeleton = `package shop


type Counter struct{ n int }

var ErrEmpty = errors.New("empty")

func (c *Counter) Add(n int) { panic("TODO") }
func Double(n int) int { panic("TODO") }
func Name() string { panic("TODO") }
func half(n int) int { return n / 2 }
`

// sound is a right solution, with one declaration on each line.
const sound = `package shop
import "errors"
type Counter struct{ n int }
var ErrEmpty = errors.New("empty")
func (c *Counter) Add(n int) { c.n += n }
func Double(n int) int { return 2 * n }
func Name() string { return "shop" }
`

// inProcess is a Compiler and a TypeChecker made of go/types, whose errors are
// those of Go's compiler. Its standard library is a few declarations.
type inProcess struct{ runs int }

var library = map[string]string{
	"errors": "func New(string) error",
	"fmt":    "func Sprint(...any) string",
	"net":    "type IP []byte",
}

func (*inProcess) Std() []string { return slices.Sorted(maps.Keys(library)) }

func (p *inProcess) Import(path string) (*types.Package, error) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", "package "+path+"; "+library[path], 0)
	if err != nil || library[path] == "" {
		return nil, errors.New("no such package")
	}
	return (&types.Config{IgnoreFuncBodies: true}).Check(path, fset, []*ast.File{file}, nil)
}

func (p *inProcess) Check(_ context.Context, path string, fset *token.FileSet, files []*ast.File,
	info *types.Info, _ map[string]*types.Package,
) (pkg *types.Package, mistakes []types.Error, _ error) {
	config := types.Config{Importer: p, Error: func(err error) {
		if mistake, ok := errors.AsType[types.Error](err); ok && !strings.HasPrefix(mistake.Msg, "\t") {
			mistakes = append(mistakes, mistake)
		}
	}}
	pkg, _ = config.Check(path, fset, files, info)
	return pkg, mistakes, nil
}

// check parses and type-checks files afresh. The rejection is nil if they are legal.
func (p *inProcess) check(files ...*gosrc.File) (gosrc.Checked, *Rejection) {
	c := gosrc.Checked{Fset: token.NewFileSet()}
	rejection := &Rejection{Reason: i18n.Verbatim("rejected")}
	glue := &gosrc.File{Name: "glue.go", Text: []byte("package shop; var " + BrokenCall + " func(interface{})")}
	for _, file := range append([]*gosrc.File{glue}, files...) {
		tree, err := parser.ParseFile(c.Fset, file.Name, file.Text, parser.SkipObjectResolution)
		if err != nil {
			return c, rejection
		}
		c.Files = append(c.Files, tree)
	}

	var mistakes []types.Error
	if c.Pkg, mistakes, _ = p.Check(context.Background(), "student", c.Fset, c.Files, nil, nil); mistakes == nil {
		return c, nil
	}
	for _, e := range mistakes {
		rejection.Messages = append(rejection.Messages, Message{gosrc.Pos(c.Fset.Position(e.Pos)), e.Msg})
	}
	return c, rejection
}

func (p *inProcess) Compile(_ context.Context, files []*gosrc.File) (*Rejection, error) {
	p.runs++
	_, rejection := p.check(files...)
	return rejection, nil
}

func (*inProcess) CheckSyntax(context.Context, []*gosrc.File) (*Rejection, error) {
	return &Rejection{}, nil
}

func parse(t *testing.T, code string, author Author) *Source {
	t.Helper()
	ex := &course.Exercise{Skeleton: []course.File{{Name: "shop.go", Data: []byte(skeleton)}}}
	r, err := New(ex, &plan.Plan{Package: "shop"}, &inProcess{})
	if err != nil {
		t.Fatal(err)
	}
	s, err := r.Parse(course.Submission{Files: []course.File{{Name: "mine.go", Data: []byte(code)}}}, author)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// repaired returns the repaired code, and how often the compiler ran.
func repaired(t *testing.T, code string) (*Source, int) {
	t.Helper()
	s, compiler := parse(t, code, Student), &inProcess{}
	if err := s.Repair(t.Context(), "student", compiler); err != nil {
		t.Fatal(err)
	}
	return s, compiler.runs
}

// mistakes are changes to the sound solution, with what must come of each.
var mistakes = []struct {
	name, old, new string
	broken         string // the broken functions, sorted, or "failed"
	first          string // the start of the first diagnostic, after its line
}{
	{"none", "", "", "", ""},
	{"another package name", "package shop", "package main", "", ""},
	{"given code is left out", "2 * n", "half(4 * n)", "", ""},
	{"a line directive", "func Name", "//line x.go:90\nfunc Name", "", ""},
	{"an unused import", `import "errors"`, `import ("errors"; "fmt")`, "", `2: "fmt" imported and not used`},
	{"an error in a body", "2 * n", "2 *\n\nm", "Double", "8: undefined: m"},
	{"an error in a signature", "Double(n int)", "Double(n Int)", "Double", "6: undefined: Int"},
	{"an error in a variable", "2 * n }", "two * n }\nvar two int = `2`", "Double", "7: cannot use `2`"},
	{"a misspelt function", "Double", "double", "Double", "6: Double is missing"},
	{"a wrong signature", "int { return 2 * n }", "{}", "Double", "6: Double does not have the signature"},
	{"a function twice", "func Name", "func Double(n int) int { return n }\nfunc Name",
		"Double", "7: Double redeclared"},
	{"a variable that calls a broken function", `"shop" }`, "name }\nvar name = f()\nfunc f() string { return 1 }",
		"Name f", "9: cannot use 1"},
	{"an alias", "struct{ n int }\nvar ErrEmpty = errors.New(\"empty\")\nfunc (c *Counter) Add(n int) { c.n += n }",
		"= int\nvar ErrEmpty = errors.New(``)", "Counter.Add", "3: Counter is an alias"},
	{"a syntax error", "2 * n", "2 * (n", "failed", "6: syntax error"},
	{"a forbidden import", `import "errors"`, `import ("errors"; _ "net")`, "failed", `2: the import of "net"`},
	{"a forbidden directive", "func Name", "//go:linkname Name x\nfunc Name", "failed", "7: the directive"},
}

func TestAMistakeCostsOnlyWhatItTouches(t *testing.T) {
	for _, c := range mistakes {
		s, _ := repaired(t, strings.Replace(sound, c.old, c.new, 1))
		broken, first := strings.Join(slices.Sorted(maps.Keys(s.Broken)), " "), ""
		if s.Failed {
			broken = "failed"
		}
		if len(s.Diagnostics) > 0 {
			first = fmt.Sprint(s.Diagnostics[0].Line, ": ", s.Diagnostics[0].Message.EN)
		}
		if broken != c.broken || !strings.HasPrefix(first, c.first) || (first == "") != (c.first == "") {
			t.Errorf("%s: broken %q and diagnostic %q, want %q and %q", c.name, broken, first, c.broken, c.first)
		}
	}
}

func TestSoundCodeIsCompiledOnce(t *testing.T) {
	if s, runs := repaired(t, sound); runs != 1 || !s.Intact() {
		t.Errorf("the compiler ran %d times, and Intact is %v", runs, s.Intact())
	}
}

func TestBrokenFromFollowsCalls(t *testing.T) {
	s, _ := repaired(t, strings.Replace(sound, "2 * n }", "twice(n) }\nfunc twice(n int) int {}", 1))
	if double, name := s.BrokenFrom("Double"), s.BrokenFrom("Name"); double != "twice" || name != "" {
		t.Errorf("Double leads to %q and Name to %q, want twice and nothing", double, name)
	}
}

func TestRulesOnImportsDoNotBindTheTeacher(t *testing.T) {
	const code = `package shop; import _ "net"`
	if student, teacher := parse(t, code, Student), parse(t, code, Teacher); !student.Failed || teacher.Failed {
		t.Errorf("Failed is %v for a student and %v for the teacher", student.Failed, teacher.Failed)
	}
}

func TestAcceptLeavesItsSourceAlone(t *testing.T) {
	if accepted, err := parse(t, sound, Student).Accept(t.Context(), "student"); accepted == nil {
		t.Fatalf("sound code is not accepted: %v", err)
	}

	s := parse(t, strings.Replace(sound, "int { return 2 * n }", "{}", 1), Student)
	if accepted, err := s.Accept(t.Context(), "student"); accepted != nil || err != nil {
		t.Fatalf("a wrong signature gives %v, %v", accepted, err)
	}
	if len(s.Files) != 1 || s.Files[0].Edited() || len(s.Diagnostics)+len(s.Broken) > 0 || s.Checked.Pkg != nil {
		t.Errorf("the source has changed: %+v", s)
	}
}
