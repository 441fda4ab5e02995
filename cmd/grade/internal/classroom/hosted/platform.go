// Package hosted sets grade up on CI services and course platforms, and does
// the grading there.
//
// A set-up is a few scripts from templates/, the grade executable and a copy of
// the course. It downloads nothing of grade's. Its scripts stay small: they hand
// over to "grade autograde", which turns the platform's input into a [Job].
package hosted

import (
	"context"
	"embed"
	"fmt"
	"go/version"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

//go:embed all:templates
var templates embed.FS

// Access is how much of the course a set-up holds.
type Access int

// The kinds of access.
const (
	NoCourse Access = iota // it runs in the course's own repository
	Handout                // students can read it, so it has no reference and no hidden case
	Whole
)

// A Kind is one kind of set-up.
type Kind struct {
	Name    string
	Summary string
	Course  Access
	// Next says what to do with the set-up, with OUT for its path.
	Next string

	binaryAt, courseAt string // empty if finish takes care of it
	// finish adds what templates cannot, or packs the files.
	finish func(context.Context, *Setup, Settings) error
}

// Kinds returns every kind of set-up.
func Kinds() []Kind {
	const publish = "Push OUT/course to the course repository, which students must be able to read.\n" +
		"Copy everything in OUT/student, dotfiles too, into the students' template repository."
	return []Kind{
		{
			Name: "github-student", Summary: "A GitHub workflow that grades a student's repository",
			Course: Handout, binaryAt: "course/.grade/grade", courseAt: "course", Next: publish,
		}, {
			Name: "github-teacher", Summary: "A GitHub workflow that verifies the course",
			binaryAt: ".grade/grade", Next: "Commit .github and .grade at the root of the course's repository.",
		}, {
			Name: "gitlab-student", Summary: "A GitLab pipeline that grades a student's repository",
			Course: Handout, binaryAt: "course/.grade/grade", courseAt: "course",
			Next: publish + "\nIn the course repository, add the students' group to the job token allowlist.",
		}, {
			Name: "gitlab-teacher", Summary: "A GitLab pipeline that verifies the course",
			binaryAt: ".grade/grade", Next: "Commit .gitlab-ci.yml and .grade at the root of the course's repository.",
		}, {
			Name: "gradescope", Summary: "A Gradescope autograder, as a zip",
			Course: Whole, binaryAt: "grade", courseAt: "course", finish: finishGradescope,
			Next: "Upload OUT under Configure Autograder.",
		}, {
			Name: "dodona", Summary: "A Dodona judge, and the exercises for it",
			Course: Whole, binaryAt: "judge/grade", finish: finishDodona,
			Next: "Build the image in OUT/judge, and have Dodona's staff add that folder's repository as the judge \"go\".\n" +
				"Push OUT/exercises to a private repository: it holds the references and hidden cases.",
		}, {
			Name: "exercism", Summary: "An Exercism test runner",
			Course: Whole, binaryAt: "bin/grade", courseAt: "course",
			Next: "Build the image in OUT. Whoever can read that folder or the image can read the references and hidden cases.",
		}, {
			Name: "classroom50", Summary: "A Classroom 50 autograder",
			Course: Handout, courseAt: "course", finish: finishClassroom50,
			Next: "Commit OUT as CLASSROOM/autograders/ASSIGNMENT in the classroom50 repository.\n" +
				"Add the assignment with --runtime OUT/runtime.json.",
		},
	}
}

// Settings are the teacher's choices. Those that go into scripts must have been
// checked to be plain words.
type Settings struct {
	Binary    *Binary // from the same kind's [Kind.ReadBinary]
	Exercises []*course.Exercise
	// Files holds the course's files for each exercise, as far as the kind may have them.
	Files map[string][]course.File
	// Flags are given to grade wherever it grades.
	Flags []string
	Lang  i18n.Lang    // of what students read without grade having run
	Cache *cache.Cache // the teacher's

	Repository string        // github-student and gitlab-student: where the course is published
	Go         string        // gradescope: the address or file of a Go archive
	Time       time.Duration // gradescope: the assignment's limits
	MemoryMB   int
}

// A Setup is what to write.
type Setup struct {
	Files    []course.File
	Warnings []string

	kind   string
	zipped bool
}

// Build returns the set-up of this kind.
func (k Kind) Build(ctx context.Context, s Settings) (*Setup, error) {
	setup := &Setup{kind: k.Name}
	if err := setup.checkNeeds(s); err != nil {
		return nil, err
	}
	if err := setup.addTemplates(s); err != nil {
		return nil, err
	}
	if k.binaryAt != "" {
		setup.add(k.binaryAt, s.Binary.data)
	}
	if s.Binary.dynamic {
		setup.warn("this grade needs the C library of the system that built it; build it with CGO_ENABLED=0 to run on any Linux")
	}
	if k.courseAt != "" {
		for _, ex := range s.Exercises {
			setup.addCourse(k.courseAt, s.Files[ex.Name])
		}
	}
	if k.finish == nil {
		return setup, nil
	}
	return setup, k.finish(ctx, setup, s)
}

func (s *Setup) addTemplates(settings Settings) error {
	b, needs := settings.Binary, needsOf(settings.Exercises)
	fill := strings.NewReplacer(
		" @FLAGS@", strings.Join(append([]string{""}, settings.Flags...), " "),
		" @WARM@", needs.warmFlags(),
		"@GO@", strings.TrimPrefix(version.Lang(b.goVersion), "go"),
		"@GO_URL@", goAddress(settings),
		"@REPOSITORY@", settings.Repository,
		"@CODE_SIZE@", strconv.FormatUint(b.codeSize, 10),
		"@TIME@", settings.Time.String(),
		"@MEMORY@", strconv.Itoa(settings.MemoryMB),
	)
	root := path.Join("templates", s.kind)
	return fs.WalkDir(templates, root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := templates.ReadFile(name)
		s.add(strings.TrimPrefix(name, root+"/"), []byte(fill.Replace(needs.apply(string(text)))))
		return err
	})
}

// add keeps the first file of a name: exercises may share one.
func (s *Setup) add(name string, data []byte) {
	if !s.has(name) {
		s.Files = append(s.Files, course.File{Name: name, Data: data})
	}
}

func (s *Setup) has(name string) bool {
	return slices.ContainsFunc(s.Files, func(f course.File) bool { return f.Name == name })
}

func (s *Setup) addCourse(dir string, files []course.File) {
	for _, f := range files {
		s.add(path.Join(dir, f.Name), f.Data)
	}
}

func (s *Setup) warn(format string, args ...any) {
	s.Warnings = append(s.Warnings, fmt.Sprintf(format, args...))
}
