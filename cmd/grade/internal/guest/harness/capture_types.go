package harness

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/guest/wire"
)

// view returns how the skeleton declares t, or nil if it is not the exercise's.
func (c *capturer) view(t reflect.Type) *wire.TypeView {
	if t.PkgPath() != hello.Path {
		return nil
	}
	name, _, _ := strings.Cut(t.Name(), "[")
	for i := range hello.Types {
		if hello.Types[i].Name == name {
			return &hello.Types[i]
		}
	}
	return nil
}

// fieldNames returns the exported fields of a struct type. For a type of the
// exercise's these are the skeleton's, whatever the student has added.
func (c *capturer) fieldNames(t reflect.Type) []string {
	if view := c.view(t); view != nil && view.Struct {
		return view.Fields
	}
	var names []string
	for field := range t.Fields() {
		if field.IsExported() {
			names = append(names, field.Name)
		}
	}
	return names
}

// byText captures v as the result of its GoString, String or Error method, and
// reports whether its type is compared that way. That holds for a named struct
// without exported fields, and for any other type of the exercise's that is no
// struct and has such a method in the skeleton, unless the request lists it as
// bare. The planner's byText must agree.
func (c *capturer) byText(v reflect.Value) (value.Value, bool) {
	t := v.Type()
	if t.PkgPath() == "" || t.Kind() == reflect.Interface {
		return value.Value{}, false
	}

	if view := c.view(t); view != nil {
		bare := view.Method == "" || slices.Contains(c.step.request.Bare, view.Name)
		if len(view.Fields) > 0 || !view.Struct && bare {
			return value.Value{}, false
		}
		return describe(v, view.Method), true
	}

	if t.Kind() != reflect.Struct || len(c.fieldNames(t)) > 0 {
		return value.Value{}, false
	}
	if moment, ok := reflect.TypeAssert[time.Time](v); ok {
		return value.Value{
			Kind: value.Opaque, Form: value.Time, Zero: moment.IsZero(), Text: moment.Format(time.RFC3339Nano),
		}, true
	}
	return describe(v, "GoString", "String", "Error"), true
}

// addressable returns v, or a copy of it if it has no address.
func addressable(v reflect.Value) reflect.Value {
	if v.CanAddr() {
		return v
	}
	duplicate := reflect.New(v.Type()).Elem()
	duplicate.Set(v)
	return duplicate
}

// describe returns v as an opaque value, whose text comes from the first of the
// named methods that v has, with either receiver.
func describe(v reflect.Value, methods ...string) value.Value {
	v = addressable(v)
	receiver := v.Addr().Interface()

	out := value.Value{Kind: value.Opaque, Zero: isZero(v)}
	for _, method := range methods {
		if r, ok := receiver.(fmt.GoStringer); ok && method == "GoString" {
			out.Form, out.Text = value.GoSyntax, r.GoString()
			break
		}
		if r, ok := receiver.(fmt.Stringer); ok && method == "String" {
			out.Text = r.String()
			break
		}
		if r, ok := receiver.(error); ok && method == "Error" {
			out.Form, out.Text = value.Error, r.Error()
			break
		}
	}
	return out
}

// dynamic captures what an interface holds. How the teacher wrote the expected
// value is not known here, so it gives both the structure and the text.
func (c *capturer) dynamic(v reflect.Value) value.Value {
	if v.IsNil() {
		return value.Value{Kind: value.Nil}
	}
	held := v.Elem()
	pointee := reflect.Indirect(held)
	if !pointee.IsValid() {
		return c.value(held)
	}

	view := c.view(pointee.Type())
	if err, ok := reflect.TypeAssert[error](held); ok && view == nil {
		// A student's own error type counts only by its message.
		return value.Value{Kind: value.Opaque, Form: value.Error, Type: "error", Text: err.Error()}
	}

	out := c.value(held)
	if out.Kind != value.Opaque && pointee.Type().PkgPath() != "" {
		out.Label = label(pointee)
	} else if view != nil && !view.Struct {
		out.Label = scalar(pointee).Text
	}
	return out
}

// label returns the result of v's Error or String method. If that panics or
// does not compile, label returns "" and the step goes on, since the text may
// not be needed.
func label(v reflect.Value) string {
	before := brokenCalled.Load()
	defer func() {
		_ = recover()
		brokenCalled.Store(before)
	}()
	return describe(v, "Error", "String").Text
}
