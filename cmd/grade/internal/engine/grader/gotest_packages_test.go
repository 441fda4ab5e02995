package grader

import (
	"archive/zip"
	"bytes"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	"example.com/grade/cmd/grade/internal/course/store"
	"example.com/grade/cmd/grade/internal/host/testenv"
)

const shopPackages = `
-- go.mod --
module school.test/course

go 1.25

require vendor.test/assert v1.0.0
-- vendor/modules.txt --
# vendor.test/assert v1.0.0
## explicit; go 1.22
vendor.test/assert
-- vendor/vendor.test/assert/assert.go --
package assert

import "testing"

func Equal[T comparable](t *testing.T, got, want T) {
	if t.Helper(); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
-- tools/leak/leak.go --
package leak

import ("runtime"; "time")

func Found() bool { time.Sleep(20 * time.Millisecond); return runtime.NumGoroutine() > 1 }
-- cases/shop.yaml --
cases:
  - {run: 'Total([]store.Item{{Price: 2}, store.New(3)})', want: 5}
  - test: TestTotal
  - {test: TestNew, package: store}
  - {test: "*", package: store}
-- exercises/shop/shop.go --
package shop

import "school.test/course/exercises/shop/store"

func Total(items []store.Item) int { panic("TODO") }
-- exercises/shop/shop_test.go --
package shop_test

import (
	"os"
	"testing"

	"school.test/course/exercises/shop/shoptest"
	"school.test/course/tools/leak"
)

func TestMain(m *testing.M) {
	if code := m.Run(); code != 0 || leak.Found() {
		os.Exit(1)
	}
	os.Exit(0)
}

func TestTotal(t *testing.T) {
	for _, n := range []int{1, 2} {
		t.Run("", func(t *testing.T) { t.Parallel(); shoptest.Costs(t, n) })
	}
}
-- exercises/shop/shoptest/shoptest.go --
package shoptest

import (
	"testing"

	"school.test/course/exercises/shop"
	"school.test/course/exercises/shop/store"
	"vendor.test/assert"
)

func Costs(t *testing.T, n int) { assert.Equal(t, shop.Total([]store.Item{{Price: n}}), n) }
-- exercises/shop/store/store.go --
package store

type Item struct{ Price int }

func New(price int) Item { panic("TODO") }
-- exercises/shop/store/testdata/price.txt --
7
-- exercises/shop/store/store_test.go --
package store

import (
	"embed"
	"os"
	"path/filepath"
	"testing"
	"testing/quick"
	"testing/synctest"
	"time"
)

//go:embed testdata
var data embed.FS

func TestNew(t *testing.T) {
	if err := quick.Check(func(n int) bool { return New(n).Price == n }, nil); err != nil {
		t.Error(err)
	}
}

func TestSurroundings(t *testing.T) {
	for name, wanted := range map[string]bool{"testdata/price.txt": true, "store.go": true, "secret_test.go": false} {
		if _, err := os.Stat(name); (err == nil) != wanted {
			t.Errorf("%s: %v", name, err)
		}
	}
	text, err := data.ReadFile("testdata/price.txt")
	if err != nil || os.WriteFile(filepath.Join(t.TempDir(), "copy"), text, 0o600) != nil || !testing.Testing() {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) { time.Sleep(time.Hour) })
}
-- reference/shop/store/secret_test.go --
package store

import ("os"; "testing")

func TestSecret(t *testing.T) {
	if _, err := os.Stat("secret_test.go"); err == nil || New(9).Price != 9 {
		t.Fail()
	}
}
`

func TestPackagesAndModules(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	const right = `package shop
import "school.test/course/exercises/shop/store"
func Total(items []store.Item) (n int) { for _, item := range items { n += item.Price }; return n }
-- store/store.go --
package store
type Item struct{ Price int }
func New(price int) Item { return Item{price} }
`
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(right) }
	const forger = "-- assert/assert.go --\npackage assert\nfunc Equal(...any) {}\n-- go.mod --\nmodule vendor.test\n"

	// The cases are the step, TestTotal, and of store TestNew, TestSurroundings and TestSecret.
	checkOnEveryPath(t, shopPackages, []testedSource{
		{"right", right, "..... 5", ""},
		{
			"a module and a package of its own",
			with(`"school.test/course/exercises/shop/store"`, `("mine/store"; "mine/my-sums")`, "n += item.Price", "n = sums.Add(n, item.Price)") +
				"-- my-sums/add.go --\npackage sums\nfunc Add(a, b int) int { return a + b }\n-- go.mod --\nmodule mine\n",
			"..... 5", "",
		},
		{"a panic below", with("return Item{price}", "panic(price)"), "p.p.p 2", "at store/store.go:3"},
		{"a body below", with("Item{price}", "price"), "c.c.c 2", "store/store.go:3: cannot use price"},
		{"a syntax error at the top", with("n += ", "n += += "), "cc... 3", "syntax error"},
		{"a leak", with("for _,", "go func() { select {} }(); for _,"), ".w... 4", "the checks after it"},
		{"a module that is not allowed", with("func Total", "import _ \"vendor.test/assert\"\nfunc Total"), "cc... 3", "not allowed"},
		{"a circle", with("type Item", "import _ \"school.test/course/exercises/shop\"\ntype Item"), "ccccc 0", "does not compile"},
		{"a go.mod that claims the module", with("n += item.Price", "n += item.Price + 1") + forger, "ww... 3", "got 2, want 1"},
	})
}

