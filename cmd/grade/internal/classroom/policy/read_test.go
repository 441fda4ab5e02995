package policy

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"golang.org/x/text/encoding/unicode"
	"gopkg.in/yaml.v3"

	"example.com/grade/cmd/grade/internal/result"
)

var names = []string{"kaarten", "scrabble", "som"}

const everyKey = `exercises:
  kaarten: {deadline: 2026-10-10 23:59, weight: 2, rubric: {stijl: 2, één idee: 1}}
  scrabble: {deadline: 17 oktober 2026, late: refuse, bonus: true, slip_days: 0, export: week2.zip}
  som:
zone: Europe/Brussels
late: {per_day: 10%, until: 3d}   # each started day
slip_days: 2
pass: 60%
`

func TestReadAsPeopleSaveIt(t *testing.T) {
	want := &Term{Late: tenPercent, SlipDays: 2, Pass: new(60.0), Exercises: []Exercise{
		{Name: "kaarten", Deadline: at("10-10"), Late: tenPercent, Weight: 2,
			Rubric: []result.Criterion{{Name: "stijl", Max: 2}, {Name: "één idee", Max: 1}}},
		{Name: "scrabble", Deadline: at("10-17"), Late: refuse, Weight: 1, Bonus: true, SlipDays: new(0),
			Exports: []string{"week2.zip"}},
		{Name: "som", Late: tenPercent, Weight: 1},
	}}
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(everyKey)
	for name, source := range map[string]string{
		"plain": everyKey, "UTF-16": wide,
		"BOM and CRLF": "\uFEFF" + strings.ReplaceAll(everyKey, "\n", "\r\n"),
		"CR":           strings.ReplaceAll(everyKey, "\n", "\r"),
		"Latin-1":      strings.ReplaceAll(everyKey, "é", "\xe9"),
		"loosely typed": strings.NewReplacer("10%", "10 %", "3d", "3 dagen", "Europe/Brussels", "europe/brussels",
			"2026-10-10 23:59", "10/10/2026 23u59", "60%", "60,0%").Replace(everyKey),
	} {
		t.Run(name, func(t *testing.T) {
			got, err := parse("term.yaml", []byte(source), names)
			if err != nil {
				t.Fatal(err)
			}
			equal(t, got.Zone.String(), "Europe/Brussels")
			got.Zone = nil
			equal(t, got, want)
		})
	}
}

// mistakes are refused by both the reader and the schema, unless they start with a space.
var mistakes = map[string]string{
	"slipdays: 2":                                       "1:1: unknown key \"slipdays\"; did you mean `slip_days`?",
	"timezone: UTC":                                     "did you mean `zone`?",
	"deadline: 2026-10-10":                              "it belongs to an exercise",
	" zone: Europe/Gent":                                `1:8: "Europe/Gent" is not a time zone`,
	"late: refused":                                     "1:7: `late` cannot be \"refused\"; did you mean `refuse`?",
	"late: 10%":                                         "did you mean `{per_day: 10%}`?",
	"late:":                                             "`late` has no value",
	"late: {per_day: 0.1}":                              "1:17: `per_day` takes a percentage: write 10%",
	"late: {per_day: 7,5%}":                             "with a decimal point",
	"late: {per_day: 110%}":                             "at most 100%",
	"late: {per_day: -10%}":                             "from 0% to 100%",
	"late: {until: 3}":                                  "write 3d or 3h",
	"late: {until: 2026-10-13}":                         "the time after the deadline",
	"slip_days: 1.5":                                    "whole number",
	"pass: 60":                                          "write 60%",
	"exercises:":                                        "`exercises` is empty",
	"exercises: [som, som]":                             "1:18: som is listed twice",
	"exercises:\n- som: {weight: 2}":                    "without `- `",
	" exercises: {karten: }":                            "1:14: the course has no exercise \"karten\"; did you mean `kaarten`?",
	"exercises:\n  som:\n  weight: 2":                   "3:3: `weight` belongs to an exercise",
	"exercises: {som: {due: x}}":                        "did you mean `deadline`?",
	"exercises: {som: {weight: -1}}":                    "cannot be negative",
	" exercises: {som: {deadline: 03/02/2026}}":         `1:30: "03/02/2026" can be read in two ways`,
	" exercises: {som: {deadline: 2026-02-30}}":         "not a date",
	"exercises: {som: {rubric: [stijl]}}":               "made of keys and values",
	"exercises: {som: {rubric: {stijl: 0}}}":            "more than 0",
	"exercises: {som: {rubric: {stijl: 1,5}}}":          "write 1.5",
	" exercises: {som: {rubric: {stijl: 1, Stijl: 1}}}": "too much like",
}

