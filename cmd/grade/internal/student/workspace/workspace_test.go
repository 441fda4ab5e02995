package workspace

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/course/store"
)

type tree map[string]string

// parcel makes the exercise "sum" from the files of its folder, and of cases/.
func parcel(files tree) *Parcel {
	p := &Parcel{Name: "sum", files: map[string][]byte{}}
	for name, text := range files {
		if strings.HasPrefix(name, "cases/") {
			p.files[name] = []byte(text)
			continue
		}
		p.files[path.Join("exercises/sum", name)] = []byte(text)
		p.files[path.Join(store.PristineDir("sum"), name)] = []byte(text)
	}
	return p
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, dir string) *Destination {
	t.Helper()
	d, err := Open(dir)
	must(t, err)
	return d
}

// edit writes files; an empty text removes one.
func edit(t *testing.T, dir string, files tree) {
	t.Helper()
	for name, text := range files {
		if text == "" {
			must(t, folder(dir).remove(name))
		} else {
			must(t, folder(dir).write(name, []byte(text)))
		}
	}
}

// read returns the files under the given folders of dir.
func read(t *testing.T, dir string, folders ...string) tree {
	t.Helper()
	files := tree{}
	for _, root := range folders {
		_ = fs.WalkDir(os.DirFS(dir), root, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				data, err := os.ReadFile(filepath.Join(dir, name))
				must(t, err)
				files[name] = string(data)
			}
			return nil
		})
	}
	return files
}

func TestInitAgain(t *testing.T) {
	first := tree{"sum.go": "old\n", "cases/sum.yaml": "old\n", "cases/sum/in.txt": "in"}
	second := tree{"sum.go": "new\n", "cases/sum.yaml": "new\n"}
	for name, c := range map[string]struct {
		edits, want tree
		codeDiffers bool
	}{
		"an untouched skeleton is renewed": {
			want: tree{"exercises/sum/sum.go": "new\n"},
		},
		"line ends are no edit": {
			edits: tree{"exercises/sum/sum.go": "old\r\n", "cases/sum.yaml": "old\r\n"},
			want:  tree{"exercises/sum/sum.go": "new\n"},
		},
		"edited code stays": {
			edits: tree{"exercises/sum/sum.go": "mine"},
			want:  tree{"exercises/sum/sum.go": "mine"}, codeDiffers: true,
		},
		"a renamed file gets no double": {
			edits: tree{"exercises/sum/sum.go": "", "exercises/sum/mine.go": "mine"},
			want:  tree{"exercises/sum/mine.go": "mine"}, codeDiffers: true,
		},
		"deleted code comes back": {
			edits: tree{"exercises/sum/sum.go": "", "exercises/sum/notes.txt": "mine"},
			want:  tree{"exercises/sum/sum.go": "new\n", "exercises/sum/notes.txt": "mine"},
		},
		"edited cases are kept aside": {
			edits: tree{"cases/sum.yaml": "mine", "cases/sum/in.txt": "mine too"},
			want: tree{
				"exercises/sum/sum.go":                "new\n",
				".grade/backups/sum/1/cases/sum.yaml": "mine", ".grade/backups/sum/1/cases/sum/in.txt": "mine too",
			},
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := filepath.Join(t.TempDir(), "mijn oefeningen é")
			_, err := open(t, dir).Init([]*Parcel{parcel(first)}, BuiltIn, "1.26")
			must(t, err)
			edit(t, dir, c.edits)
			changes, err := open(t, dir).Init([]*Parcel{parcel(second)}, BuiltIn, "1.26")
			must(t, err)
			c.want["cases/sum.yaml"], c.want[".grade/skeletons/sum/sum.go"] = "new\n", "new\n"
			if diff := cmp.Diff(c.want, read(t, dir, "cases", "exercises", ".grade/backups", ".grade/skeletons")); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
			if got := changes[0]; got.New || !got.Updated || got.CodeDiffers != c.codeDiffers {
				t.Errorf("change = %+v", got)
			}
		})
	}
}

func TestInitKeepsWhatWasThereBefore(t *testing.T) {
	dir := t.TempDir()
	mine := tree{"exercises/sum/sum.go": "mine", "go.mod": "module mine", ".gitattributes": "* text=auto"}
	edit(t, dir, mine)
	_, err := open(t, dir).Init([]*Parcel{parcel(tree{"sum.go": "skeleton"})}, BuiltIn, "1.26")
	must(t, err)
	mine[".gitattributes"] += "\n*.answers binary\n"
	if diff := cmp.Diff(mine, read(t, dir, "exercises", "go.mod", ".gitattributes")); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestManifestCannotReachOutside(t *testing.T) {
	outer := t.TempDir()
	edit(t, outer, tree{
		"thesis.txt":         "x",
		"ws/" + manifestFile: `{"exercises": {"sum": {"../thesis.txt": "` + checksum([]byte("x")) + `"}}}`,
	})
	_, err := open(t, filepath.Join(outer, "ws")).Init([]*Parcel{parcel(tree{"sum.go": "a"})}, BuiltIn, "1.26")
	must(t, err)
	if !folder(outer).has("thesis.txt") {
		t.Error("a file outside the workspace was removed")
	}
}

func TestResetNeverOverwritesABackup(t *testing.T) {
	dir := t.TempDir()
	skeleton := []course.File{{Name: "sum.go", Data: []byte("skeleton")}}
	for _, edits := range []tree{{"exercises/sum/sum.go": "first", "exercises/sum/notes.txt": "notes"}, {}, {"exercises/sum/extra.go": "second"}} {
		edit(t, dir, edits)
		backup, err := Reset(dir, "sum", skeleton)
		must(t, err)
		if (backup != "") != (len(edits) > 0) {
			t.Errorf("after %v the backup is %q", edits, backup)
		}
	}
	want := tree{
		"exercises/sum/sum.go": "skeleton", "exercises/sum/notes.txt": "notes",
		".grade/backups/sum/1/sum.go": "first",
		".grade/backups/sum/2/sum.go": "skeleton", ".grade/backups/sum/2/extra.go": "second",
	}
	if diff := cmp.Diff(want, read(t, dir, ".")); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
