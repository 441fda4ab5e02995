package hosted

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/host/sandbox"
	"example.com/grade/cmd/grade/internal/host/testenv"
)

// quickSandbox spares compiling everything for wasm as well, where that can be done.
func quickSandbox() string {
	if sandbox.Probe() == nil {
		return "--sandbox=native"
	}
	return "--sandbox=none"
}

// unpackGradescope does what Gradescope does before it runs setup.sh.
func unpackGradescope(t *testing.T, flags ...string) (root string) {
	t.Helper()
	archive, err := zip.OpenReader(setUp(t, "gradescope", "autograder.zip", append(flags, quickSandbox())...))
	must(t, err)
	defer archive.Close()
	root = t.TempDir()
	must(t, os.CopyFS(filepath.Join(root, "source"), archive))
	must(t, os.Rename(filepath.Join(root, "source/run_autograder"), filepath.Join(root, "run_autograder")))
	return root
}

func TestGradescope(t *testing.T) {
	t.Parallel()
	root := unpackGradescope(t, "--memory=400")
	m := newMachine("AUTOGRADER=" + root).in(root)
	m.mustRun(t, "sh", "source/setup.sh")

	handIn := func(file string, s sample) (log string) {
		must(t, os.RemoveAll(filepath.Join(root, "submission")))
		must(t, os.RemoveAll(filepath.Join(root, "results")))
		put(t, filepath.Join(root, "submission", file), s.source)
		log = m.mustRun(t, "./run_autograder")
		var got struct {
			Score float64
			Tests []struct{ Visibility string }
		}
		text := readJSON(t, filepath.Join(root, "results/results.json"), &got)
		if got.Score != s.score || len(got.Tests) != 4 {
			t.Errorf("%s: want %v points and 4 tests, got\n%s", s.name, s.score, text)
		}
		checkFeedback(t, s, text)
		return log
	}
	for _, s := range samples {
		if log := handIn("two_fer.go", s); s.name == "wrong" && !strings.Contains(log, secret) {
			t.Errorf("staff do not see the hidden case:\n%s", log)
		}
	}
	handIn("week 1/mijn werk/Oplossing (2).go.txt", sample{name: "wrapped and misnamed", source: right, score: 8})
	handIn("solution.py", sample{name: "no Go file", source: "print(1)\n", says: "solution.py"})
	handIn("two_fer.go", sample{name: "more memory than the container has", says: "144 MB", source: `package two_fer
var kept [][]byte
func Double(n int) int {
	for {
		kept = append(kept, make([]byte, 1<<30))
	}
}`})

	for _, lost := range []string{"source/course/cases/two_fer.yaml", "source/grade"} {
		must(t, os.Remove(filepath.Join(root, lost)))
		_, log, _ := m.run(t, "./run_autograder")
		var got struct {
			Score  *float64
			Output string
		}
		text := readJSON(t, filepath.Join(root, "results/results.json"), &got)
		if got.Score != nil || !strings.Contains(got.Output, "grader itself failed") ||
			!strings.Contains(log, "not graded") {
			t.Errorf("without %s, the student reads\n%s\nand the staff\n%s", lost, text, log)
		}
		put(t, filepath.Join(root, "results/results.json"), "{}")
	}
}

// The archive holds a stand-in for Go, which passes its work on to the real one.
func TestGradescopeGetsGo(t *testing.T) {
	t.Parallel()
	testenv.NeedPrograms(t, "tar", "curl")
	gradeExecutable(t)
	dir := t.TempDir()
	goRoot := strings.TrimSpace(newMachine().mustRun(t, "go", "env", "GOROOT"))
	put(t, dir+"/go/bin/go", fmt.Sprintf("#!/bin/sh\nexec '%s/bin/go' \"$@\"\n", goRoot))
	put(t, dir+"/old/go", "#!/bin/sh\necho go version go1.18.1 linux/amd64\n")
	newMachine().in(dir).mustRun(t, "sh", "-c", "chmod +x go/bin/go old/go && tar -czf go.tar.gz go")
	server := httptest.NewServer(http.FileServer(http.Dir(dir)))
	defer server.Close()

	for from, works := range map[string]bool{dir + "/go.tar.gz": true, server.URL + "/go.tar.gz": true, server.URL + "/gone": false} {
		root := unpackGradescope(t, "--go", from)
		m := newMachine("AUTOGRADER="+root, "PATH="+dir+"/old:"+os.Getenv("PATH"))
		if _, stderr, status := m.run(t, "sh", root+"/source/setup.sh"); (status == 0) != works {
			t.Errorf("with Go from %s, the exit status is %d\n%s", from, status, stderr)
		}
	}
}

type dodonaCommand struct {
	Command string
	Status  struct{ Enum, Human string }
	Message struct{ Description, Permission string }
}

