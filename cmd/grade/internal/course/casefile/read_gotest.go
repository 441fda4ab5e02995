package casefile

import (
	"go/token"
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
)

// test reads the Go test of a case, or returns nil if the case has none.
func (p *parser) test(m mapping) *course.Test {
	f, ok := m.get("test")
	if !ok {
		if m.keysKnown {
			p.refuse(m, "belongs to a `test`, and this case has none", "package")
		}
		return nil
	}
	p.refuse(m, "cannot go with `test`: the Go test says what is run and expected",
		slices.Concat(stepKeys, ruleKeys, []string{"steps", "given", "where", "count"})...)

	t := &course.Test{Pos: f.value.pos, Name: p.testName(f)}
	if t.Name == course.AllTests {
		p.refuse(m, "cannot go with `test: \"*\"`, whose cases are named after their functions", "name")
	}
	if f, ok := m.get("package"); ok {
		folder := path.Clean(strings.ReplaceAll(p.scalar(f), `\`, "/"))
		if !fs.ValidPath(folder) {
			p.errorf(f.value.pos, "`package` takes a folder of the exercise, such as store, not %q", excerpt(folder))
		}
		if t.PackagePos = f.value.pos; folder != "." {
			t.Package = folder
		}
	}
	return t
}

// testName reads the value of `test`. Package testing writes a space in the name of a subtest as
// an underscore, so either is accepted.
func (p *parser) testName(f field) string {
	name := p.scalar(f)
	function, subtest, hasSubtest := strings.Cut(name, "/")
	isTest := slices.ContainsFunc([]string{"Test", "Example", "Fuzz"}, func(prefix string) bool {
		return strings.HasPrefix(function, prefix)
	})
	if name != course.AllTests && (!isTest || !token.IsIdentifier(function) || hasSubtest && subtest == "") {
		p.errorf(f.value.pos, "`test` takes a name such as TestAdd, TestAdd/negative, ExampleAdd or FuzzAdd, "+
			"or \"*\" for all the others, not %q", excerpt(name))
	}
	return name
}

// partial reads whether c earns a part of its points for the parts of it that pass.
func (p *parser) partial(m mapping, c *course.Case) bool {
	f, ok := m.get("partial")
	if !ok || !p.boolean(f) {
		return false
	}
	if kind := c.Kind(); kind != course.TestCase && kind != course.FixedCase {
		p.errorf(f.key.pos, "`partial` is for a `test` or for fixed `steps`; "+
			"a rule or a generated case passes or fails as a whole")
	}
	return true
}
