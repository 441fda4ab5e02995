// Package propose works out the skeleton that a Go teacher would write for a Python exercise.
//
// The names come from the tests and the Python definitions. The types come from the values
// that the tests pass and expect: each parameter and result has a shape, which widens with
// every value that is seen there. No Python is run.
package propose

import (
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
	"example.com/grade/cmd/grade/internal/author/pyimport/session"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// Test is an example with its statements.
type Test struct {
	Example    *session.Example
	Statements []*python.Node
	// Illustrates marks an example of the statement. Nothing has checked it, so it
	// declares nothing, and only settles what the real tests leave open.
	Illustrates bool
}

// Request says what to propose a skeleton for.
type Request struct {
	Package     string // its name, unless it is a program
	Lang        i18n.Lang
	Tests       []Test
	Definitions *python.Module
}

// Proposal is a skeleton.
type Proposal struct {
	Source    []byte // one formatted file
	IsProgram bool
	// Names has the Go name of each Python function, method and variable.
	Names map[string]string
}

// Skeleton returns a skeleton that declares what the tests use.
func Skeleton(r Request) (*Proposal, error) {
	a := &api{definitions: r.Definitions, displays: map[*python.Node]*shape{}}
	// What a later test shows of a result may settle the type of an earlier argument.
	const passes = 3
	for range passes {
		w := &walker{api: a, variables: map[string]*shape{}, imported: map[string]bool{}}
		for _, test := range r.Tests {
			w.test(test)
		}
	}
	return a.write(r.Package, r.Lang)
}

// An api is what the tests use of the exercise, in the order in which they first do.
type api struct {
	definitions *python.Module
	isProgram   bool
	functions   []*routine
	variables   []*routine // of which only the result counts
	classes     []*class
	// displays has the shape of each collection that a test puts in a variable, which later tests may widen.
	displays map[*python.Node]*shape
}

// A class becomes a type with a constructor.
type class struct {
	name        string
	base        *class
	constructor *routine // nil if no test makes one
	methods     []*routine
	// printed and shown say whether a test looks at an object's str and repr.
	printed, shown bool
}

// A routine is a function, a method or a constructor.
type routine struct {
	name       string // in Python
	goName     string
	stands     string // the Python that it stands for if that is no call, such as "a + b"
	definition *python.Function
	parameters []*parameter
	result     *shape
	hasValue   bool // some test uses its result
	prints     bool
	raises     bool
}

type parameter struct {
	name      string
	shape     *shape
	variadic  bool
	byDefault *python.Node
	given     bool // some test passes it
	named     bool // some test passes a variable, and so can see it change
}

func find(routines []*routine, name string) *routine {
	for _, r := range routines {
		if python.Fold(r.name) == python.Fold(name) {
			return r
		}
	}
	return nil
}

func (a *api) findClass(name string) *class {
	for _, c := range a.classes {
		if c.name == name {
			return c
		}
	}
	return nil
}

// class returns the class of that name, which it adds with those that it derives from.
func (a *api) class(name string) *class {
	if c := a.findClass(name); c != nil {
		return c
	}
	c := &class{name: name}
	a.classes = append(a.classes, c)
	if ancestry := a.definitions.Ancestry(name); len(ancestry) > 1 &&
		a.definitions.Class(ancestry[len(ancestry)-1].Base) == nil {
		c.base = a.class(ancestry[1].Name)
	}
	return c
}

// newRoutine starts a routine with what its definition says, if it has one.
func newRoutine(name string, definition *python.Function) *routine {
	r := &routine{name: name, goName: exported(name), definition: definition, result: of(unknown)}
	if definition == nil {
		return r
	}
	for _, p := range definition.Parameters {
		if p.Star != "**" {
			r.parameters = append(r.parameters,
				&parameter{name: p.Name, shape: of(unknown), variadic: p.Star == "*", byDefault: p.Default})
		}
	}
	if definition.Body.Uses("yield") {
		r.result, r.hasValue = of(iterator, of(unknown)), true
	}
	return r
}

// method returns a method of a class, which it adds to the nearest class that defines it.
// defined is its name in the definition.
func (a *api) method(className, name, defined string) *routine {
	definition, owner := a.definitions.Method(className, defined)
	c := a.class(className)
	for base := c; base != nil; base = base.base {
		// An attribute has no definition, and belongs to the class that first sets it.
		if owner != nil && base.name == owner.Name ||
			owner == nil && a.sets(base.name, strings.TrimPrefix(name, "set_")) {
			c = base
		}
	}
	r := find(c.methods, name)
	if r == nil {
		r = newRoutine(name, definition)
		c.methods = append(c.methods, r)
	}
	return r
}

func (a *api) sets(className, attribute string) bool {
	c := a.definitions.Class(className)
	return c != nil && slices.ContainsFunc(c.Methods, func(m *python.Function) bool { return m.Body.Uses(attribute) })
}

// returnsValue reports whether the definition can return something other than None.
// Without a definition, or with one that is yet to be written, it may.
func (r *routine) returnsValue() bool {
	isWritten := func(line string) bool { return line != "pass" && line != "..." && line != "return" }
	return r.definition == nil || !slices.ContainsFunc(r.definition.Body, isWritten) ||
		slices.ContainsFunc(r.definition.Body.Returns(), func(n *python.Node) bool { return n.Kind != python.None })
}

// parameterFor returns the parameter that gets an argument at a position, or nil if there is none.
func (r *routine) parameterFor(position int, argument *python.Node) *parameter {
	name := ""
	if argument.Kind == python.Keyword {
		name = argument.Text
	}
	for i, p := range r.parameters {
		if name == "" && (i == position || p.variadic && i < position) || name != "" && p.name == name {
			return p
		}
	}
	if r.definition != nil || argument.Kind == python.Starred {
		return nil
	}
	r.parameters = append(r.parameters, &parameter{name: name, shape: of(unknown)})
	return r.parameters[len(r.parameters)-1]
}
