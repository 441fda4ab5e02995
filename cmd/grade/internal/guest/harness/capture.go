package harness

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/grade/cmd/grade/internal/guest/value"
	"example.com/grade/cmd/grade/internal/guest/wire"
)

// A capturer turns Go values into [value.Value] trees. What would exceed the
// wire's limits is replaced by a value of kind [value.Cut].
type capturer struct {
	step         *Call
	nodes, bytes int               // captured so far
	depth        int               // of the value in hand
	open         map[reference]int // the references being followed, numbered from the outermost
}

// A reference identifies what a pointer, slice or map refers to.
type reference struct {
	typ     reflect.Type
	address uintptr
	length  int
}

func newCapturer(s *Call) *capturer { return &capturer{step: s} }

// full reports whether a limit has been reached.
func (c *capturer) full() bool {
	return c.nodes >= wire.MaxNodes || c.bytes >= wire.MaxFrame/4 || c.depth >= wire.MaxDepth
}

// value captures v, with the name of its type.
func (c *capturer) value(v reflect.Value) value.Value {
	if c.full() {
		return value.Value{Kind: value.Cut}
	}

	c.nodes++
	c.depth++
	out := c.content(v)
	c.depth--

	if v.Kind() != reflect.Interface {
		out.Type = c.typeName(v.Type())
	}
	if c.bytes += len(out.Text) + len(out.Label); c.bytes > wire.MaxFrame/3 {
		return value.Value{Kind: value.Cut}
	}
	return out
}

// typeNames caches the results of typeName.
var typeNames = map[reflect.Type]string{}

// typeName returns t as a step would write it, without the name of the
// student's package.
func (c *capturer) typeName(t reflect.Type) string {
	name, ok := typeNames[t]
	if !ok {
		shorten := strings.NewReplacer(hello.Path+".", "", c.step.table.Name+".", "", "interface {}", "any")
		name = shorten.Replace(t.String())
		typeNames[t] = name
	}
	return name
}

// content captures v without the name of its type.
func (c *capturer) content(v reflect.Value) value.Value {
	if out, ok := c.byText(v); ok {
		return out
	}
	switch v.Kind() {
	case reflect.Interface:
		return c.dynamic(v)
	case reflect.Pointer:
		if v.IsNil() {
			return value.Value{Kind: value.Nil}
		}
		return c.follow(v, 0, func() value.Value { return c.value(v.Elem()) })
	case reflect.Slice:
		return c.follow(v, v.Len(), func() value.Value { return c.list(v) })
	case reflect.Array:
		return c.list(v)
	case reflect.Map:
		return c.follow(v, 0, func() value.Value { return c.entries(v) })
	case reflect.Struct:
		return c.fields(v)
	case reflect.Chan, reflect.Func:
		return c.yielded(v)
	}
	return scalar(v)
}

// scalar captures a value of a basic type. Anything else is of kind
// [value.Cut].
func scalar(v reflect.Value) value.Value {
	switch {
	case v.Kind() == reflect.String:
		return value.Value{Kind: value.String, Text: v.String()}
	case v.Kind() == reflect.Bool:
		return value.Value{Kind: value.Bool, Text: strconv.FormatBool(v.Bool())}
	case v.Type() == reflect.TypeFor[time.Duration]():
		return value.Value{Kind: value.Int, Form: value.Duration, Text: strconv.FormatInt(v.Int(), 10)}
	case v.CanInt():
		return value.Value{Kind: value.Int, Text: strconv.FormatInt(v.Int(), 10)}
	case v.CanUint():
		return value.Value{Kind: value.Int, Text: strconv.FormatUint(v.Uint(), 10)}
	case v.Kind() == reflect.Float32:
		return value.Value{Kind: value.Float, Form: value.Float32, Text: strconv.FormatFloat(v.Float(), 'g', -1, 32)}
	case v.CanFloat():
		return value.Value{Kind: value.Float, Text: strconv.FormatFloat(v.Float(), 'g', -1, 64)}
	case v.Kind() == reflect.Complex64:
		text := strconv.FormatComplex(v.Complex(), 'g', -1, 64)
		return value.Value{Kind: value.Complex, Form: value.Float32, Text: text}
	case v.CanComplex():
		return value.Value{Kind: value.Complex, Text: strconv.FormatComplex(v.Complex(), 'g', -1, 128)}
	}
	return value.Value{Kind: value.Cut}
}

