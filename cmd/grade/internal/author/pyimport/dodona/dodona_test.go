package dodona

import (
	"io/fs"
	"path"
	"strings"
	"testing"
	"testing/fstest"
)

// exercise returns a repository whose folder "ex" has these settings, and these files in evaluation/.
func exercise(config string, tests ...string) fstest.MapFS {
	fsys := fstest.MapFS{"ex/config.json": {Data: []byte(config)}}
	for _, name := range tests {
		fsys["ex/evaluation/"+name] = &fstest.MapFile{}
	}
	return fsys
}

var layouts = []struct{ config, files, want string }{
	{`{}`, "10.in 2.in 2.out", "2.in 10.in"},
	{`{}`, "a.yaml b.yaml", "a.yaml b.yaml"},
	{`{"evaluation": {"handler": "tested"}}`, "0.in data.json suite.yaml suite_old.yaml", "suite.yaml"},
	{`{"evaluation": {"handler": "TESTed", "plan_name": "b.json"}}`, "suite.yaml b.json", "b.json"},
	{`{"evaluation": {"test_suite": "./week/a.yaml"}}`, "suite.yaml week/a.yaml", "week/a.yaml"},
	{`{"evaluation": {"test_suite": "../config.json"}}`, "a.yaml", "a.yaml"},
	{`{"programming_language": "R"}`, "0.in", ""},
}

func TestTestsAreThoseThatDodonaRuns(t *testing.T) {
	for _, test := range layouts {
		e, err := Open(exercise(test.config, strings.Fields(test.files)...), "ex", "nl")
		if err != nil {
			t.Fatal(err)
		}
		sources, err := e.Tests()
		var got []string
		for _, source := range sources {
			got = append(got, strings.TrimPrefix(source.Path, "evaluation/"))
		}
		if strings.Join(got, " ") != test.want || (err != nil) != (test.want == "") {
			t.Errorf("%s with %s: got %q, %v; want %q", test.config, test.files, got, err, test.want)
		}
	}
}

func TestNoLinkHandsOutASolution(t *testing.T) {
	fsys := exercise("{}", "data.txt")
	for _, name := range []string{"ex/solution/answer.txt", "ex/workdir/help.py", "media/logo.png", ".git/config"} {
		fsys[name] = &fstest.MapFile{}
	}
	for name, target := range map[string]string{
		"logo.png": "../../media/logo.png", "data.txt": "../evaluation/data.txt", "help.txt": "help.py",
		"answer.txt": "../solution/answer.txt", "folder": "../solution", "git.txt": "../../.git/config",
		"loop.txt": "loop.txt", "out.txt": "../../../out.txt",
	} {
		fsys["ex/workdir/"+name] = &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte(target)}
	}

	for name, want := range map[string]bool{
		"logo.png": true, "data.txt": true, "help.py": false, "help.txt": false, "answer.txt": false,
		"folder/answer.txt": false, "git.txt": false, "loop.txt": false, "out.txt": false,
	} {
		if got := MayCopy(fsys, "ex/workdir/"+name); got != want {
			t.Errorf("MayCopy(%s) = %v", name, got)
		}
	}
}

// FuzzConfig holds that no settings lead to tests outside the folder evaluation, or to a title of several lines.
func FuzzConfig(f *testing.F) {
	for _, test := range layouts {
		f.Add(test.config)
	}
	f.Add(`{"description": {"names": {"nl": "a\nb"}}}`)
	f.Fuzz(func(t *testing.T, config string) {
		e, err := Open(exercise(config, "0.in", "a.yaml", "week/a.yaml"), "ex", "nl")
		if err != nil {
			return
		}
		if strings.Contains(e.Title(), "\n") {
			t.Errorf("the title is %q", e.Title())
		}
		sources, _ := e.Tests()
		for _, source := range sources {
			if !strings.HasPrefix(path.Clean(source.Path), "evaluation/") {
				t.Errorf("it reads %q", source.Path)
			}
		}
	})
}
