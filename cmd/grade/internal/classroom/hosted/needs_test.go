package hosted

import (
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"example.com/grade/cmd/grade/internal/course"
)

func settingsFor(race bool, network course.Network, flags ...string) Settings {
	ex := &course.Exercise{Name: "x", Network: network, Cases: []course.Case{{Race: race}}}
	return Settings{Binary: &Binary{goVersion: "go1.26.0"}, Exercises: []*course.Exercise{ex}, Flags: flags}
}

func TestSetUpsProvideWhatTheCasesNeed(t *testing.T) {
	const compiler, namespaces = "gcc libc6-dev", "apparmor_restrict_unprivileged_userns"
	// The images of the other kinds have a C compiler already.
	wanted := map[string][]string{
		"github-student": {compiler, namespaces},
		"github-teacher": {compiler, namespaces},
		"classroom50":    {compiler, namespaces},
		"gradescope":     {compiler, "warm --race"},
		"dodona":         {"warm --race"},
		"exercism":       {"warm --race"},
	}
	scripts := func(kind Kind, s Settings) (all string) {
		setup, err := kind.Build(t.Context(), s)
		must(t, err)
		for _, f := range setup.Files {
			if strings.HasSuffix(f.Name, ".yml") {
				must(t, yaml.Unmarshal(f.Data, &yaml.Node{}))
			}
			all += string(f.Data)
		}
		return all
	}

	for _, kind := range Kinds() {
		with, without := scripts(kind, settingsFor(true, course.Loopback)), scripts(kind, settingsFor(false, ""))
		for _, text := range wanted[kind.Name] {
			if !strings.Contains(with, text) || strings.Contains(without, text) {
				t.Errorf("%s must have %q if, and only if, a case needs it", kind.Name, text)
			}
		}
		if strings.Contains(with+without, "@IF") {
			t.Errorf("%s has a mark of its template left", kind.Name)
		}
		if _, err := kind.Build(t.Context(), settingsFor(true, "", "--sandbox=wasm")); err == nil {
			t.Errorf("%s is set up to look for races under wasm", kind.Name)
		}
	}
}

func TestTheDetectorsMemoryFitsThePlatform(t *testing.T) {
	exercises := settingsFor(true, "").Exercises
	exercises[0].Limits.Memory = 1 << 30
	fitted, _, err := Job{Memory: 768 << 20}.Fit(exercises)
	must(t, err)
	if got := fitted[0].Limits.Memory >> 20; got != 128 {
		t.Errorf("the limit is %d MB, want 128", got)
	}
}