// follow calls capture for the reference v, which has that length if it is a
// slice. If v is already being captured, it returns a [value.Cycle] instead.
func (c *capturer) follow(v reflect.Value, length int, capture func() value.Value) value.Value {
	ref := reference{v.Type(), v.Pointer(), length}
	if order, ok := c.open[ref]; ok {
		return value.Value{Kind: value.Cycle, Text: strconv.Itoa(len(c.open) - order)}
	}

	if c.open == nil {
		c.open = map[reference]int{}
	}
	c.open[ref] = len(c.open)
	defer delete(c.open, ref)
	return capture()
}

// add appends v to list, and reports whether there is room for more.
func (c *capturer) add(list *value.Value, v reflect.Value) bool {
	room := !c.full()
	elem := c.value(v)
	c.bytes += len(elem.Type)
	list.Elems = append(list.Elems, elem)
	return room
}

func (c *capturer) list(v reflect.Value) value.Value {
	out := value.Value{Kind: value.List}
	for i := 0; i < v.Len() && c.add(&out, v.Index(i)); {
		i++
	}
	return out
}

// entries captures a map, sorted by key.
func (c *capturer) entries(v reflect.Value) value.Value {
	var pairs [][]value.Value
	for entry, room := v.MapRange(), true; room && entry.Next(); {
		var pair value.Value
		c.add(&pair, entry.Key())
		room = c.add(&pair, entry.Value())
		pairs = append(pairs, pair.Elems)
	}
	slices.SortFunc(pairs, func(a, b []value.Value) int { return value.Compare(&a[0], &b[0]) })
	return value.Value{Kind: value.Map, Elems: slices.Concat(pairs...)}
}

// fields captures the fields of a struct that count; see fieldNames.
func (c *capturer) fields(v reflect.Value) value.Value {
	out := value.Value{Kind: value.Struct}
	for _, name := range c.fieldNames(v.Type()) {
		field, ok := v.Type().FieldByName(name)
		if !ok {
			continue
		}
		if !field.IsExported() {
			v = addressable(v)
		}
		if inner, err := v.FieldByIndexErr(field.Index); err == nil {
			if !field.IsExported() {
				// Only a view names such a field. Reflection would not call the methods of its value.
				inner = reflect.NewAt(inner.Type(), inner.Addr().UnsafePointer()).Elem()
			}
			c.add(&out, inner)
			c.bytes += len(name)
			out.Elems[len(out.Elems)-1].Name = name
		}
	}
	return out
}

// yielded drains a channel or an iterator into a list. Any other function, or a
// channel that only sends, is of kind [value.Opaque].
func (c *capturer) yielded(v reflect.Value) value.Value {
	out, t := value.Value{Kind: value.List}, v.Type()
	isChannel := t.Kind() == reflect.Chan && t.ChanDir()&reflect.RecvDir != 0
	isIterator := t.Kind() == reflect.Func && (t.CanSeq() || t.CanSeq2())
	switch {
	case v.IsNil(): // unlike a nil slice, it is of no use as an empty one
		return value.Value{Kind: value.Nil}
	case !isChannel && !isIterator:
		return value.Value{Kind: value.Opaque}
	case t.CanSeq():
		for elem := range v.Seq() {
			if !c.add(&out, elem) {
				break
			}
		}
	default:
		for first, second := range v.Seq2() {
			pair := value.Value{Kind: value.Tuple}
			c.nodes++
			c.add(&pair, first)
			room := c.add(&pair, second)
			if out.Elems = append(out.Elems, pair); !room {
				break
			}
		}
	}
	return out
}
