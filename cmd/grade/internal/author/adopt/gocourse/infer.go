package gocourse

import (
	"bytes"
	"errors"
	"go/ast"
	"go/token"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// What a test uses to start a process, to open a socket, and to wait.
var (
	processCalls = []string{
		"os/exec.Command", "os/exec.CommandContext", "os.StartProcess", "syscall.Exec", "syscall.ForkExec",
		"golang.org/x/tools/go/packages.Load", "golang.org/x/tools/go/analysis/analysistest.Run",
	}
	socketCalls = []string{
		"net.Listen", "net.ListenTCP", "net.ListenUDP", "net.ListenPacket", "net.ListenConfig",
		"net.Dial", "net.DialTCP", "net.DialUDP", "net.DialTimeout", "net.Dialer", "crypto/tls.Listen", "crypto/tls.Dial",
		"net/http/httptest.NewServer", "net/http/httptest.NewTLSServer", "net/http/httptest.NewUnstartedServer",
		"net/http.ListenAndServe", ".ListenAndServe", "net/http.Get", "net/http.Post", "net/http.PostForm",
		"net/rpc.Dial", "net/rpc.DialHTTP", "google.golang.org/grpc.Dial",
	}
	waitingCalls = []string{"time.Sleep", "time.After", "time.Tick", "time.NewTimer", "time.NewTicker", "testing.Benchmark"}
)

// Without a solution to time, the limits must leave room for any reasonable one.
const (
	unknownTime = 10 * time.Second
	waitingTime = time.Minute // for tests that sleep
)

// infer makes the plan, as far as that can be done without running anything.
func (c *conversion) infer() error {
	if len(c.code.mistakes) > 0 {
		return &c.code.mistakes[0]
	}
	tests := c.code.declaredTests()
	c.plan = plan{found: len(tests), gates: c.gates}
	c.inferOwnTests()
	if len(tests) == 0 && !c.plan.ownTests {
		return errors.New("it has no Go tests")
	}

	all := uses{}
	for i, t := range tests {
		used := c.code.reach(append(c.code.testMain(t.file.pkg), t.declaration)...)
		switch {
		case t.skipsAtOnce():
			c.check("%s skips itself, so it is no case", t.name)
		case t.isPlaceholder():
			c.plan.ownTests = true
			c.check("%s checks nothing, so it is taken for a test that students must write", t.name)
		case used.any(processCalls...):
			c.leftOver("%s starts a process, which the sandbox does not allow; write steps for a whole program", t.name)
		default:
			tc := testCase{name: t.name, folder: t.file.folder, points: 1, declaration: t.declaration}
			if c.hints != nil {
				tc.hints = c.hints(t.function().Doc.Text(), i, len(tests))
			}
			c.plan.tests = append(c.plan.tests, tc)
			maps.Copy(all, used)
		}
	}

	c.carryPoints()
	c.plan.race = c.needsRace(all)
	c.plan.network = all.any(socketCalls...)
	c.inferImports()
	c.inferLimits(all)
	c.reportRefused()
	return nil
}

// A test is a function that go test runs.
type test struct {
	name string
	declaration
}

func (t test) function() *ast.FuncDecl { return t.node.(*ast.FuncDecl) }

// declaredTests returns the tests in the order of their files, once for each name in a folder.
func (c *code) declaredTests() (tests []test) {
	seen := map[symbol]bool{}
	for _, f := range c.tests {
		for _, t := range gosrc.Tests(f.syntax) {
			key := symbol{f.pkg, t.Name}
			i := slices.IndexFunc(c.declared[key], func(d declaration) bool { return d.file == f })
			if t.Kind != gosrc.MainFunction && !seen[key] && isFunction(c.declared[key][i]) {
				seen[key] = true
				tests = append(tests, test{t.Name, c.declared[key][i]})
			}
		}
	}
	return tests
}

func isFunction(d declaration) bool {
	f, ok := d.node.(*ast.FuncDecl)
	return ok && f.Body != nil
}

// testMain returns the TestMain of a package, unless that is an ordinary test.
func (c *code) testMain(pkg string) []declaration {
	return slices.DeleteFunc(slices.Clone(c.declared[symbol{pkg, "TestMain"}]), func(d declaration) bool {
		isMain := func(t gosrc.Test) bool { return t.Kind == gosrc.MainFunction }
		return !slices.ContainsFunc(gosrc.Tests(d.file.syntax), isMain)
	})
}

// method returns the name of the method or qualified function that n calls, or "".
func method(n ast.Node) string {
	if statement, ok := n.(*ast.ExprStmt); ok {
		n = statement.X
	}
	if call, ok := n.(*ast.CallExpr); ok {
		if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
			return selector.Sel.Name
		}
	}
	return ""
}