func TestDodona(t *testing.T) {
	t.Parallel()
	out := setUp(t, "dodona", "", quickSandbox())
	judge := func(source, language string, memory int) (last dodonaCommand, forStudent, stderr string) {
		mount := t.TempDir()
		put(t, mount+"/submission/source", source)
		settings, err := json.Marshal(map[string]any{
			"memory_limit": memory, "time_limit": 600, "programming_language": "go", "natural_language": language,
			"resources": out + "/exercises/two_fer/evaluation", "source": mount + "/submission/source",
			"judge": out + "/judge", "workdir": mount, "network_enabled": false,
		})
		must(t, err)
		m := newMachine("GRADE_HOME="+out+"/judge", "GRADE_CACHE="+scratch).in(mount)
		m.stdin = string(settings)
		stdout, stderr, status := m.run(t, out+"/judge/main.sh", out+"/judge/run")
		if (status == 0) != (stdout != "") {
			t.Errorf("exit status %d with the output %q", status, stdout)
		}
		for line := range strings.Lines(stdout) {
			last = dodonaCommand{}
			if must(t, json.Unmarshal([]byte(line), &last)); last.Message.Permission != "staff" {
				forStudent += line
			}
		}
		return last, forStudent, stderr
	}
	var config struct {
		Memory int `json:"memory_limit"`
	}
	readJSON(t, out+"/judge/config.json", &config)
	for i, status := range []string{"correct", "wrong", "time limit exceeded", "compilation error"} {
		s := samples[i]
		last, feedback, stderr := judge(s.source, "en", config.Memory)
		if last.Command != "close-judgement" || last.Status.Enum != status || !strings.Contains(last.Status.Human, fmt.Sprint(s.score, "/8")) {
			t.Errorf("%s: it ends with %+v\n%s", s.name, last, stderr)
		}
		checkFeedback(t, s, feedback)
	}
	if last, feedback, _ := judge("", "nl", config.Memory); last.Status.Enum != "compilation error" || !strings.Contains(feedback, "Compileert niet") {
		t.Errorf("an empty file, in Dutch:\n%s", feedback)
	}
	if _, feedback, stderr := judge(right, "en", 100_000_000); feedback != "" || !strings.Contains(stderr, "needs at least") {
		t.Errorf("too little memory is the staff's to mend, and no mark:\n%s%s", feedback, stderr)
	}
}

func TestExercism(t *testing.T) {
	t.Parallel()
	runner := setUp(t, "exercism", "", quickSandbox())
	newMachine("GRADE_CACHE=cache").in(runner).mustRun(t, "bin/grade", "autograde", "warm", "--course", "course", quickSandbox())
	listing := func() string { return newMachine().mustRun(t, "ls", "-lR", "--full-time", runner) }
	before := listing()

	nothing := sample{name: "empty", says: "is empty"}
	for i, s := range append(slices.Clone(samples), nothing) {
		in, out := t.TempDir(), t.TempDir()
		put(t, in+"/two_fer.go", s.source)
		put(t, in+"/two_fer_test.go", "package two_fer\n\nimport \"testing\"\n\nfunc TestDouble(*testing.T) {}\n")
		put(t, in+"/.meta/example.go", right)
		newMachine().mustRun(t, runner+"/bin/run.sh", "two-fer", in+"/", out+"/")
		var got struct {
			Status string
			Tests  []struct {
				Code string `json:"test_code"`
			}
		}
		text := readJSON(t, out+"/results.json", &got)
		want := []string{"pass", "fail", "fail", "error", "error"}[i]
		if got.Status != want || want != "error" && (len(got.Tests) != 4 || got.Tests[0].Code != "Double(0)") {
			t.Errorf("%s: want the status %s, got\n%s", s.name, want, text)
		}
		checkFeedback(t, s, text)
	}
	if listing() != before {
		t.Error("the runner wrote in its own folder, which may be read-only")
	}
}

// checkRoom fails if grade has grown so much that a course with some data no longer fits beside it.
func checkRoom(t *testing.T, bundle string) {
	t.Helper()
	const forTheCourse = 512 << 10
	size := len(newMachine().in(bundle).mustRun(t, "tar", "-czf", "-", "."))
	if t.Logf("the bundle is %d of %d bytes", size, classroom50Bundle); size+forTheCourse > classroom50Bundle {
		t.Error("that leaves too little for a course")
	}
}

func TestClassroom50(t *testing.T) {
	t.Parallel()
	testenv.NeedPrograms(t, "python3", "tar")
	bundle := setUp(t, "classroom50", "", quickSandbox())
	checkPublic(t, bundle)
	checkRoom(t, bundle)
	python := strings.TrimSpace(machine{env: os.Environ()}.mustRun(t, "python3", "-c", "import sys; print(sys.executable)"))
	m := newMachine("GRADE_CACHE="+scratch, "CLASSROOM=go-101", "ASSIGNMENT=week1", "OWNER=student", "ASSIGNMENT_TYPE=individual",
		"SUBMISSION_TAG=submit/1", "COMMIT_URL=commit", "RELEASE_URL=release", "REVIEW_URL=review")
	for _, s := range samples {
		checkout := t.TempDir()
		put(t, checkout+"/exercises/two_fer/two_fer.go", s.source)
		put(t, checkout+"/result.json", `{"score": 100}`)
		log := m.in(checkout).mustRun(t, python, bundle+"/autograder.py")
		var got struct {
			Classroom, Submission string
			Score                 float64
			Max                   int `json:"max-score"`
		}
		text := readJSON(t, checkout+"/result.json", &got)
		if got.Score != s.visible || got.Max != 4 || got.Classroom != "go-101" || got.Submission != "submit/1" {
			t.Errorf("%s: want %v of 4 points, got\n%s", s.name, s.visible, text)
		}
		checkFeedback(t, s, log)
	}

	checkout := t.TempDir()
	put(t, checkout+"/result.json", `{"score": 100}`)
	_, _, status := newMachine("GRADE_CACHE="+scratch, "PATH=").in(checkout).run(t, python, bundle+"/autograder.py")
	if _, err := os.Stat(checkout + "/result.json"); status == 0 || err == nil {
		t.Errorf("without Go there must be an error and no result; the exit status is %d", status)
	}
}
