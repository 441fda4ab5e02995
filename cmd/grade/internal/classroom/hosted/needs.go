package hosted

import (
	"errors"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
)

// needs is what the exercises ask of a platform's machine, besides Go.
type needs struct {
	race    bool // a C compiler, for the race detector
	network bool // user namespaces, for a network outside WebAssembly
	both    bool // one exercise has both keys, so WebAssembly cannot stand in
}

func needsOf(exercises []*course.Exercise) (n needs) {
	for _, ex := range exercises {
		race, network := ex.LooksForRaces(), ex.Network == course.Loopback
		n = needs{race: n.race || race, network: n.network || network, both: n.both || race && network}
	}
	return n
}

// apply returns a template without the lines that are not needed. A line that starts
// with @IF RACE@ or @IF NETWORK@ stays, without that mark, only if there is such a need.
func (n needs) apply(template string) string {
	var kept strings.Builder
	for line := range strings.Lines(template) {
		line, forRace := strings.CutPrefix(line, "@IF RACE@")
		line, forNetwork := strings.CutPrefix(line, "@IF NETWORK@")
		if (n.race || !forRace) && (n.network || !forNetwork) {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

// warmFlags returns what "grade autograde warm" needs besides, each flag after a space.
func (n needs) warmFlags() string {
	if n.race {
		return " --race"
	}
	return ""
}

// checkNeeds refuses a set-up that could never give a mark, and warns about one that may not.
func (s *Setup) checkNeeds(settings Settings) error {
	n := needsOf(settings.Exercises)
	if n.race && slices.Contains(settings.Flags, "--sandbox=wasm") {
		return errors.New("a case has `race: true`, and the wasm sandbox has no race detector: leave out --sandbox")
	}

	switch onGitHub := strings.HasPrefix(s.kind, "github") || s.kind == "classroom50"; {
	case onGitHub:
	case n.both:
		s.warn("`race` with `network: loopback` needs Landlock and user namespaces, and most containers refuse " +
			"the latter; hand in a right solution to see that it gets a mark, and not an error")
	case n.race:
		s.warn("`race` needs a kernel with Landlock; hand in a right solution to see that it gets a mark, " +
			"and not an error")
	}
	return nil
}
