// Package translate turns a Python statement, and what it is shown to give,
// into a step in Go. The skeleton's types decide what each part becomes.
package translate

import (
	"errors"
	"fmt"
	"go/types"
	"maps"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
	"example.com/grade/cmd/grade/internal/author/pyimport/session"
	"example.com/grade/cmd/grade/internal/course"
)

// Translation is an example in Go.
type Translation struct {
	Run string
	course.Expect
	Tolerance float64 // 0 for the grader's own
	Unordered bool

	// Unchecked says why the example's expectation is missing, if it is. Run
	// still does all that the example does.
	Unchecked string
	// Notes are the choices made that the source and the types leave open.
	Notes []string
	// Exercises reports whether Run names anything of the skeleton's, and Calls
	// whether it calls a function or method of it.
	Exercises, Calls bool
	// Void reports whether Run is a call that has no value.
	Void bool
	// ReprOf names the type whose String method stands for Python's repr in Run,
	// and TextOf that whose String method stands for Python's str.
	ReprOf, TextOf string
}

// Expects reports whether the step has an expectation.
func (s *Translation) Expects() bool {
	return s.Want != nil || s.Error != nil || s.Panic != nil || s.Output != nil || s.Stderr != nil || s.Wrote != nil
}

// Skeleton is the API that examples are translated for.
type Skeleton struct {
	*types.Package
	// Panics holds the functions whose doc comment speaks of a panic.
	Panics map[*types.Func]bool
	// Python, unless nil, holds the definitions that the skeleton stands for.
	Python *python.Module
	// Proposed says that the skeleton was made from the examples, so it means what it is taken to mean.
	Proposed bool
}

// IsProgram reports whether the skeleton is a whole program.
func (s Skeleton) IsProgram() bool { return s.Name() == "main" && s.Scope().Lookup("main") != nil }

// Translator translates the examples of one source, in their order.
type Translator struct {
	skeleton  Skeleton
	variables map[string]*variable
	imported  map[string]string // a name that an import binds -> its dotted name
	// uses has the type that a later call needs of a literal in an assignment.
	uses     map[*python.Node]types.Type
	scouting bool

	// These are of the current example.
	example *session.Example
	step    Translation
	lifts   bool // some call's error is lifted
	spelled bool // a string has been passed as a list of its letters
	fuel    int
}

// A variable is a Python name that an example has bound.
type variable struct {
	operand
	literal *python.Node // its value, if that takes its type from how it is used
}

// New returns a translator for the statements of all of a source's examples.
// It looks ahead in them, since `queue = []` has a type only by its later use.
func New(skeleton Skeleton, statements [][]*python.Node) *Translator {
	t := &Translator{skeleton: skeleton, uses: map[*python.Node]types.Type{}, scouting: true}
	t.Restart()
	for _, list := range statements {
		_, _ = t.Step(&session.Example{Script: true}, list) // what fails now fails again
	}
	t.scouting = false
	t.Restart()
	return t
}

// Restart forgets all variables and imports.
func (t *Translator) Restart() {
	t.variables, t.imported = map[string]*variable{}, map[string]string{}
}

// Immutable reports whether no call can change what a variable holds.
func (t *Translator) Immutable(name string) bool {
	v := t.variables[name]
	return v != nil && is[*types.Basic](v.typ)
}

// Returns reports whether a Python name stands for a function of the skeleton's
// that has a value.
func (t *Translator) Returns(name string) (returns bool) {
	_ = t.try(func() { // a name that fits two stands for neither
		if f, ok := t.global(name).(*types.Func); ok {
			results := f.Signature().Results()
			returns = results.Len() > 1 || results.Len() == 1 && results.At(0).Type().String() != "error"
		}
	})
	return returns
}

// Step translates an example, whose statements are given. The error says why
// that cannot be done.
func (t *Translator) Step(e *session.Example, statements []*python.Node) (Translation, error) {
	const fuel = 2_000_000 // parts may be tried in several ways, and so may their parts
	t.example, t.step, t.lifts, t.spelled, t.fuel = e, Translation{}, false, false, fuel
	err := t.try(func() {
		if e.Program {
			t.program()
		}
		var lines []string
		for i, n := range statements {
			if i < len(statements)-1 {
				lines = append(lines, t.statement(n).code)
			} else {
				lines = append(lines, t.last(n))
			}
		}
		t.step.Run = strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
		if e.Printed != nil && t.step.Unchecked == "" {
			t.step.Output = wholeText(*e.Printed)
		}
		if e.Stderr != nil && t.step.Unchecked == "" {
			t.step.Stderr = wholeText(*e.Stderr)
		}
	})
	return t.step, err
}

// program translates a run of the whole program.
func (t *Translator) program() {
	if !t.skeleton.IsProgram() {
		fail("it runs a whole program, but the skeleton is no package main with a func main")
	}
	t.step.Exercises = true
	t.checking(func() {
		if t.example.Exit != 0 {
			t.step.Exit = new(t.example.Exit)
		}
	})
}

// A failure unwinds the translation of an example.
type failure string

func fail(format string, args ...any) { panic(failure(fmt.Sprintf(format, args...))) }

// try runs translate, and takes back its notes and expectations if it fails.
func (t *Translator) try(translate func()) (err error) {
	before := t.step
	defer func() {
		switch r := recover().(type) {
		case nil:
		case failure:
			t.step, err = before, errors.New(string(r))
		default:
			panic(r)
		}
	}()
	translate()
	return nil
}

func (t *Translator) spend() {
	if t.fuel--; t.fuel < 0 {
		fail("it is too large or nested too deeply")
	}
}

func (t *Translator) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(t.step.Notes, note) {
		t.step.Notes = append(t.step.Notes, note)
	}
}

// noteReading notes what a part of the skeleton is taken to mean, unless that is known.
func (t *Translator) noteReading(format string, args ...any) {
	if !t.skeleton.Proposed {
		t.note(format, args...)
	}
}

// scoped runs translate, and then forgets the variables that it has bound.
func (t *Translator) scoped(translate func()) {
	outer := t.variables
	defer func() { t.variables = outer }()
	t.variables = maps.Clone(outer)
	translate()
}

// brief returns the start of a node's source, for a message.
func brief(n *python.Node) string {
	const most = 40
	text := []rune(strings.Join(strings.Fields(n.Source), " "))
	if len(text) > most {
		return "`" + string(text[:most]) + "…`"
	}
	return "`" + string(text) + "`"
}