func TestMistakesHaveAPlaceAndAdvice(t *testing.T) {
	for source, want := range mistakes {
		if _, err := parse("term.yaml", []byte(source), names); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\n got: %v\nwant: %s", source, err, want)
		}
	}
}

func TestSchemaAgreesWithTheReader(t *testing.T) {
	type object struct {
		Properties  map[string]json.RawMessage
		Definitions map[string]object
	}
	var root object
	if err := json.Unmarshal([]byte(Schema), &root); err != nil {
		t.Fatal(err)
	}
	root.Definitions["term"] = root
	for name, keys := range map[string][]string{"term": termLevel.Keys, "exercise": exerciseLevel.Keys, "penalty": lateLevel.Keys} {
		equal(t, slices.Sorted(maps.Keys(root.Definitions[name].Properties)), slices.Sorted(slices.Values(keys)))
	}

	document, _ := jsonschema.UnmarshalJSON(strings.NewReader(Schema))
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource("schema.json", document); err != nil {
		t.Fatal(err)
	}
	schema := compiler.MustCompile("schema.json")
	validate := func(source string) error {
		var value any
		if err := yaml.Unmarshal([]byte(source), &value); err != nil {
			t.Fatal(err)
		}
		return schema.Validate(value)
	}
	for _, source := range []string{everyKey, "", "# nothing yet", "exercises: [som]", "late: {per_day: 0, until: 1w 12h}"} {
		if _, err := parse("term.yaml", []byte(source), names); err != nil || validate(source) != nil {
			t.Errorf("%s\nreader: %v\nschema: %v", source, err, validate(source))
		}
	}
	for source := range mistakes {
		if source[0] != ' ' && validate(source) == nil {
			t.Errorf("the schema accepts %s", source)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(everyKey)
	for source := range mistakes {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		term, err := parse("term.yaml", []byte(source), names)
		if err != nil && !strings.HasPrefix(err.Error(), "term.yaml:") {
			t.Errorf("a mistake without a place: %v", err)
		}
		if _, err := json.Marshal(term); err != nil {
			t.Errorf("the term cannot be stored: %v", err)
		}
	})
}

func TestDeadlinesShareOneZone(t *testing.T) {
	brussels, err := time.LoadLocation("Europe/Brussels")
	if err != nil {
		t.Fatal(err)
	}
	at := func(month time.Month, hours int) Exercise {
		return Exercise{Deadline: time.Date(2026, month, 10, 12, 0, 0, 0, time.FixedZone("", hours*60*60))}
	}
	for _, test := range []struct {
		second  Exercise
		machine *time.Location
		want    string // the second deadline's clock
		doubt   bool
	}{
		{at(time.November, 1), brussels, "12:00 CET", false},
		{at(time.November, 1), time.UTC, "11:00 UTC", true},
		{at(time.September, 2), time.UTC, "12:00 +0200", false},
	} {
		term := Term{Exercises: []Exercise{at(time.October, 2), test.second, {}}}
		term.shareZone(test.machine)
		if got := term.Exercises[1].Deadline.Format("15:04 MST"); got != test.want || term.ZoneInDoubt != test.doubt {
			t.Errorf("got %s and doubt %v, want %s and %v", got, term.ZoneInDoubt, test.want, test.doubt)
		}
	}
}
