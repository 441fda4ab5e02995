package toolchain

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/host/cache/cachetest"
	"example.com/grade/cmd/grade/internal/host/sandbox"
	"example.com/grade/cmd/grade/internal/host/testenv"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// shared spares each test from asking the go command anew.
var shared *cache.Cache

func TestMain(m *testing.M) {
	sandbox.ServeIfChild()
	c, remove := cachetest.Open()
	defer remove()
	shared = c
	m.Run()
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func write(t *testing.T, path, content string) {
	t.Helper()
	err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o777))
	if err != nil {
		t.Fatal(err)
	}
}

func find(t *testing.T) *Toolchain {
	t.Helper()
	return must(Find(t.Context(), shared, nil))
}

// mainPackage is a package main of one file, which may import fmt.
func mainPackage(t *testing.T, tools *Toolchain, name, source string) Package {
	t.Helper()
	dir := t.TempDir()
	write(t, filepath.Join(dir, name), "package main\n"+source)
	return Package{
		Path: "main", Dir: dir, Files: []string{name}, TrimTo: "work", Out: filepath.Join(dir, "main.a"),
		Imports: must(tools.Archives(t.Context(), Host, []string{"fmt", "unsafe", "no/such"})),
	}
}

func build(ctx context.Context, tools *Toolchain, p Package) (string, error) {
	out := filepath.Join(p.Dir, executable("program"))
	if err := tools.Compile(ctx, p); err != nil {
		return "", err
	}
	return out, tools.Link(ctx, Program{Target: p.Target, Main: p.Out, Imports: p.Imports, Out: out})
}

func rejection(t *testing.T, err error) *Rejection {
	t.Helper()
	r, ok := errors.AsType[*Rejection](err)
	if !ok {
		t.Fatalf("got %v, want a rejection", err)
	}
	return r
}

const hello = `import "fmt"
func main() { for i := range 2 { fmt.Print(i) }; panic("stop") }`

func TestProgramRunsWithTrimmedTraceback(t *testing.T) {
	tools := find(t)
	for _, name := range []string{"één oplossing (1).go", "-x.go", "@x.go", "X.GO"} {
		out, _ := exec.Command(must(build(t.Context(), tools, mainPackage(t, tools, name, hello)))).CombinedOutput()
		if !strings.HasPrefix(string(out), "01panic: stop") || !strings.Contains(string(out), "\twork/"+name+":3") {
			t.Errorf("%s printed:\n%s", name, out)
		}
	}
}

func TestTracebackThroughLinkedFolder(t *testing.T) {
	tools := find(t)
	p := mainPackage(t, tools, "a.go", hello)
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(p.Dir, link); err != nil {
		t.Skip(err)
	}
	p.Dir, p.TrimTo = link, ""
	out, _ := exec.Command(must(build(t.Context(), tools, p))).CombinedOutput()
	if !strings.Contains(string(out), "\ta.go:3") {
		t.Errorf("printed:\n%s", out)
	}
}

func TestWasmModule(t *testing.T) {
	testenv.Slow(t)
	tools := find(t)
	p := mainPackage(t, tools, "a.go", "func main() {}")
	p.Target, p.Imports = Wasm, must(tools.Archives(t.Context(), Wasm, nil))
	if module := must(os.ReadFile(must(build(t.Context(), tools, p)))); !strings.HasPrefix(string(module), "\x00asm") {
		t.Errorf("the module starts with %q", module[:4])
	}
}

func TestMessages(t *testing.T) {
	tools := find(t)
	const name = "mijn oplossing é.go"
	source := "import \"no/such\"\nfunc f(int) {}\nfunc g() { f() }\n" +
		strings.Repeat("var _ int = \"panic: symbol too large\"\n", 12)
	r := rejection(t, tools.Compile(t.Context(), mainPackage(t, tools, name, source)))
	want := Message{
		diag.Pos{File: name, Line: 4, Col: 12}, "not enough arguments in call to f\n\thave ()\n\twant (int)",
	}
	if len(r.Messages) != 14 || !slices.Contains(r.Messages, want) || r.Limit != NoLimit {
		t.Errorf("got limit %v and %d messages:\n%v", r.Limit, len(r.Messages), r)
	}
}

func TestMessageOfLaterPassHasItsFile(t *testing.T) {
	tools := find(t)
	r := rejection(t, tools.Compile(t.Context(), mainPackage(t, tools, "a.go", "var a [1 << 33]byte")))
	if r.Limit != LimitFileSize || r.Messages[0].Pos != (diag.Pos{File: "a.go", Line: 2, Col: 5}) {
		t.Errorf("got %+v", *r)
	}
}

