package harness

import (
	"reflect"
	"strconv"
	"time"

	"example.com/grade/cmd/grade/internal/guest/value"
)

// fill stores v in target, which must hold its zero value. It panics with a
// badArgument if v does not fit. The functions below do the same for one kind
// of target, and report whether v fits.
func fill(target reflect.Value, v *value.Value) {
	if !target.IsValid() || v.Kind == value.Nil {
		return
	}

	var fits bool
	switch target.Kind() {
	case reflect.Pointer:
		target.Set(reflect.New(target.Type().Elem()))
		fill(target.Elem(), v)
		fits = true
	case reflect.Interface:
		fits = fillInterface(target, v)
	case reflect.Slice, reflect.Array:
		fits = fillList(target, v)
	case reflect.Map:
		fits = fillMap(target, v)
	case reflect.Struct:
		fits = fillStruct(target, v)
	default:
		fits = fillScalar(target, v)
	}

	if !fits {
		panic(badArgument(strconv.Quote(clip(v.Text)) + " does not fit " + target.Type().String()))
	}
}

func fillScalar(target reflect.Value, v *value.Value) bool {
	switch {
	case v.Kind > value.String:
		return false
	case target.Kind() == reflect.String:
		target.SetString(v.Text)
		return true
	case target.Kind() == reflect.Bool:
		target.SetBool(v.Text == "true")
		return v.Kind == value.Bool
	case target.CanInt():
		text := v.Text
		if runes := []rune(text); v.Kind == value.String && len(runes) == 1 {
			text = strconv.Itoa(int(runes[0]))
		}
		n, err := strconv.ParseInt(text, 10, target.Type().Bits())
		target.SetInt(n)
		return err == nil
	case target.CanUint():
		n, err := strconv.ParseUint(v.Text, 10, target.Type().Bits())
		target.SetUint(n)
		return err == nil
	case target.CanFloat():
		f, err := strconv.ParseFloat(v.Text, target.Type().Bits())
		target.SetFloat(f)
		return err == nil
	case target.CanComplex():
		z, err := strconv.ParseComplex(v.Text, target.Type().Bits())
		target.SetComplex(z)
		return err == nil
	}
	return false
}

// fillInterface gives v the type that a Go literal of its kind has. Only an
// empty interface can be filled.
func fillInterface(target reflect.Value, v *value.Value) bool {
	var held reflect.Value
	switch v.Kind {
	case value.Bool:
		held = reflect.ValueOf(new(bool))
	case value.Int:
		held = reflect.ValueOf(new(int))
		if v.Form == value.Rune || v.Type == "int32" {
			held = reflect.ValueOf(new(rune))
		}
	case value.Float:
		held = reflect.ValueOf(new(float64))
	case value.String:
		held = reflect.ValueOf(new(string))
	case value.List:
		held = reflect.ValueOf(new([]any))
	default:
		return false
	}

	if target.NumMethod() > 0 {
		return false
	}
	fill(held.Elem(), v)
	target.Set(held.Elem())
	return true
}

func fillList(target reflect.Value, v *value.Value) bool {
	if target.Kind() == reflect.Slice {
		target.Set(reflect.MakeSlice(target.Type(), len(v.Elems), len(v.Elems)))
	}
	if v.Kind != value.List || len(v.Elems) > target.Len() {
		return false
	}
	for i := range v.Elems {
		fill(target.Index(i), &v.Elems[i])
	}
	return true
}

func fillMap(target reflect.Value, v *value.Value) bool {
	if v.Kind != value.Map {
		return false
	}
	t := target.Type()
	target.Set(reflect.MakeMap(t))
	for i := 0; i < len(v.Elems); i += 2 {
		key, elem := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem()
		fill(key, &v.Elems[i])
		fill(elem, &v.Elems[i+1])
		target.SetMapIndex(key, elem)
	}
	return true
}

func fillStruct(target reflect.Value, v *value.Value) bool {
	if moment, ok := reflect.TypeAssert[*time.Time](target.Addr()); ok {
		return moment.UnmarshalText([]byte(v.Text)) == nil
	}
	for i := range v.Elems {
		field := target.FieldByName(v.Elems[i].Name)
		if !field.CanSet() {
			return false
		}
		fill(field, &v.Elems[i])
	}
	return v.Kind == value.Struct || target.NumField() == 0
}