func (t test) skipsAtOnce() bool {
	for _, statement := range t.function().Body.List {
		if name := method(statement); name != "Parallel" {
			return name == "Skip" || name == "Skipf" || name == "SkipNow"
		}
	}
	return false
}

// isPlaceholder reports whether t is a Test that does nothing that could fail, and has a comment
// where its checks are to come.
func (t test) isPlaceholder() bool {
	body := t.function().Body
	for n := range ast.Preorder(body) {
		call, isCall := n.(*ast.CallExpr)
		if isCall && !slices.Contains([]string{"Parallel", "Log", "Sprintf", "Sprint"}, method(n)) {
			if method(n) != "Run" || len(call.Args) != 2 {
				return false
			}
			if _, isInline := call.Args[1].(*ast.FuncLit); !isInline {
				return false
			}
		}
	}
	return strings.HasPrefix(t.name, "Test") && slices.ContainsFunc(t.file.syntax.Comments, func(c *ast.CommentGroup) bool {
		return body.Pos() < c.Pos() && c.End() < body.End()
	})
}

var minCoverage = lazyregexp.New(`(?m)^// min coverage: (\S+) (\d+(?:\.\d+)?)%$`)

// inferOwnTests asks for the student's own tests where a comment demands a coverage of them.
func (c *conversion) inferOwnTests() {
	for _, f := range c.tests {
		if m := minCoverage().FindSubmatch(f.Data); m != nil {
			if cover, _ := strconv.ParseFloat(string(m[2]), 64); cover > 0 && cover <= 100 {
				c.plan.ownTests, c.plan.cover = true, cover
				if string(m[1]) != "." {
					c.check("the course asks for a coverage of %s, but `cover` counts all of the solution", m[1])
				}
			}
		}
	}
}

// needsRace reports whether the tests, which use all, start goroutines: by themselves, or in the solution.
func (c *conversion) needsRace(all uses) bool {
	imports := importsOf(slices.Concat(c.code.tests, c.code.source))
	synchronizes := slices.ContainsFunc(imports, func(imported string) bool {
		return longestPrefix(imported, []string{"sync", "testing/synctest", "golang.org/x/sync", "go.uber.org/goleak"}) != ""
	})
	if all["go"] || all[".Go"] && synchronizes {
		return true
	}

	// The solution is not there to show it, but the course says that it looks for races.
	return c.solution == nil && c.gates.race && (synchronizes || slices.ContainsFunc(c.code.source, hasChannel))
}

func hasChannel(f *file) bool {
	for n := range ast.Preorder(f.syntax) {
		if _, ok := n.(*ast.ChanType); ok {
			return true
		}
	}
	return false
}

// testLibraries are modules that a solution has no use for.
var testLibraries = []string{
	"github.com/stretchr", "github.com/google/go-cmp", "go.uber.org/goleak", "go.uber.org/mock", "github.com/golang/mock",
	"github.com/onsi", "github.com/matryer/is", "github.com/frankban/quicktest", "gopkg.in/check.v1", "gotest.tools",
	"github.com/quickfeed", "github.com/autograde",
}

// inferImports allows what the skeleton and the solution import, and a submission may not by
// default. Where there is no solution, the tests and the statement show what one will need.
func (c *conversion) inferImports() {
	wanted := gosrc.Imports(slices.Concat(c.skeleton, c.solution))
	if c.solution == nil {
		wanted = append(wanted, c.likelyImports()...)
	}

	p := &c.plan
	for _, imported := range wanted {
		_, isOwn := course.Below(imported, c.module.path)
		switch restricted := longestPrefix(imported, []string{"unsafe", "syscall", "plugin", "os/exec", "net"}); {
		case isOwn || restricted == "net" && p.network:
		case restricted != "":
			p.allowed = append(p.allowed, restricted)
		case c.module.shared[imported] != nil:
			p.allowed = append(p.allowed, imported)
		case longestPrefix(imported, c.module.required()) != "":
			p.allowedModules = append(p.allowedModules, imported)
		}
	}
}

