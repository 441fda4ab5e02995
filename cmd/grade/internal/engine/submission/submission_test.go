package submission

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode/utf32"

	"example.com/grade/cmd/grade/internal/course"
)

const (
	source  = "package p\n"
	ignored = "//go:build ignore\n\npackage main\n"
	tests   = "package p\nimport \"testing\"\n"
)

var limits = course.Limits{Source: 100}

type folder map[string]string

func (f folder) write(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range f {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func (f folder) files() (files []course.File) {
	for name, content := range f {
		files = append(files, course.File{Name: name, Data: []byte(content)})
	}
	return files
}

// expect checks the files' names, and that the refusal and notes hold said.
func expect(t *testing.T, sub course.Submission, names, said string) {
	t.Helper()
	var got []string
	for _, f := range sub.Files {
		got = append(got, f.Name)
	}
	text := ""
	if !sub.Refusal.IsZero() {
		text = "refused: " + sub.Refusal.EN
	}
	for _, note := range sub.Notes {
		text += note.EN + "\n"
	}
	if strings.Join(got, " ") != names || !strings.Contains(text, said) || (text == "") != (said == "") {
		t.Errorf("got %q and %q; want %q and %q", got, text, names, said)
	}
}

func collect(t *testing.T, path string) course.Submission {
	t.Helper()
	sub, err := Path(path, limits)
	if err != nil {
		t.Fatal(err)
	}
	return sub
}

func TestWhatIsTaken(t *testing.T) {
	widest := func(lines int) string {
		s, _ := utf32.UTF32(utf32.LittleEndian, utf32.UseBOM).NewEncoder().String("x" + strings.Repeat("\r\n", lines))
		return s
	}
	for i, c := range []struct {
		folder      folder
		names, said string
	}{
		{folder{"b.go": source, "A.GO": source, "b_test.go": source, "go.mod": "", "._b.go": "\x00", ".#b.go": "", "b.go~": ""}, "A.GO b.go", ""},
		{folder{"a.go": source, "gen.go": ignored + strings.Repeat("//\n", 9000)}, "a.go", "gen.go is left out, because its //go:build"},
		{folder{"a.go": source, "_old.go": source}, "a.go", `_old.go is left out, because its name starts with "_"`},
		{folder{"a_linux.go": source, "a_windows.GO": source}, "a_linux.go", "another system"},
		{folder{"a.go": source, "new.go": " \n"}, "a.go", "new.go is left out, because it is empty"},
		{folder{"a.go": "//go:build (\npackage p", "b.go": source}, "a.go b.go", ""},
		{folder{"a.go": ""}, "a.go", ""},
		{folder{"a.go": ignored}, "a.go", "a.go is graded"},
		{folder{"a_windows.go": source, "a_test.go": tests}, "a_windows.go", "a_windows.go is graded"},
		{folder{"123_test.go": source, "a_test.go": tests}, "123_test.go", "ends in _test.go"},
		{folder{"a.go.txt": source}, "a.go.txt", "does not end in .go"},
		{folder{"a_test.go": tests}, "", "only tests"},
		{folder{"a.pdf": "%PDF"}, "", "no .go file"},
		{folder{"a.go": source, "a_amd64.S": ""}, "", "refused: a_amd64.S is not allowed"},
		{folder{"a.go": source, "a.syso": ""}, "", "refused: a.syso"},
		{folder{"a.go": "PK\x03\x04\x00\x00"}, "", "refused: a.go: this is not a text file"},
		{folder{"a.go": widest(99)}, "a.go", ""},
		{folder{"a.go": widest(100)}, "", "refused: the source code is too large"},
		{folder{"a.go": strings.Repeat(source, 6), "b.go": strings.Repeat(source, 5)}, "", "may hold 100 bytes"},
	} {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			expect(t, collect(t, c.folder.write(t)), c.names, c.said)
			expect(t, Files("", c.folder.files(), limits), c.names, c.said)
		})
	}
}

func TestSubfolders(t *testing.T) {
	nested := folder{"week1/a.go": source, "__MACOSX/week1/._a.go": "\x00"}
	expect(t, collect(t, nested.write(t)), "", "in the subfolder week1;")
	expect(t, Files("", nested.files(), limits), "week1/a.go", "")
	expect(t, collect(t, folder{"a.go": source, "old/a.go": source, "old/a.c": ""}.write(t)), "a.go", "")
}

func TestOneFile(t *testing.T) {
	dir := folder{"a.go": "\uFEFFpackage p // é\r\n", "b.c": "", "answer": source, "a.pdf": "%PDF"}.write(t)
	sub := collect(t, filepath.Join(dir, "a.go"))
	if expect(t, sub, "a.go", ""); sub.Dir != dir || string(sub.Files[0].Data) != "package p // é\n" {
		t.Errorf("got %q in %s", sub.Files[0].Data, sub.Dir)
	}
	expect(t, collect(t, filepath.Join(dir, "answer")), "answer", "does not end in .go")
	expect(t, collect(t, filepath.Join(dir, "a.pdf")), "", "no .go file")
}

func TestHugeFileIsNotRead(t *testing.T) {
	dir := folder{"a.go": source}.write(t)
	if err := os.Truncate(filepath.Join(dir, "a.go"), 4<<30); err != nil {
		t.Skip(err)
	}
	expect(t, collect(t, dir), "", "too large")
}

func TestLinksStayInside(t *testing.T) {
	top := folder{"reference/a.go": source, "student/src/own": source}.write(t)
	dir := filepath.Join(top, "student")
	for link, target := range map[string]string{
		"absolute.go": filepath.Join(dir, "src", "own"), "relative.go": "src/own", "via": "../reference",
		"out1.go": "../reference/a.go", "out2.go": filepath.Join(top, "reference", "a.go"), "out3.go": "via/a.go",
		"loop.go": "loop.go", "dangling.go": "nothing",
	} {
		if err := os.Symlink(target, filepath.Join(dir, link)); err != nil {
			t.Skip(err)
		}
	}
	expect(t, collect(t, dir), "absolute.go relative.go", "out3.go is left out, because it is a link")
}

func TestPipeIsNotOpened(t *testing.T) {
	dir := folder{"a.go": source}.write(t)
	pipe := filepath.Join(dir, "pipe.go")
	if err := exec.Command("mkfifo", pipe).Run(); err != nil {
		t.Skip(err)
	}
	expect(t, collect(t, dir), "a.go", "pipe.go is left out")
	if _, err := Path(pipe, limits); err == nil {
		t.Error("a pipe passes for a submission")
	}
}

func TestUnreadableIsAnError(t *testing.T) {
	dir := folder{"a.go": source}.write(t)
	if _, err := Path(filepath.Join(dir, "b.go"), limits); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: got %v", err)
	}
	denied := reader("a.go", func() (*os.File, error) { return nil, fs.ErrPermission })
	if _, err := gather([]entry{{name: "a.go", kind: kindGo, read: denied}}, limits); !errors.Is(err, fs.ErrPermission) {
		t.Errorf("an unreadable file: got %v", err)
	}
}
