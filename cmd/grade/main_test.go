package main

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/grade"
	"example.com/grade/cmd/grade/internal/host/sandbox"
	"example.com/grade/cmd/grade/internal/host/testenv"
)

var update = flag.Bool("update", false, "rewrite the transcripts in testscripts/ to what grade prints")

func TestMain(m *testing.M) {
	sandbox.ServeIfChild()
	testscript.Main(m, map[string]func(){"grade": main})
}

// TestScripts runs testscripts/*.txtar. Beside testscript's own, a script has:
//
//	status N COMMAND...    run a command that must exit with exactly N
//	course builtin|test|version1 DIR    copy the built-in course, testdata/course or testdata/version1
//	replace FILE OLD NEW   replace the one occurrence of OLD; \n is a line end
//	damage DIR             overwrite the second half of every file under DIR
//	$REPO                  the root of the repository
//	[native]               the native sandbox works here
//	[root]                 the tests run as root
//	[all]                  slow tests must run too
func TestScripts(t *testing.T) {
	repo, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	// Scripts get no home folder, so they must be told where the caches are.
	settings := []string{"REPO=" + repo, "GRADE_CACHE=" + t.TempDir(), "LANG=en_US.UTF-8", "GRADE_DEBUG=fallbacks"}
	for _, name := range []string{"GOCACHE", "GOMODCACHE"} {
		out, err := exec.Command("go", "env", name).Output()
		if err != nil {
			t.Fatal(err)
		}
		settings = append(settings, name+"="+strings.TrimSpace(string(out)))
	}
	// Compile the standard library now, so that no transcript says it is doing so.
	warm := exec.Command("grade", "check", "reference", "--course", "testdata/course")
	warm.Env = append(os.Environ(), settings...)
	if out, err := warm.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join(repo, "testscripts"),
		UpdateScripts:       *update,
		RequireExplicitExec: true,
		RequireUniqueNames:  true,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, settings...)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": status, "course": copyCourse, "replace": replace, "damage": damage,
		},
		Condition: condition,
	})
}

func condition(name string) (bool, error) {
	switch name {
	case "native":
		return sandbox.Probe() == nil, nil
	case "root":
		return os.Geteuid() == 0, nil
	case "all":
		return testenv.All(), nil
	}
	return false, fmt.Errorf("unknown condition %q", name)
}

func status(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: status N COMMAND...")
	}
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

func copyCourse(ts *testscript.TestScript, negated bool, args []string) {
	courses := map[string]fs.FS{
		"builtin":  grade.Course,
		"test":     os.DirFS(filepath.Join(ts.Getenv("REPO"), "cmd", "grade", "testdata", "course")),
		"version1": os.DirFS(filepath.Join(ts.Getenv("REPO"), "cmd", "grade", "testdata", "version1")),
	}
	if negated || len(args) != 2 || courses[args[0]] == nil {
		ts.Fatalf("usage: course builtin|test|version1 DIR")
	}
	ts.Check(os.CopyFS(ts.MkAbs(args[1]), courses[args[0]]))
}

func replace(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 3 {
		ts.Fatalf("usage: replace FILE OLD NEW")
	}
	unescape := strings.NewReplacer(`\n`, "\n", `\t`, "\t")
	text, before, after := ts.ReadFile(args[0]), unescape.Replace(args[1]), unescape.Replace(args[2])
	if n := strings.Count(text, before); n != 1 {
		ts.Fatalf("%s has %q %d times, want once", args[0], before, n)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Replace(text, before, after, 1)), 0o666))
}

func damage(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) != 1 {
		ts.Fatalf("usage: damage DIR")
	}
	ts.Check(filepath.WalkDir(ts.MkAbs(args[0]), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data := []byte(ts.ReadFile(path))
		clear(data[len(data)/2:])
		return os.WriteFile(path, data, 0o666)
	}))
}
