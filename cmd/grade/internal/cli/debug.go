package cli

import (
	"fmt"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/compile"
	"example.com/grade/cmd/grade/internal/engine/grader"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// debugVariable names the environment variable for those who work on grade itself.
// None of its settings may change a mark.
const debugVariable = "GRADE_DEBUG"

// applyDebug changes config by a list of settings with commas between them.
func (a *app) applyDebug(config *grader.Config, settings string) error {
	for setting := range strings.SplitSeq(settings, ",") {
		switch strings.TrimSpace(setting) {
		case "":
		case "fallbacks":
			config.OnFallback = func(cause error) { a.warn(i18n.Verbatim("a fast path failed: " + cause.Error())) }
		case "no-renaming":
			config.Strategy = max(config.Strategy, compile.SharedLink)
		case "link-apart":
			config.Strategy = compile.Apart
		case "fresh-processes":
			config.FreshProcesses = true
		default:
			return fmt.Errorf("%s has no setting %q: choose from fallbacks, no-renaming, link-apart and fresh-processes",
				debugVariable, setting)
		}
	}
	return nil
}
