package planner

import (
	"errors"
	"fmt"
	"go/types"
	"strconv"
	"time"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/engine/want"
	"example.com/grade/cmd/grade/internal/guest/value"
)

// A reader reads expected values by their static types. Where a value does not fit
// its type, the methods record a mistake and return the zero Value.
type reader struct {
	planner *planner
	bare    []string // the types that were written by their structure, not their text
	// constants holds those that the step must report, by their labels.
	constants map[string]typedConstant
}

// readExpectations reads the step's want, and that of each of its known
// mistakes, by the types of b's results, and stores them in out. It adds to b what
// they need from the submission, so it comes before b is emitted.
func (p *planner) readExpectations(step *course.Step, b *body, out *plan.TypedStep) {
	r := reader{planner: p, constants: map[string]typedConstant{}}
	read := func(lit *course.Literal) value.Value {
		switch {
		case lit == nil, len(b.results) == 0 && b.rewriter.lifts && isNil(*lit):
		case len(b.results) == 0:
			p.mistake(lit.Pos,
				"this step has no value to compare; for what it prints, use output, and for an error, error")
		case len(b.results) == 1:
			return r.read(*lit, b.results[0])
		default:
			return r.tuple(*lit, b.results)
		}
		return value.Value{}
	}
	out.Want = read(step.Want)
	for _, mistake := range step.Mistakes {
		out.Mistakes = append(out.Mistakes, read(mistake.Want))
	}
	p.askForConstants(b, r.constants)

	out.Bare = r.bare
	if step.Check.Text != "" {
		out.Bare = p.plan.TypeNames()
	}
	if len(b.results) == 1 {
		out.Form = innermostForm(b.results[0])
	}

	mayBeList := out.Want.Kind == value.Tuple || out.Want.Contains(value.List) ||
		out.Want.Kind == value.Written && out.Want.Form != value.Constant
	if step.Unordered && step.Want != nil && !mayBeList {
		p.mistake(step.Want.Pos, "unordered needs a want that is a list")
	}
}

// isNil reports whether lit is YAML's null or an unquoted nil.
func isNil(lit course.Literal) bool {
	return lit.Kind == course.Null || lit.Kind == course.Scalar && !lit.Quoted && lit.Text == "nil"
}

// mismatch records that lit does not fit the type t, with advice on what to
// write instead, and returns the zero Value.
func (r *reader) mismatch(lit course.Literal, t types.Type, advice string) value.Value {
	what := map[course.LiteralKind]string{
		course.Null: "null", course.List: "a list", course.Mapping: "a mapping",
	}[lit.Kind]
	if lit.Kind == course.Scalar {
		what = value.Value{Kind: value.String, Text: lit.Text}.Short()
		if !lit.Quoted {
			what = what[1 : len(what)-1]
		}
	}
	r.planner.mistake(lit.Pos, fmt.Sprintf("%s does not fit the type %s: %s", what, r.planner.typeName(t), advice))
	return value.Value{}
}

// read returns the value of type t that lit stands for. What an interface holds
// is left to [want.Resolve].
func (r *reader) read(lit course.Literal, t types.Type) value.Value {
	v := r.content(lit, t)
	if v.Kind != value.Written {
		v.Type = r.planner.typeName(t)
	}
	return v
}

// content is read without the name of the type.
func (r *reader) content(lit course.Literal, t types.Type) value.Value {
	if r.byText(t) && !r.isBare(lit, t) {
		return r.text(lit, t)
	}
	switch t.Underlying().(type) {
	case *types.Pointer, *types.Chan, *types.Signature:
		if isNil(lit) {
			return value.Value{Kind: value.Nil}
		}
	}

	switch u := t.Underlying().(type) {
	case *types.Interface:
		return want.Written(lit)
	case *types.Basic:
		return r.scalar(lit, t, u)
	case *types.Pointer:
		return r.read(lit, u.Elem())
	case *types.Map:
		return r.entries(lit, t, u)
	case *types.Struct:
		return r.fields(lit, t, u)
	case *types.Signature:
		return r.iterator(lit, t, u)
	case *types.Array:
		v := r.list(lit, t, u.Elem())
		if v.Kind == value.List && int64(len(v.Elems)) != u.Len() {
			return r.mismatch(lit, t, fmt.Sprintf("write %d elements, not %d", u.Len(), len(v.Elems)))
		}
		return v
	case interface{ Elem() types.Type }: // a slice or a channel
		return r.list(lit, t, u.Elem())
	}
	return r.mismatch(lit, t, "values of that type cannot be compared")
}

// byText reports whether values of type t are compared by the result of their
// GoString, String or Error method. It must agree with the harness's byText.
func (r *reader) byText(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	if !ok || types.IsInterface(t) {
		return false
	}
	if s, ok := t.Underlying().(*types.Struct); ok {
		return len(exportedFields(s)) == 0
	}
	return named.Obj().Pkg() == r.planner.skeleton && textMethod(t) != ""
}