func TestGiantsHitALimit(t *testing.T) {
	testenv.Slow(t)
	tools := find(t)
	doubled := "const c = \"0123456789\"\n"
	for name := "c"; len(name) <= 32; name += "c" {
		doubled += "const " + name + "c = " + name + " + " + name + "\n"
	}
	for name, source := range map[string]string{
		"doubled constant": doubled + "func main() { println(" + strings.Repeat("c", 33) + ") }",
		"filled array":     "var a = [1 << 30]byte{1<<30 - 1: 1}\nfunc main() { println(a[len(a)-1]) }",
		"sparse array":     "var a = [1 << 29]byte{1}\nfunc main() { println(&a) }",
		"arrays together":  "var a, b, c [1 << 30]byte\nfunc main() { println(&a, &b, &c) }",
		"impossible array": "var a [1 << 60]int64\nfunc main() {}",
	} {
		t.Run(name, func(t *testing.T) {
			_, err := build(t.Context(), tools, mainPackage(t, tools, "a.go", source))
			if r := rejection(t, err); r.Limit == NoLimit {
				t.Errorf("no limit in %v", r)
			}
		})
	}
}

func TestOwnLimits(t *testing.T) {
	tools := find(t)
	p := mainPackage(t, tools, "a.go", "import \"fmt\"\n"+
		strings.Repeat("func init() { for i := range 9 { fmt.Println(i, 1) } }\n", 5000))
	p.Limits.CPU = 50 * time.Millisecond
	if r := rejection(t, tools.Compile(t.Context(), p)); r.Limit != LimitCPU {
		t.Errorf("got %+v", *r)
	}
}

func TestMissingMainIsRejected(t *testing.T) {
	tools := find(t)
	_, err := build(t.Context(), tools, mainPackage(t, tools, "a.go", ""))
	if r := rejection(t, err); !strings.Contains(r.Error(), "main is undeclared") {
		t.Errorf("got %v", r)
	}
}

func TestGradersTroubleIsNoRejection(t *testing.T) {
	tools := find(t)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for name, run := range map[string]func(p Package) error{
		"cancelled": func(p Package) error { return tools.Compile(cancelled, p) },
		"missing source": func(p Package) error {
			p.Files = []string{"gone.go"}
			return tools.Compile(t.Context(), p)
		},
		"missing folder": func(p Package) error {
			p.Out = filepath.Join(p.Dir, "no", "a")
			return tools.Compile(t.Context(), p)
		},
		"import left out": func(p Package) error { delete(p.Imports, "fmt"); return tools.Compile(t.Context(), p) },
		"damaged import": func(p Package) error {
			whole := must(os.ReadFile(p.Imports["fmt"]))
			p.Imports["fmt"] = filepath.Join(p.Dir, "fmt.a")
			write(t, p.Imports["fmt"], string(whole[:1000]))
			return tools.Compile(t.Context(), p)
		},
		"damaged main": func(p Package) error {
			write(t, p.Out, "!<arch>\nrubbish")
			return tools.Link(t.Context(), Program{Main: p.Out, Imports: p.Imports, Out: p.Out + ".exe"})
		},
	} {
		err := run(mainPackage(t, tools, "a.go", hello))
		if _, rejected := errors.AsType[*Rejection](err); err == nil || rejected {
			t.Errorf("%s: got %#v, want the grader's own error", name, err)
		}
	}
}

func TestKilledToolIsNoRejection(t *testing.T) {
	needShell(t)
	tools := find(t)
	p := mainPackage(t, tools, "a.go", hello)
	tools.install.ToolDir = t.TempDir()
	write(t, tools.install.tool("compile"), "#!/bin/sh\necho './a.go:1:1: oops'\nkill -9 $$\n")
	err := tools.Compile(t.Context(), p)
	if _, rejected := errors.AsType[*Rejection](err); err == nil || rejected {
		t.Errorf("got %#v, want the grader's own error", err)
	}
}

func needShell(t *testing.T) {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("needs a shell script")
	}
}

func TestOutputThatBlamesNoSource(t *testing.T) {
	for _, output := range []string{
		"",
		"compile: writing output: write /x/main.a: no space left on device\n",
		"can't create /x/main.a: open /x/main.a: disk quota exceeded\n",
		"./a.go:3:1: internal compiler error: bad\n\nPlease file a bug report\n",
		"<unknown line number>: internal compiler error: panic: EOF\n",
		"./a.go:2:8: could not import fmt (EOF)\n./a.go:3:1: undefined: x\n",
		"./a.go:3:1: undefined: x\nfatal error: fault\n",
	} {
		if r := blameSource(output, map[string]string{"./a.go": "a.go"}, func(string) bool { return true }); r != nil {
			t.Errorf("the compiler's %q is a rejection", output)
		}
	}
	if blameProgram("link: mapping output file failed: no space left on device\n") != nil {
		t.Error("the linker's full disk is a rejection")
	}
}

func TestFileNameThatLooksLikeAPosition(t *testing.T) {
	got, _ := parseMessage("./a:1: b.go:7:2: undefined: x", map[string]string{"./a:1: b.go": "a:1: b.go"})
	if want := (Message{diag.Pos{File: "a:1: b.go", Line: 7, Col: 2}, "undefined: x"}); got != want {
		t.Errorf("got %+v", got)
	}
}
