package casefile

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"
)

type schemaObject struct {
	Properties map[string]struct {
		Description string
		Ref         string `json:"$ref"`
		Enum        []any
	}
	Definitions map[string]schemaObject
}

func TestSchemaHasTheLoadersKeys(t *testing.T) {
	var root schemaObject
	if err := json.Unmarshal([]byte(Schema), &root); err != nil {
		t.Fatal(err)
	}
	root.Definitions["file"] = root
	for name, l := range map[string]level{
		"file": fileLevel, "case": caseLevel, "step": stepLevel, "move": moveLevel, "mistake": mistakeLevel, "limits": limitsLevel,
		"imports": importsLevel, "equivalent": equivalentLevel, "described": generatorLevel, "reference": referenceLevel,
	} {
		properties := root.Definitions[name].Properties
		if got, want := slices.Sorted(maps.Keys(properties)), slices.Sorted(slices.Values(l.keys)); !slices.Equal(got, want) {
			t.Errorf("%s: the schema has %v, the loader %v", name, got, want)
		}
		for key, property := range properties {
			if property.Description == "" && property.Ref == "" {
				t.Errorf("%s: %s has no description", name, key)
			}
		}
	}
	if got := root.Definitions["case"].Properties["rule"].Enum; !slices.EqualFunc(got, ruleKinds, func(a any, b string) bool { return a == b }) {
		t.Errorf("the schema has the rules %v, the loader %v", got, ruleKinds)
	}
}

func TestSchemaAgreesWithTheLoader(t *testing.T) {
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(Schema))
	if err != nil {
		t.Fatal(err)
	}
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("schema.json", document); err != nil {
		t.Fatal(err)
	}
	schema := compiler.MustCompile("schema.json")

	good := []string{
		everyKey, withRun(), withRun("want: null"), withRun("output: 010"), withRun("ignore: case"), withTop("helpers:"),
		withTop("title:"), withRun("hint:"),
		withTop("limits: {source: 50000}"), withGiven("n: [1, 2..3, {char: a}]"), oneStep("repeat: 3", "pick: [{run: F()}]"),
	}
	bad := []string{
		"title: x", "cases: []", withTop("titel: x"), withTop("limits: {case: 2}"), withTop("limits: {memory: 256}"),
		withTop("limits: {memory: veel}"), withTop("imports: {denied: [sort]}"), withTop("equivalent: [{function: F}]"),
		withRun("wnat: 1"), withRun("points: -1"), withRun("hidden: ja"), withRun("want: 1", "error: x"), withRun("exit: 1"),
		withRun("output: [1]"), withRun("output:"), withRun("error: null"), withRun("ignore: [space]"), withRun("tolerance: -1"),
		withRun("stdin: {path: x}"), withRun("mistakes: [{got: 1}]"), withRun("mistakes: [{hint: x}]"), withRun("where: true"),
		withRun("steps: [{run: G()}]"), withRun("function: F"), oneStep("steps: []"), oneStep("steps: [{run: F(), hint: x}]"),
		oneStep("rule: recursive"), oneStep("rule: x", "function: F"), oneStep("repeat: 3"), oneStep("exit: 256"),
		withGiven("n: []"), withGiven("n: {char: a, text: a}"), withGiven("n: {text: a, length: -1}"),
	}
	for i, source := range slices.Concat(good, bad) {
		var value any
		if err := yaml.Unmarshal([]byte(maskQuestionMarks(source)), &value); err != nil {
			t.Fatal(err)
		}
		_, loaderErr := Parse("x", []byte(source), namedFiles)
		schemaErr := schema.Validate(value)
		if isGood := i < len(good); (loaderErr == nil) != isGood || (schemaErr == nil) != isGood {
			t.Errorf("%s\nloader: %v\nschema: %v", source, loaderErr, schemaErr)
		}
	}
}
