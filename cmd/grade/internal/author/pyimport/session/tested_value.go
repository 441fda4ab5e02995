package session

import (
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"example.com/grade/cmd/grade/internal/author/pyimport/python"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// maxNesting bounds the depth of a value, which an alias can make endless.
const maxNesting = 100

// typeOf returns the Python type that stands for one of TESTed's, or "".
func typeOf(tested string) string {
	switch tested {
	case "integer", "bigint", "int8", "uint8", "int16", "uint16", "int32", "uint32", "int64", "uint64":
		return "int"
	case "real", "rational", "single_precision", "double_precision", "double_extended", "fixed_precision":
		return "float"
	case "text", "char", "string":
		return "str"
	case "boolean":
		return "bool"
	case "sequence", "array", "list":
		return "list"
	case "tuple", "set":
		return tested
	case "map", "dictionary", "object":
		return "dict"
	case "nothing", "undefined", "null":
		return "None"
	}
	return ""
}

// display writes a collection of that Python type.
func display(typ string, items []string) string {
	list := strings.Join(items, ", ")
	switch {
	case typ == "set" && len(items) == 0:
		return "set()"
	case typ == "set" || typ == "dict":
		return "{" + list + "}"
	case typ == "tuple" && len(items) == 1:
		return "(" + list + ",)"
	case typ == "tuple":
		return "(" + list + ")"
	}
	return "[" + list + "]"
}

// value writes a value of the YAML form as Python.
func (s *suite) value(n *yaml.Node, depth int) string {
	if n = s.resolve(n); n == nil || depth > maxNesting {
		s.fuel = -1
		return ""
	}
	typ := typeOf(strings.TrimPrefix(strings.TrimLeft(n.Tag, "!"), "python/"))
	var items []string
	switch {
	case n.Tag == "!expression":
		return withoutCasts(n.Value)
	case n.Kind == yaml.ScalarNode && (strings.HasPrefix(n.Tag, "!!") || typ == ""):
		return scalar(n)
	case n.Kind == yaml.ScalarNode:
		return typed(typ, n.Value)
	case n.Kind == yaml.SequenceNode:
		for _, item := range n.Content {
			items = append(items, s.value(item, depth+1))
		}
		return display(typ, items)
	}
	for pair := range slices.Chunk(n.Content, 2) {
		if key := s.value(pair[0], depth+1); typ == "set" {
			items = append(items, key)
		} else {
			typ, items = "dict", append(items, key+": "+s.value(pair[1], depth+1))
		}
	}
	return display(typ, items)
}

var yamlNumber = lazyregexp.New(`^[-+]?(0|[1-9][\d_]*|0x[\da-fA-F_]+|0b[01_]+|` +
	`(\d[\d_]*\.[\d_]*|\.\d[\d_]*)([eE][-+]\d+)?)$`)

// scalar writes a single value as Python. TESTed reads YAML 1.1, in which `no` is false and `1e3` is text.
func scalar(n *yaml.Node) string {
	word := strings.ToLower(n.Value)
	isWord := n.Value == word || n.Value == strings.ToUpper(word) || n.Value[1:] == word[min(1, len(word)):]
	switch octal, err := strconv.ParseInt(n.Value, 8, 64); {
	case n.Style&^yaml.TaggedStyle != 0 || n.Style != 0 && n.Tag == "!!str":
	case n.Tag == "!!null":
		return "None"
	case isWord && (word == "true" || word == "yes" || word == "on"):
		return "True"
	case isWord && (word == "false" || word == "no" || word == "off"):
		return "False"
	case word == ".inf" || word == "-.inf" || word == ".nan":
		return strings.Replace(word, ".", "", 1)
	case yamlNumber().MatchString(n.Value):
		return strings.TrimPrefix(n.Value, "+")
	case err == nil:
		return strconv.FormatInt(octal, 10)
	}
	return strconv.Quote(n.Value)
}

// typed writes text as a value of a Python type that is no collection.
func typed(typ, text string) string {
	switch {
	case typ == "str":
		return strconv.Quote(text)
	case typ == "None":
		return typ
	case typ == "bool":
		return scalar(&yaml.Node{Value: text})
	case typ == "float" && !strings.ContainsAny(text, ".eEn"):
		return text + ".0"
	}
	return text
}

// withoutCasts writes TESTed's casts of literals, such as set([1, 2]) and int8(3), as Python's literals.
func withoutCasts(source string) string {
	const most = 200
	for range most {
		statements, _ := python.Statements(source) // what is no Python is reported when it is translated
		before := source
		for _, statement := range statements {
			for n := range statement.All() {
				if literal := uncast(n); literal != "" {
					source = strings.Replace(source, n.Source, literal, 1)
				}
			}
		}
		if source == before {
			break
		}
	}
	return source
}

func uncast(n *python.Node) string {
	typ := typeOf(n.Callee())
	if typ == "" || len(n.Items) != 2 {
		return ""
	}
	switch value := n.Items[1]; {
	case value.Kind == python.Dict && len(value.Items) > 0, value.Kind == python.String && typ == "str":
		return value.Source
	case value.IsDisplay():
		var items []string
		for _, item := range value.Items {
			items = append(items, item.Source)
		}
		return display(typ, items)
	case value.IsConstant() && value.Kind != python.String:
		return typed(typ, value.Source)
	}
	return ""
}

// serialized writes a statement or a value of the JSON form as Python.
func (s *suite) serialized(n *yaml.Node, depth int) string {
	if n == nil || depth > maxNesting {
		return "None"
	}
	part := func(n *yaml.Node, key string) string { return s.serialized(s.get(n, key), depth+1) }
	kind, name := textOf(s.get(n, "type")), textOf(s.get(n, "name"))
	var items []string
	for _, item := range s.list(s.get(n, "arguments", "data")) {
		items = append(items, s.serialized(item, depth+1))
	}
	if s.get(n, "namespace") != nil {
		name = part(n, "namespace") + "." + name
	}

	switch typ := typeOf(kind); {
	case !isMapping(n):
		return n.Value // a variable
	case s.get(n, "variable") != nil:
		return part(n, "variable") + " = " + part(n, "expression")
	case s.get(n, "key") != nil:
		return part(n, "key") + ": " + part(n, "value")
	case kind == "" && name != "":
		return name + "=" + part(n, "value")
	case kind == "property":
		return name
	case name != "":
		return name + "(" + strings.Join(items, ", ") + ")"
	case typ == "list" || typ == "tuple" || typ == "set" || typ == "dict":
		return display(typ, items)
	default:
		return typed(typ, textOf(s.get(n, "data")))
	}
}
