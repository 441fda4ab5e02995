package casefile

import (
	"go/token"
	"slices"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
)

// inputs are the generated variables that are in scope, in order.
type inputs []course.Input

// given reads the variables under `given`. Each can use those above it and those in outer,
// which the result does not include.
func (p *parser) given(f field, outer inputs) inputs {
	entries := p.entries(f, "n: 0..40")
	if f.value.isMapping() && len(entries) == 0 || len(entries) > maxInputs {
		p.errorf(f.key.pos, "`given` takes from 1 to %d variables", maxInputs)
		return nil
	}

	scope := slices.Clone(outer)
	for _, entry := range entries {
		scope = append(scope, p.input(entry, scope))
	}
	return scope[len(outer):]
}

// input reads one variable, and works out its type if the teacher gave none.
func (p *parser) input(f field, scope inputs) course.Input {
	in := course.Input{Pos: f.key.pos, Name: f.name()}
	if !token.IsIdentifier(in.Name) || in.Name == "_" {
		p.errorf(in.Pos, "%q cannot be the name of a Go variable", excerpt(in.Name))
	}

	g := generatorReader{parser: p, scope: scope, input: f.value}
	in.Gen = g.generator(f)
	if f.value.isMapping() {
		if f, ok := p.mapping(f.value, generatorLevel).get("type"); ok {
			in.Type = p.code(f)
		}
	}
	if in.Type.Text == "" {
		if in.Type.Text = g.typeOf(in.Gen); in.Type.Text != "" {
			in.Type.Pos = in.Pos
		}
	}

	convertConstants(&in.Gen, in.Type.Text)
	if largest(in.Gen) > maxGenerated {
		p.errorf(in.Gen.Pos, "this can make a value of more than the limit of %d elements and characters", maxGenerated)
	}
	return in
}

// typeOf returns the Go type of what gen makes; "" if only Go can tell.
func (g generatorReader) typeOf(gen course.Gen) string {
	switch gen.Kind {
	case course.GenInt:
		return "int"
	case course.GenFloat:
		return "float64"
	case course.GenConstant:
		return gen.Constant.Type
	case course.GenChar:
		return "rune"
	case course.GenText, course.GenJoin:
		return "string"
	case course.GenOneOf:
		return g.commonType(gen)
	case course.GenList:
		if element := g.typeOf(gen.Parts[0]); element != "" {
			return "[]" + element
		}
	case course.GenFrom:
		list, _ := g.scope.find(gen.From)
		return elementType(list.Type.Text)
	case course.GenExpr:
	}
	return ""
}

// commonType returns the type that suits all choices. Ints mixed with floats are floats, and
// any other mix of scalars is text.
func (g generatorReader) commonType(choices course.Gen) string {
	var types []string
	for _, part := range choices.Parts {
		types = append(types, g.typeOf(part))
	}
	slices.Sort(types)

	switch types = slices.Compact(types); {
	case len(types) == 0 || types[0] == "":
		return ""
	case len(types) == 1:
		return types[0]
	case slices.Equal(types, []string{"float64", "int"}):
		return "float64"
	case slices.ContainsFunc(types, func(t string) bool { return elementType(t) != "" }):
		g.parser.errorf(choices.Pos, "these choices have no type in common: %s", strings.Join(types, ", "))
	}
	return "string"
}

// elementType returns T for []T or [N]T, and "" for any other type.
func elementType(goType string) string {
	if !strings.HasPrefix(goType, "[") {
		return ""
	}
	_, element, _ := strings.Cut(goType, "]")
	return element
}

// find returns the last input with the given name.
func (in inputs) find(name string) (course.Input, bool) {
	for _, input := range slices.Backward(in) {
		if input.Name == name {
			return input, true
		}
	}
	return course.Input{}, false
}

// convertConstants converts the constants in gen, which still hold the text that they were
// written with, to the form that goType asks for. Among strings, 1.50 stays "1.50".
func convertConstants(gen *course.Gen, goType string) {
	switch gen.Kind {
	case course.GenConstant:
		gen.Constant = convertConstant(gen.Constant, goType)
	case course.GenJoin:
		goType = "string"
	case course.GenList:
		goType = elementType(goType)
	default:
	}
	for i := range gen.Parts {
		convertConstants(&gen.Parts[i], goType)
	}
}

func convertConstant(c course.Constant, goType string) course.Constant {
	switch {
	case goType == "string":
		c.Type = goType
	case c.Type == "float64", c.Type == "int" && goType == "float64":
		value, _ := strconv.ParseFloat(c.Text, 64)
		c.Type, c.Text = "float64", strconv.FormatFloat(value, 'g', -1, 64)
	case c.Type == "int":
		value, _ := strconv.ParseInt(c.Text, 10, 64)
		c.Text = strconv.FormatInt(value, 10)
	case c.Type == "bool":
		c.Text = strings.ToLower(c.Text)
	}
	return c
}

// largest counts the elements and characters of the largest value that gen
// makes, up to just over the limit.
func largest(gen course.Gen) int64 {
	size := int64(1)
	for _, part := range gen.Parts {
		if gen.Kind == course.GenJoin {
			size += largest(part)
		} else {
			size = max(size, largest(part))
		}
	}
	if gen.Kind == course.GenText || gen.Kind == course.GenList {
		size *= gen.Length.Max
	}
	return min(max(size, int64(len(gen.Constant.Text))), maxGenerated+1)
}
