package gocourse

import (
	"io/fs"
	"path"
	"slices"

	"gopkg.in/yaml.v3"

	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// gates are what a course's CI demands of a submission, besides that its tests pass.
type gates struct {
	gofmt, vet, race bool
	otherLinters     bool // it also runs linters for which there is no rule
}

var (
	linterFiles = []string{".golangci.yml", ".golangci.yaml", ".golangci.json", ".golangci.toml"}
	ciFiles     = []string{
		".github/workflows/*.yml", ".github/workflows/*.yaml", ".github/classroom/autograding.json", ".gitlab-ci.yml",
		".travis.yml", ".circleci/config.yml", "run.sh", "tests/scripts/run.sh",
	}

	scriptComment = lazyregexp.New(`(?m)(^|\s)#.*$`)
	runsGofmt     = lazyregexp.New(`\b(gofmt|go fmt|gofumpt|goimports)\b`)
	runsVet       = lazyregexp.New(`\bgo vet\b`)
	runsRace      = lazyregexp.New(`\bgo test\b.* --?race\b`)
	runsGolangci  = lazyregexp.New(`\bgolangci-lint\b`)
	runsOthers    = lazyregexp.New(`\b(staticcheck|golint|revive|errcheck)\b`)
)

// readGates returns the gates that the settings in dir, and in the folders above it, describe.
// A file that cannot be read describes none.
func readGates(top fs.FS, dir string) (g gates) {
	var settings []byte
	hasLinter := false
	for ; ; dir = path.Dir(dir) {
		folder, _ := fs.Sub(top, dir) // the name is valid
		for _, name := range linterFiles {
			if text, err := readText(folder, name); err == nil && len(settings) == 0 {
				settings, hasLinter = text, true
			}
		}
		for _, pattern := range ciFiles {
			names, _ := fs.Glob(folder, pattern)
			for _, name := range names {
				text, _ := readText(folder, name)
				text = scriptComment().ReplaceAll(text, nil)
				g.gofmt = g.gofmt || runsGofmt().Match(text)
				g.vet = g.vet || runsVet().Match(text)
				g.race = g.race || runsRace().Match(text)
				g.otherLinters = g.otherLinters || runsOthers().Match(text)
				hasLinter = hasLinter || runsGolangci().Match(text)
			}
		}
		// Manytask's tool for Go courses always runs the tests with the detector.
		g.race = g.race || exists(folder, ".manytask.yml")
		if dir == "." {
			break
		}
	}
	if hasLinter {
		g.addGolangci(settings)
	}
	return g
}

// addGolangci adds what golangci-lint demands with those settings, of its version 1 or 2.
func (g *gates) addGolangci(text []byte) {
	var settings struct {
		Linters struct {
			Default         string
			EnableAll       bool `yaml:"enable-all"`
			DisableAll      bool `yaml:"disable-all"`
			Enable, Disable []string
		}
		Formatters struct{ Enable []string }
	}
	_ = yaml.Unmarshal(text, &settings) // what cannot be read, such as TOML, leaves the defaults

	linters := settings.Linters
	enabled := slices.Concat(linters.Enable, settings.Formatters.Enable)
	if !linters.DisableAll && linters.Default != "none" {
		enabled = append(enabled, "govet", "staticcheck")
	}
	if linters.EnableAll {
		enabled = append(enabled, "gofmt")
	}
	for _, name := range enabled {
		switch {
		case slices.Contains(linters.Disable, name):
		case name == "govet" || name == "vet":
			g.vet = true
		case runsGofmt().MatchString(name):
			g.gofmt = true
		default:
			g.otherLinters = true
		}
	}
}
