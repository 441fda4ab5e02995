package toolchain

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
)

func check(t *testing.T, tools *Toolchain, source string, extra map[string]*types.Package) (*types.Package, []string) {
	t.Helper()
	fset := token.NewFileSet()
	file := must(parser.ParseFile(fset, "a.go", "package p\n"+source, 0))
	pkg, mistakes, err := tools.Check(t.Context(), "p", fset, []*ast.File{file}, nil, extra)
	if err != nil {
		t.Error(err)
	}
	var messages []string
	for _, m := range mistakes {
		messages = append(messages, m.Msg)
	}
	return pkg, messages
}

func TestCheck(t *testing.T) {
	newer := find(t)
	newer.install.Version = "go1.99.0"
	for name, tools := range map[string]*Toolchain{"export data": find(t), "source": newer} {
		t.Run(name, func(t *testing.T) {
			own, _ := check(t, tools, `import "time"; func Wait() time.Duration { return 0 }`, nil)
			var wg sync.WaitGroup
			for range 4 {
				wg.Go(func() {
					_, got := check(t, tools, `import (s "sort"; "context"; "no/such"; "os"; "slices"; "unsafe")
						var _, _ = context.WithTimeout(nil, s.Wait())
						var _ [8]byte = [unsafe.Sizeof(0)]byte{}
						var _ int = slices.Max([]int{1}) + such.X`, map[string]*types.Package{"sort": own})
					want := []string{"could not import no/such", `"os" imported and not used`}
					if !slices.EqualFunc(got, want, strings.HasPrefix) {
						t.Errorf("got %q, want %q", got, want)
					}
				})
			}
			wg.Wait()
			if _, got := check(t, tools, `import "fmt"; var _ int = fmt.Sprint()`, nil); len(got) != 1 {
				t.Errorf("got %q, want one mistake", got)
			}
		})
	}
}

func TestCheckRepairsADamagedArchive(t *testing.T) {
	tools := must(Find(t.Context(), newCache(t), nil))
	if err := os.Truncate(withCopy(t, tools, "fmt"), 500); err != nil {
		t.Fatal(err)
	}
	if _, got := check(t, tools, `import "fmt"; var _ = fmt.Sprint()`, nil); got != nil {
		t.Errorf("got %q", got)
	}
}
