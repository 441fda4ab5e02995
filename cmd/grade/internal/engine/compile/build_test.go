package compile

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/casefile"
	"example.com/grade/cmd/grade/internal/engine/planner"
	"example.com/grade/cmd/grade/internal/engine/repair"
	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/host/cache/cachetest"
	"example.com/grade/cmd/grade/internal/host/sandbox"
	"example.com/grade/cmd/grade/internal/host/toolchain"
)

// testCache is shared, so that the guest packages are compiled once.
var testCache *cache.Cache

func TestMain(m *testing.M) {
	sandbox.ServeIfChild()
	c, remove := cachetest.Open()
	defer remove()
	testCache = c
	m.Run()
}

// Solutions, without their package clause.
const (
	simple    = "func Double(n int) int { return 2 * n }"
	withType  = simple + "\ntype T int"
	typeError = "func Double(n int) int { return m }"
	reachesOS = "import _ `os/signal`\n" + simple
)

// A fixture is a compiler for an exercise of one function, and the fallbacks that it reported.
type fixture struct {
	compiler  *Compiler
	fallbacks []error
}

func newFixture(t *testing.T) *fixture {
	t.Helper()
	tools, err := toolchain.Find(t.Context(), testCache, nil)
	if err != nil {
		t.Fatal(err)
	}
	ex, err := casefile.Parse("shop", []byte(caseFile), nil)
	if err != nil {
		t.Fatal(err)
	}
	ex.Digest, ex.Skeleton = t.Name(), submissions(`func Double(n int) int { panic("TODO") }`)[0].Files
	p, err := planner.Plan(t.Context(), tools, ex)
	if err != nil {
		t.Fatal(err)
	}

	f := &fixture{}
	guest := NewGuest(tools, testCache, toolchain.Host, func(err error) { f.fallbacks = append(f.fallbacks, err) })
	if f.compiler, err = New(guest, ex, p); err != nil {
		t.Fatal(err)
	}
	return f
}

const caseFile = `cases:
  - name: two
    steps:
      - run: Double(1)
        want: 2
`

func submissions(codes ...string) (all []course.Submission) {
	for _, code := range codes {
		file := course.File{Name: "a.go", Data: []byte("package shop\n" + code)}
		all = append(all, course.Submission{Files: []course.File{file}})
	}
	return all
}

// routes builds the solutions, and returns the route of each, or "refused".
func (f *fixture) routes(t *testing.T, s Strategy, codes ...string) string {
	t.Helper()
	routes := make([]string, len(codes))
	for i, p := range f.compiler.Build(t.Context(), submissions(codes...), s) {
		if p.Refused {
			routes[i] += "refused"
		} else if _, err := os.Stat(p.File); err != nil {
			t.Fatal(p.Err, err)
		}
		routes[i] += string(p.Route)
	}
	return strings.Join(routes, ", ")
}

func TestRoutesAreDeclinedWithoutAFallback(t *testing.T) {
	for _, c := range []struct {
		strategy Strategy
		codes    []string
		want     string
	}{
		{Fastest, nil, ""},
		{Fastest, []string{simple}, "solo"},
		{Fastest, []string{"func Double(n int) {}"}, "apart"},
		{Fastest, []string{simple, typeError, "func (", withType, reachesOS, simple},
			"bundled, shared link, refused, shared link, apart, bundled"},
		{SharedLink, []string{simple, simple}, "shared link, shared link"},
		{Apart, []string{simple, simple}, "apart, apart"},
	} {
		f := newFixture(t)
		if got := f.routes(t, c.strategy, c.codes...); got != c.want || f.fallbacks != nil {
			t.Errorf("%q: routes %q and fallbacks %v, want %q and none", c.codes, got, f.fallbacks, c.want)
		}
	}
}

func TestAFailedFastPathIsReported(t *testing.T) {
	setField := func(name, typ string) func(*Compiler) {
		return func(c *Compiler) { c.indirect.fields[name] = typ }
	}
	for _, c := range []struct {
		name         string
		damage       func(*Compiler)
		codes        []string
		routes, says string
	}{
		{"cached steps", setField("Double", "nonsense"), []string{simple}, "apart", "compiling solo"},
		{"solo glue", setField("Absent", "int"), []string{simple}, "apart", "under other names"},
		{"shared link", setField("Absent", "int"), []string{simple, simple}, "apart, apart", "linking 2 submissions"},
		{"indirection", func(c *Compiler) { c.indirect, c.indirectErr = nil, errors.New("no types") },
			[]string{simple}, "apart", "no types"},
	} {
		f := newFixture(t)
		if in, err := f.compiler.indirection(t.Context()); in == nil {
			t.Fatal("no indirection:", err)
		}
		c.damage(f.compiler)
		got := f.routes(t, Fastest, c.codes...)
		if got != c.routes || len(f.fallbacks) != 1 || !strings.Contains(f.fallbacks[0].Error(), c.says) {
			t.Errorf("%s: routes %q and fallbacks %v, want %q and %q", c.name, got, f.fallbacks, c.routes, c.says)
		}
	}
}

func TestAPanicInABundleIsReported(t *testing.T) {
	f := newFixture(t)
	var jobs []*job
	for i, s := range submissions(simple, simple) {
		source, err := f.compiler.repairer.Parse(s, repair.Student)
		if err != nil {
			t.Fatal(err)
		}
		jobs = append(jobs, &job{index: i, source: source})
	}
	if in, err := f.compiler.indirection(t.Context()); in == nil {
		t.Fatal("no indirection:", err)
	}

	f.compiler.repairer = nil // which a bundle needs once it has compiled
	b := &batch{compiler: f.compiler}
	defer b.close()
	b.compileRenamed(t.Context(), jobs)
	if len(f.fallbacks) != 1 || !strings.Contains(f.fallbacks[0].Error(), "compiling a bundle: a bug in grade") {
		t.Errorf("the fallbacks are %v", f.fallbacks)
	}
}

func TestStopSharing(t *testing.T) {
	f, cause := newFixture(t), errors.New("cause")
	f.compiler.guest.StopSharing(cause)
	got := f.routes(t, Fastest, simple, simple)
	if got != "apart, apart" || len(f.fallbacks) != 1 || !errors.Is(f.fallbacks[0], cause) {
		t.Errorf("routes %q and fallbacks %v", got, f.fallbacks)
	}
}

func TestCancellingIsNeitherARefusalNorAFallback(t *testing.T) {
	f := newFixture(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	failed := 0
	for _, p := range f.compiler.Build(ctx, submissions(simple, simple), Fastest) {
		if p.Err != nil {
			failed++
		}
	}
	if failed != 2 || f.fallbacks != nil {
		t.Errorf("%d of 2 have an error, and the fallbacks are %v", failed, f.fallbacks)
	}
}

func TestLeavingEarlyRemovesTheFiles(t *testing.T) {
	var file string
	for _, p := range newFixture(t).compiler.Build(t.Context(), submissions(simple, simple), Apart) {
		file = p.File
		break
	}
	if _, err := os.Stat(file); file == "" || !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("the program %q: %v", file, err)
	}
}

func TestReferenceIsNotRepaired(t *testing.T) {
	c := newFixture(t).compiler
	_, err := c.BuildReference(t.Context(), submissions(typeError)[0])
	if _, ok := errors.AsType[SourceError](err); !ok || !strings.Contains(err.Error(), "a.go:2:33: undefined: m") {
		t.Errorf("got %v, want a SourceError that points at m", err)
	}
	if p, err := c.BuildReference(t.Context(), submissions(simple)[0]); err != nil || !p.SelfContained {
		t.Errorf("got %+v, %v", p, err)
	}
}