var (
	mentionsNet    = lazyregexp.New(`\bnet[./][A-Za-z]`)
	mentionsUnsafe = lazyregexp.New("\\bunsafe\\.[A-Z]|([`\"/]|package |пакет )unsafe\\b") // the package, not the word
)

// likelyImports returns what the tests and the statement suggest that a solution imports.
func (c *conversion) likelyImports() (likely []string) {
	for _, imported := range importsOf(c.code.tests) {
		switch required := longestPrefix(imported, c.module.required()); {
		case longestPrefix(imported, []string{"net"}) != "" || strings.HasPrefix(required, "golang.org/x/"):
			likely = append(likely, imported) // those modules are collections of unrelated packages
		case strings.Contains(required, "/"):
			likely = append(likely, required)
		case required != "" && imported != required:
			likely = append(likely, imported) // `imports` would take a path without a slash for a slip
		}
	}
	for _, required := range c.module.required() {
		if strings.Contains(required, "/") && bytes.Contains(c.statement, []byte(required)) {
			likely = append(likely, required)
		}
	}

	if mentionsNet().Match(c.statement) {
		likely = append(likely, "net")
	}
	if mentionsUnsafe().Match(c.statement) {
		likely = append(likely, "unsafe")
		c.check("`imports` allows unsafe, since the statement mentions it; remove that if it is not needed")
	}
	return slices.DeleteFunc(likely, func(imported string) bool { return longestPrefix(imported, testLibraries) != "" })
}

// reportRefused reports what the exercise seems to ask for, and no submission may use.
func (c *conversion) reportRefused() {
	embeds := func(f course.File) bool { return bytes.Contains(f.Data, []byte("\n//go:embed ")) }
	source := slices.Concat(c.skeleton, c.solution)
	if slices.Contains(gosrc.Imports(source), "C") {
		c.leftOver("it uses cgo, which a submission may not")
	}
	if slices.ContainsFunc(source, embeds) || c.solution == nil && bytes.Contains(c.statement, []byte("go:embed")) {
		c.leftOver("it asks for //go:embed, which a submission may not use")
	}
}

// inferLimits sets the limits that the source shows. Those on time are for an exercise without a solution.
func (c *conversion) inferLimits(all uses) {
	c.plan.limits = course.DefaultLimits
	c.plan.setCaseTime(unknownTime)
	if all.any(waitingCalls...) {
		c.plan.setCaseTime(waitingTime)
	}

	for _, files := range [][]course.File{c.skeleton, c.solution} {
		var size int64
		for _, f := range files {
			size += int64(len(f.Data))
		}
		for limit := &c.plan.limits.Source; *limit < 3*size && *limit < 1<<20; {
			*limit = min((*limit>>16+1)<<17, 1<<20)
		}
	}
}

// unwritten counts the functions of the source that are plainly left to students: they only panic
// or return, and say so in words such as TODO.
func (c *code) unwritten() (unwritten, functions int) {
	for _, f := range c.source {
		for _, decl := range f.syntax.Decls {
			function, ok := decl.(*ast.FuncDecl)
			if !ok || function.Name.Name == "main" {
				continue
			}
			functions++
			if body := function.Body; body == nil || isTrivial(body) && asksForCode().MatchString(f.words(body)) {
				unwritten++
			}
		}
	}
	return unwritten, functions
}

var asksForCode = lazyregexp.New(`(?i)todo|implement|your code|code here|fill in`)

// words returns the comments and strings in n.
func (f *file) words(n ast.Node) string {
	var text strings.Builder
	for _, comment := range f.syntax.Comments {
		if n.Pos() < comment.Pos() && comment.End() < n.End() {
			text.WriteString(comment.Text())
		}
	}
	for n := range ast.Preorder(n) {
		if literal, ok := n.(*ast.BasicLit); ok && literal.Kind == token.STRING {
			text.WriteString(literal.Value)
		}
	}
	return text.String()
}

// isTrivial reports whether body computes nothing.
func isTrivial(body *ast.BlockStmt) bool {
	for n := range ast.Preorder(body) {
		switch n := n.(type) {
		case *ast.BinaryExpr, *ast.IndexExpr, *ast.ForStmt, *ast.RangeStmt, *ast.IfStmt, *ast.SwitchStmt, *ast.AssignStmt:
			return false
		case *ast.CallExpr:
			if id, ok := n.Fun.(*ast.Ident); (!ok || id.Name != "panic") && method(n) != "New" && method(n) != "Errorf" {
				return false
			}
		}
	}
	return true
}
