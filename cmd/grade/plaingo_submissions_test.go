package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

// This file draws the legal submissions of TestPlainGoDecides. Each declares
// Probe(n int) string, which reports on one feature of the language for each n.

// probes is the number of features that a submission can report on.
const probes = 6

// givenHelpers stand beside the stub in the skeleton, so a student may change them.
var givenHelpers = map[string]string{
	"max":     "func max(a, b int) int { return 100*a + b }",
	"label":   `func label(n int) string { return fmt.Sprint("given ", n) }`,
	"taxRate": "const taxRate = 21",
	"stock":   "var stock = []int{1, 2, 3}",
}

// givenFile is the same in the skeleton and the reference, so it is protected. A student
// can add a field to it, and a declaration.
const givenFile = `
type basket struct {
	items int
%s}

func rounded(cents int) int { return cents / 5 * 5 }
%s`

// A draft is a submission that is being drawn.
type draft struct {
	rand     *rand.Rand
	shown    []string            // the files that Go builds, and that features may add to
	code     map[string][]string // the declarations of each file
	tags     map[string]string   // the build constraint of each file that has one
	declared map[string]bool     // the names that only one feature may declare
}

// A feature adds declarations to a draft, and returns the body of a function that gives
// a string. In all of those, $ stands for a number that no other feature has.
type feature func(d *draft) string

// plainFeatures need only functions and small tables, which leaves every route open.
var plainFeatures = []feature{shadowBuiltIn, useGivenHelper, reuseGivenName, constrainFiles, keepState, panicAtTimes}

var allFeatures = append([]feature{
	orderInitialisers, useGenerics, useMethods, useGivenFile, showNames, addOddFile,
}, plainFeatures...)

// drawSubmission returns the files of a package of the given name, for an exercise.
func drawSubmission(r *rand.Rand, exercise, packageName string) map[string]string {
	d := &draft{rand: r, code: map[string][]string{}, tags: map[string]string{}, declared: map[string]bool{}}
	d.shown = []string{pick(r, exercise+".go", exercise+".go", "solution.go", "main.go")}
	for range r.IntN(4) {
		d.shown = append(d.shown, pick(r, "a.go", "z.go", "helpers.go", "Types.go", "my-util.go", "old.go", "1.go"))
	}

	features := pick(r, plainFeatures, allFeatures, allFeatures)
	var bodies []string
	for n := range 1 + r.IntN(probes) {
		bodies = append(bodies, fmt.Sprintf("case %d:\nreturn probe%[1]d()", n))
		d.declare("func probe$() string {\n" + pick(r, features...)(d) + "\n}")
		d.number(n)
	}
	d.add(d.shown[0], "func Probe(n int) string {\nswitch n {\n"+strings.Join(bodies, "\n")+"\n}\nreturn `ok`\n}")
	if packageName == "main" {
		d.declare("func main() {\nn, _ := strconv.Atoi(os.Args[1])\nfmt.Print(Probe(n))\n}")
	}
	return d.files(packageName)
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func (d *draft) add(file, code string) { d.code[file] = append(d.code[file], code) }

// declare puts each declaration in any of the files.
func (d *draft) declare(declarations ...string) {
	for _, code := range declarations {
		d.add(pick(d.rand, d.shown...), code)
	}
}

// claim reports whether no feature has asked for name before.
func (d *draft) claim(name string) bool {
	taken := d.declared[name]
	d.declared[name] = true
	return !taken
}

// number puts n in the place of every $.
func (d *draft) number(n int) {
	fill := strings.NewReplacer("$", fmt.Sprint(n)).Replace
	code, tags := map[string][]string{}, map[string]string{}
	for file, declarations := range d.code {
		tags[fill(file)] = d.tags[file]
		for _, declaration := range declarations {
			code[fill(file)] = append(code[fill(file)], fill(declaration))
		}
	}
	d.code, d.tags = code, tags
}

// files returns the text of each file, as one editor or another saves it.
func (d *draft) files(packageName string) map[string]string {
	files := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(d.code)) {
		text := sourceFile(packageName, d.code[name]...)
		if tag := d.tags[name]; tag != "" {
			text = "//go:build " + tag + "\n\n" + text
		}
		files[name] = pick(d.rand, text, text, text, "\ufeff"+text, strings.ReplaceAll(text, "\n", "\r\n"))
	}
	return files
}