// isBare reports whether lit gives the number or the elements of a type that
// also has a text, as 2 does for a day of the week. If so, it adds the type to
// r.bare.
func (r *reader) isBare(lit course.Literal, t types.Type) bool {
	switch u := t.Underlying().(type) {
	case *types.Struct:
		return false
	case *types.Basic:
		kind, _ := basicKind(u)
		if _, err := want.Scalar(lit.Text, lit.Quoted, kind, value.Plain); err != nil || kind == value.String {
			return false
		}
	default:
		if lit.Kind == course.Scalar {
			return false
		}
	}
	r.bare = append(r.bare, r.planner.exerciseType(t).Obj().Name())
	return true
}

// text reads a value of a type that is compared by its text.
func (r *reader) text(lit course.Literal, t types.Type) value.Value {
	method := textMethod(t)
	form := map[string]value.Form{"GoString": value.GoSyntax, "Error": value.Error}[method]
	switch {
	case isTimeType(t, "Time"):
		form = value.Time
	case method == "" && lit.Kind == course.Mapping && len(lit.Items) == 0:
		return value.Value{Kind: value.Opaque}
	case method == "":
		return r.mismatch(lit, t, "it has no exported fields and no GoString or String method to compare by")
	}

	if lit.Kind != course.Scalar {
		return r.mismatch(lit, t, "write the text that its "+method+" method gives, in quotes")
	}
	v, err := want.Scalar(lit.Text, lit.Quoted, value.Opaque, form)
	if err != nil {
		return r.mismatch(lit, t, err.Error())
	}
	return v
}

// basicKind returns the kind and form of the values of a basic type.
func basicKind(b *types.Basic) (value.Kind, value.Form) {
	switch info := b.Info(); {
	case info&types.IsBoolean != 0:
		return value.Bool, value.Plain
	case info&types.IsString != 0:
		return value.String, value.Plain
	case b.Name() == "rune":
		return value.Int, value.Rune
	case b.Kind() == types.Byte:
		return value.Int, value.Byte
	case info&types.IsInteger != 0:
		return value.Int, value.Plain
	case b.Kind() == types.Float32:
		return value.Float, value.Float32
	case info&types.IsFloat != 0:
		return value.Float, value.Plain
	case b.Kind() == types.Complex64:
		return value.Complex, value.Float32
	}
	return value.Complex, value.Plain
}

// innermostForm returns the form of t, or of its elements.
func innermostForm(t types.Type) value.Form {
	switch u := t.Underlying().(type) {
	case *types.Basic:
		_, form := basicKind(u)
		return form
	case *types.Slice:
		if _, nested := u.Elem().Underlying().(*types.Basic); nested {
			return innermostForm(u.Elem())
		}
	}
	return value.Plain
}

// scalar reads a value of the type t, whose underlying type is basic.
func (r *reader) scalar(lit course.Literal, t types.Type, basic *types.Basic) value.Value {
	kind, form := basicKind(basic)
	if isTimeType(t, "Duration") {
		form = value.Duration
	}
	switch {
	case lit.Kind != course.Scalar && kind == value.String:
		return r.mismatch(lit, t, "put it in quotes to make it text")
	case lit.Kind != course.Scalar:
		return r.mismatch(lit, t, "write a single value")
	}

	if number, ok := calendarNumber(lit.Text, t); ok {
		lit.Text, lit.Quoted = strconv.Itoa(number), false
	}
	v, err := want.Scalar(lit.Text, lit.Quoted, kind, form)
	if err == nil && kind == value.Int {
		err = inRange(v.Text, basic)
	}
	if err != nil {
		return r.constant(lit, t, err.Error())
	}

	// A byte that was written as a number is shown as one.
	if form == value.Byte && !lit.Quoted && v.Text == lit.Text {
		v.Form = value.Plain
	}
	return v
}

// calendarNumber reads the name of a time.Month or a time.Weekday.
func calendarNumber(name string, t types.Type) (int, bool) {
	for m := time.January; m <= time.December && isTimeType(t, "Month"); m++ {
		if m.String() == name {
			return int(m), true
		}
	}
	for d := time.Sunday; d <= time.Saturday && isTimeType(t, "Weekday"); d++ {
		if d.String() == name {
			return int(d), true
		}
	}
	return 0, false
}

// inRange returns an error if a whole number does not fit the integer type,
// with int counted as 64 bits on every machine.
func inRange(number string, basic *types.Basic) error {
	bits := 8 * int(types.SizesFor("gc", "amd64").Sizeof(basic))
	_, err := strconv.ParseInt(number, 10, bits)
	if basic.Info()&types.IsUnsigned != 0 {
		_, err = strconv.ParseUint(number, 10, bits)
	}
	if err != nil {
		return errors.New("it is out of range")
	}
	return nil
}
