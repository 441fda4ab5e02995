package hosted

import (
	"bytes"
	"crypto/sha256"
	"debug/elf"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	unpack "github.com/ulikunitz/xz/lzma"
	"golang.org/x/tools/txtar"

	"example.com/grade"
	"example.com/grade/cmd/grade/internal/host/testenv"
)

// addedFiles are built into the tests' executable, beside the test course. No set-up is asked for them.
const addedFiles = `
-- cases/resit/hidden.out --
The answer of the resit is 104729.
-- reference/resit/resit.go --
package resit

func Answer() int { return 104729 }
`

// secrets returns what no public set-up of the test course may hold: the executable's references
// and cases, their longer lines and the added files' names, as far as those are not handed out.
func secrets(t *testing.T, handedOut string) []string {
	t.Helper()
	texts := []string{"cases/resit", "reference/resit"}
	files := txtar.Parse([]byte(testCourse + addedFiles)).Files
	must(t, fs.WalkDir(grade.Course, ".", func(name string, _ fs.DirEntry, err error) error {
		if data, err := grade.Course.ReadFile(name); err == nil {
			files = append(files, txtar.File{Name: name, Data: data})
		}
		return err
	}))

	for _, f := range files {
		if strings.HasPrefix(f.Name, "exercises/") {
			continue
		}
		texts = append(texts, string(f.Data))
		for line := range strings.Lines(string(f.Data)) {
			if line = strings.TrimSpace(line); len(line) >= 60 || strings.Contains(line, secret) {
				texts = append(texts, line)
			}
		}
	}
	return slices.DeleteFunc(texts, func(text string) bool {
		return strings.Contains(handedOut, text) && !strings.Contains(text, secret)
	})
}

// checkPublic fails if the set-up in dir gives anything away, also once its executable is unpacked.
func checkPublic(t *testing.T, dir string) {
	t.Helper()
	var executable, rest strings.Builder
	must(t, filepath.WalkDir(dir, func(name string, entry os.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		switch text := read(t, name); {
		case filepath.Ext(name) == ".lzma":
			part, err := unpack.NewReader(strings.NewReader(text))
			must(t, err)
			_, err = io.Copy(&executable, part)
			return err
		case entry.Name() == "grade":
			executable.WriteString(text)
		case strings.HasPrefix(entry.Name(), ".grade-setup-"): // any digits may be in a checksum
		case strings.Contains(text, secret):
			t.Errorf("%s holds a hidden case or the reference", name)
		default:
			rest.WriteString(strings.TrimPrefix(name, dir) + "\n" + text)
		}
		return nil
	}))

	original := read(t, gradeExecutable(t))
	if !strings.Contains(executable.String(), "Grade Go exercises") || !strings.Contains(original, "return 104729") {
		t.Fatal("there is no executable, or it never had the added exercise")
	}
	for _, text := range secrets(t, rest.String()) {
		if strings.Contains(executable.String(), text) {
			t.Errorf("the executable holds %.80q", text)
		}
	}
}

// No search finds every encoding. But what is the same whatever the secrets are cannot hold them.
func TestAPublicSetUpDoesNotDependOnSecrets(t *testing.T) {
	t.Parallel()
	gradeFile, sums := gradeExecutable(t), map[string]bool{}
	for _, other := range []*strings.Replacer{
		strings.NewReplacer(), strings.NewReplacer(secret, "500", "15838", "1000", "2 * n", "n << 1"),
	} {
		dir := t.TempDir()
		for _, f := range txtar.Parse([]byte(other.Replace(testCourse))).Files {
			put(t, filepath.Join(dir, f.Name), string(f.Data))
		}
		teachersMachine().in(dir).mustRun(t,
			gradeFile, "setup", "github-student", courseRepo, "--binary", gradeFile, "--out=out")
		sums[read(t, dir+"/out/.grade-setup-github-student")] = true
	}
	if len(sums) != 1 {
		t.Errorf("the set-ups differ: %v", sums)
	}
}

// tinyProgram has a course with two files that are also its own constants.
const tinyProgram = `
-- go.mod --
module tiny
go 1.26
-- cases/exam.yaml --
the hidden case
-- cases/in-code.out --
a constant in code
-- cases/in-data.out --
a constant in data
-- cases/empty.out --
-- main.go --
package main

import "embed"

//go:embed cases reference
var course embed.FS

var inData = "a constant in data\n"

func main() {
	cases, err := course.ReadDir("cases")
	println(len(cases), err == nil)
	print("a constant in code\n", *[]*string{&inData}[len(cases)])
}
`

func TestErasingSparesTheProgramsOwnConstants(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	dir, large := t.TempDir(), strings.Repeat("the reference\n", 1000)
	for _, f := range txtar.Parse([]byte(tinyProgram)).Files {
		put(t, filepath.Join(dir, f.Name), string(f.Data))
	}
	put(t, dir+"/reference/exam/exam.txt", large)

	for _, build := range []struct{ arch, mode string }{{"amd64", "exe"}, {"arm64", "exe"}, {"amd64", "pie"}} {
		builder := machine{dir: dir, env: append(os.Environ(), "CGO_ENABLED=0", "GOOS=linux", "GOARCH="+build.arch)}
		builder.mustRun(t, "go", "build", "-trimpath", "-ldflags=-s -w", "-buildmode="+build.mode, "-o", "tiny")
		b := &Binary{}
		loaded, err := b.keepLoaded([]byte(read(t, dir+"/tiny")))
		must(t, err)
		hash := bytes.Clone(storedHash(t, loaded))
		must(t, loaded.eraseCourse())

		for text, want := range map[string]bool{
			"the hidden case": false, "the reference": false,
			"cases/exam": false, "reference/exam": false, string(hash): false,
			"a constant in code\n": true, "a constant in data\n": true,
		} {
			if bytes.Contains(b.data, []byte(text)) != want {
				t.Errorf("%v: holding %q is %v", build, text, !want)
			}
		}
		once := sha256.Sum256(b.data)
		if must(t, loaded.eraseCourse()); sha256.Sum256(b.data) != once {
			t.Errorf("%v: erasing again changes it", build)
		}

		if runtime.GOOS == "linux" && runtime.GOARCH == build.arch {
			builder.stdin = string(b.data) // written here, a child of another test could keep it open
			_, got, _ := builder.run(t, "sh", "-c", "cat >erased && chmod +x erased && ./erased")
			if want := "0 true\na constant in code\na constant in data\n"; got != want {
				t.Errorf("%v: it prints %q", build, got)
			}
		}
	}
}

// storedHash returns the hash that the compiler has stored for cases/exam.yaml.
func storedHash(t *testing.T, m image) []byte {
	t.Helper()
	_, entries := m.findCourse()
	for entry := range slices.Chunk(entries, entrySize) {
		if string(m.at(stringAt(entry))) == "cases/exam.yaml" {
			return entry[2*stringSize:]
		}
	}
	t.Fatal("the course was not found")
	return nil
}

func TestACourseThatCannotBeFoundIsAnError(t *testing.T) {
	blank := image{data: make([]byte, 64), segments: []elf.ProgHeader{{Filesz: 64}}, machine: elf.EM_X86_64}
	if blank.eraseCourse() == nil {
		t.Error("it counts as erased")
	}
}