// sourceFile returns a file with the declarations, and the imports that they need.
func sourceFile(packageName string, declarations ...string) string {
	text, code := "package "+packageName+"\n", strings.Join(declarations, "\n\n")
	for _, path := range []string{"fmt", "log", "os", "path", "reflect", "runtime", "strconv", "strings", "testing"} {
		if strings.Contains(code, path+".") {
			text += fmt.Sprintf("\nimport %q", path)
		}
	}
	return text + "\n\n" + code + "\n"
}

// shadowBuiltIn declares a name that the language has too, or that the grader's own code
// could want. No other feature counts on the usual meaning of these.
func shadowBuiltIn(d *draft) string {
	name := pick(d.rand, "len", "cap", "min", "copy", "new", "make", "print", "panic", "recover", "true", "nil", "iota",
		"error", "any", "byte", "bool", "harness", "steps", "sort", "Table", "Lift1")
	if !d.claim(name) {
		return "return `ok`"
	}
	switch d.rand.IntN(4) {
	case 0:
		d.declare("func " + name + "(n int) int { return n + $ }")
	case 1:
		d.declare("type " + name + " int")
	case 2:
		d.declare(pick(d.rand, "var ", "const ") + name + " = 4$")
		return "return fmt.Sprint(" + name + ")"
	default:
		return name + " := 7$\nreturn fmt.Sprint(" + name + ")"
	}
	return "return fmt.Sprint(" + name + "(2))"
}

// useGivenHelper keeps or changes one of the skeleton's helpers. It can also drop max,
// which is then Go's own.
func useGivenHelper(d *draft) string {
	name := pick(d.rand, slices.Sorted(maps.Keys(givenHelpers))...)
	if d.claim(name) && (name != "max" || d.rand.IntN(2) == 0) {
		given := givenHelpers[name]
		d.declare(pick(d.rand, given, strings.NewReplacer("1", "7", "given", "mine").Replace(given)))
	}
	use := map[string]string{"max": "max(2, 3)", "label": "label(2)"}[name]
	if use == "" {
		use = name
	}
	return "return fmt.Sprint(" + use + ")"
}

// reuseGivenName uses the name of something in the skeleton for something else.
func reuseGivenName(d *draft) string {
	name := pick(d.rand, "max", "label", "taxRate", "stock", "rounded", "basket", "Probe")
	return strings.ReplaceAll(pick(d.rand,
		"most := max(1, 2)\nNAME := 5\nreturn fmt.Sprint(NAME, most)",
		"v := struct{ NAME int }{NAME: 3}\nreturn fmt.Sprintf(`%+v`, v)",
		"n := 0\nNAME:\nfor {\nif n++; n > 2 {\nbreak NAME\n}\n}\nreturn fmt.Sprint(n)",
		"return func(NAME string) string { return NAME }(`ok`)",
	), "NAME", name)
}

// constrainFiles declares a function in two files, of which Go builds one.
func constrainFiles(d *draft) string {
	variants := pick(d.rand,
		[2][2]string{{"variant$_linux.go"}, {"variant$_darwin.go"}},
		[2][2]string{{"variant$_other.go", "!windows"}, {"variant$_windows.go"}},
		[2][2]string{{"release$.go", "!debug"}, {"debug$.go", "debug"}},
		[2][2]string{{"new$.go", "go1.21"}, {"before$.go", "!go1.21"}},
		[2][2]string{{"today$.go", "!go1.99"}, {"later$.go", "go1.99"}},
		[2][2]string{{"unix$.go", "unix && !plan9"}, {"ignored$.go", "ignore"}},
		[2][2]string{{"kept$.go"}, {"_kept$.go"}},
	)
	for _, v := range variants {
		d.tags[v[0]] = v[1]
		d.add(v[0], fmt.Sprintf("func variant$() string { return %q }", v[0]))
	}
	return "return variant$()"
}

