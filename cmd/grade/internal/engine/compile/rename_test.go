package compile

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
)

// renameCases are packages without their package clause.
var renameCases = []struct {
	code string
	can  bool
}{
	{"func F(n int) int { return g(n) }\nfunc g(g int) int {\nF := g\nreturn F }", true},
	{"const (\nA = iota\nB\n)\nvar table = []int{A, -B}\nvar seen = make(map[string]bool)", true},
	{"import `errors`\nvar E = errors.New(`e`)\nfunc New() error { return errors.New(`New`) }", true},
	{"func len(s string) int { return 0 }\nfunc F() int { F: for { break F }; return len(``) }", true},
	{"func F[F any](x F) { type T struct{ y F }; _ = T{y: x}.y }", true},
	{"func init() {}\nfunc main() { main() }", true},
	{"func F(x any) { switch F := x.(type) { case int: _ = F } }", true},
	{"func F() int { return undefined }", true},

	{"type T int", false},
	{"var n = len(`computed`)", false},
	{"var huge [100000]int", false},
	{"func init() {}\nfunc init() {}", false},
	{"func init() { init() }", false},
	{"func main(int) {}", false},
	{"func x() { _ = struct{ x int }{x: 1} }", false},
	{"import . `errors`\nvar _ = New", false},
	{"import `errors`\nfunc errors() {}", false},
	{"func F() { F" + plan.BundleMark + "1() }", false},
}

func parseFile(text string) (*gosrc.File, *token.FileSet, error) {
	file, fset := &gosrc.File{Text: []byte(text)}, token.NewFileSet()
	return file, fset, file.Parse(fset)
}

func TestWhatCanBeRenamed(t *testing.T) {
	for _, c := range renameCases {
		file, _, err := parseFile("package p\n" + c.code)
		if err != nil {
			t.Fatal(err)
		}
		if got := canRename([]*gosrc.File{file}); got != c.can {
			t.Errorf("canRename is %v for:\n%s", got, c.code)
		}
	}
}

// FuzzRename checks that whatever canRename lets through means the same after
// rename: it is legal only if it was, every name stays on its line and refers to
// the same declaration, and no name is left for another submission to clash with.
func FuzzRename(f *testing.F) {
	for _, c := range renameCases {
		f.Add(c.code)
	}
	f.Fuzz(func(t *testing.T, code string) {
		const suffix = plan.BundleMark + "7"
		file, fset, err := parseFile("package p\n" + code)
		if err != nil || !canRename([]*gosrc.File{file}) {
			return
		}
		text := string(rename([]*gosrc.File{file}, "p", suffix)[0].Data)
		if strings.ReplaceAll(text, suffix, "") != string(file.Text) {
			t.Fatalf("more has changed than names:\n%s", text)
		}
		renamed, renamedSet, err := parseFile(text)
		if err != nil {
			t.Fatalf("%v in:\n%s", err, text)
		}

		before, errBefore := meaning(fset, file.Syntax)
		after, errAfter := meaning(renamedSet, renamed.Syntax)
		if (errBefore == nil) != (errAfter == nil) {
			t.Fatalf("the error was %v, and is %v in:\n%s", errBefore, errAfter, text)
		}
		if errBefore == nil && !slices.Equal(before, after) {
			t.Errorf("the names meant %q, and mean %q in:\n%s", before, after, text)
		}
		for name := range gosrc.PackageNames([]*gosrc.File{renamed}) {
			if !strings.HasSuffix(name, suffix) {
				t.Errorf("%s has no suffix in:\n%s", name, text)
			}
		}
	})
}

// meaning type-checks file, and says for each identifier what it refers to: the
// number of the identifier that declares it, or else an object from elsewhere.
func meaning(fset *token.FileSet, file *ast.File) (refersTo []string, err error) {
	info := gosrc.NewInfo()
	pkg, err := (&types.Config{Importer: errorsOnly{}}).Check("p", fset, []*ast.File{file}, info)

	var ids []*ast.Ident
	for n := range ast.Preorder(file) {
		if id, ok := n.(*ast.Ident); ok {
			ids = append(ids, id)
		}
	}
	for _, id := range ids {
		if obj := info.Uses[id]; obj == nil || obj.Pkg() != pkg {
			refersTo = append(refersTo, fmt.Sprint(obj))
		} else {
			declares := func(other *ast.Ident) bool { return other.Pos() == obj.Pos() }
			refersTo = append(refersTo, strconv.Itoa(slices.IndexFunc(ids, declares)))
		}
	}
	return refersTo, err
}

// errorsOnly is a standard library with nothing but errors.New.
type errorsOnly struct{}

func (errorsOnly) Import(path string) (*types.Package, error) {
	file, fset, err := parseFile("package errors; func New(string) error { return nil }")
	if err != nil || path != "errors" {
		return nil, errors.New("no such package")
	}
	return new(types.Config).Check(path, fset, []*ast.File{file.Syntax}, nil)
}