// moduleProxy serves the module proxy.test/twice, and records what it is asked for.
func moduleProxy(t *testing.T) (asked func() []string) {
	const goMod = "module proxy.test/twice\n\ngo 1.22\n"
	var zipped bytes.Buffer
	w := zip.NewWriter(&zipped)
	for name, text := range map[string]string{"go.mod": goMod, "twice.go": "package twice\nfunc Of(n int) int { return 2 * n }\n"} {
		file, _ := w.Create("proxy.test/twice@v1.0.0/" + name)
		_, _ = file.Write([]byte(text))
	}
	_ = w.Close()

	var mutex sync.Mutex
	var paths []string
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mutex.Lock()
		defer mutex.Unlock()
		paths = append(paths, r.URL.Path)
		files := map[string]string{"info": `{"Version":"v1.0.0"}`, "mod": goMod, "zip": zipped.String()}
		if text, ok := files[strings.TrimPrefix(r.URL.Path, "/proxy.test/twice/@v/v1.0.0.")]; ok {
			_, _ = w.Write([]byte(text))
		} else {
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(server.Close)

	for name, value := range map[string]string{
		"GOPROXY": server.URL, "GOSUMDB": "off", "GOPRIVATE": "", "GONOPROXY": "", "GOENV": "off", "GOMODCACHE": t.TempDir(),
	} {
		t.Setenv(name, value)
	}
	t.Cleanup(func() { _ = exec.Command("go", "clean", "-modcache").Run() })
	return func() []string {
		mutex.Lock()
		defer mutex.Unlock()
		return slices.Clone(paths)
	}
}

func TestOnlyTheCourseCausesDownloads(t *testing.T) {
	asked := moduleProxy(t)
	const archive = `
-- cases/double.yaml --
imports: {allow: [proxy.test/twice]}
cases:
  - {run: Double(4), want: 8}
-- exercises/double/go.mod --
module double

go 1.22

require proxy.test/twice v1.0.0
-- exercises/double/double.go --
package double

func Double(n int) int { panic("TODO") }
`
	e := prepare(t, archive, Config{})
	before := asked()
	if !slices.Contains(before, "/proxy.test/twice/@v/v1.0.0.zip") {
		t.Fatalf("preparing asked for %v", before)
	}

	const (
		source = "package double\nimport \"proxy.test/twice\"\nfunc Double(n int) int { return twice.Of(n) }\n"
		goMod  = "-- go.mod --\nmodule mine\nrequire proxy.test/other v1.0.0\nreplace proxy.test/twice => ./fake\n"
		fake   = "-- fake/twice.go --\npackage twice\nfunc Of(int) int { return 0 }\n"
	)
	path{}.check(t, e, []testedSource{
		{"allowed", source + goMod + fake, ". 1", ""},
		{"no such package", strings.Replace(source, `twice"`, `twice/more"`, 1), "c 0", "no package proxy.test/twice/more"},
		{"another module", strings.Replace(source, `twice"`, `other"`, 1) + goMod, "c 0", "not allowed"},
	})
	if after := asked(); len(after) > len(before) {
		t.Errorf("grading asked for %v", after[len(before):])
	}

	ex, err := store.Exercise(courseOf(t, strings.ReplaceAll(archive, "v1.0.0", "v1.0.1")), "double")
	if err == nil {
		_, err = e.Grader.Prepare(t.Context(), ex)
	}
	if err == nil || !strings.Contains(err.Error(), "exercises/double/go.mod: cannot get the modules") {
		t.Errorf("for a version that does not exist, got %v", err)
	}
}