// keepState changes a package variable, which no other case may see.
func keepState(d *draft) string {
	if d.claim("calls") {
		d.declare("var calls int", "var seen = map[string]int{}")
		if d.rand.IntN(2) == 0 {
			d.declare("func init() { calls = 10 }")
		}
	}
	return pick(d.rand, "calls++", "seen[`a`]++") + "\nreturn fmt.Sprint(calls, seen)"
}

func panicAtTimes(d *draft) string {
	return "words := []string{`ok`}\nreturn words[strings.Count(`a`, " + pick(d.rand, "`a`", "`b`") + ")]"
}

// orderInitialisers spreads variables that need each other, and inits, over the files.
func orderInitialisers(d *draft) string {
	const variables = 4
	declarations := []string{"var order$ string", "func note$(s string, _ ...int) int { order$ += s; return 0 }"}
	for i := range variables {
		needs := ""
		if other := d.rand.IntN(variables); other > i {
			needs = fmt.Sprintf(", v%d_$", other)
		}
		declarations = append(declarations, fmt.Sprintf("var v%d_$ = note$(`%[1]d`%s)", i, needs),
			fmt.Sprintf(pick(d.rand, "func init() { note$(`%c`) }", "var _ = note$(`%c`)"), 'a'+i))
	}
	for _, i := range d.rand.Perm(len(declarations)) {
		d.declare(declarations[i])
	}
	return "return order$"
}

func useGenerics(d *draft) string {
	d.declare("type pair$[T interface{}] struct{ a, b T }", "type point$ struct{ x int }",
		"func twice$[T interface{}](v T) pair$[T] { return pair$[T]{v, v} }")
	return fmt.Sprintf("return fmt.Sprintf(%q, twice$(%s))",
		pick(d.rand, "%v", "%T", "%#v"), pick(d.rand, "1", "point${}", "[]*point${}", "struct{ y int }{}"))
}

func useMethods(d *draft) string {
	d.declare("type inner$ int", "type outer$ struct{ inner$ }",
		"func (i "+pick(d.rand, "", "*")+"inner$) String() string { return `inner` }",
		"func (outer$) label() string { return `method` }")
	return "return fmt.Sprintf(`%v %T %s`, outer${}, outer${}, outer${}.label())"
}

// useGivenFile keeps the protected file, or extends it. Without this feature, it is dropped.
func useGivenFile(d *draft) string {
	if d.claim("given.go") {
		field, function := pick(d.rand, "", "\tmine string\n"), pick(d.rand, "", "\nfunc init() { extended++ }\n")
		d.add("given.go", fmt.Sprintf(givenFile, field, function))
		d.declare("var extended int")
	}
	return "return fmt.Sprintf(`%+v %d %d`, basket{items: 2}, rounded(17), extended)"
}

func showNames(d *draft) string {
	return pick(d.rand,
		"pc, _, _, _ := runtime.Caller("+pick(d.rand, "0", "1")+")\nreturn runtime.FuncForPC(pc).Name()",
		"_, file, line, _ := runtime.Caller(0)\nreturn fmt.Sprint(path.Base(file), line)",
		"var b strings.Builder\nlog.New(&b, ``, log.Lshortfile).Print()\nreturn strings.TrimSpace(b.String())",
		"type local int\nreturn reflect.TypeOf(local(0)).PkgPath()",
	)
}

// addOddFile adds a file that is easily taken for something else.
func addOddFile(d *draft) string {
	d.declare("var odd$ = `ok`")
	const change = "func init() { odd$ = `changed` }"
	switch d.rand.IntN(3) {
	case 0:
		d.add("own$_test.go", change+"\n\nfunc TestOwn$(t *testing.T) {}")
	case 1:
		d.add("checks$.go", change+"\n\nfunc TestOwn$(t *testing.T) {}")
	default:
		d.add(pick(d.rand, "backup$.go", "final$.go", "setup$.go"), change)
	}
	return "return odd$"
}
