package hosted

import (
	"crypto/rand"
	"os"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/course"
)

func TestWritingAgain(t *testing.T) {
	out := t.TempDir()
	write := func(force bool, namesAndTexts ...string) error {
		s := &Setup{kind: "test"}
		for i := 0; i < len(namesAndTexts); i += 2 {
			s.add(namesAndTexts[i], []byte(namesAndTexts[i+1]))
		}
		return s.Write(out, force)
	}
	put(t, out+"/mine", "mine")
	must(t, write(false, "a", "1", "old/b", "1", "edited", "1"))
	put(t, out+"/edited", "by hand")
	for _, name := range []string{"mine", "edited"} {
		if err := write(false, "a", "2", name, "2"); err == nil || read(t, out+"/a") != "1" {
			t.Errorf("%s was in the way, but something was written (error: %v)", name, err)
		}
	}
	must(t, write(false, "a", "2"))
	if _, err := os.Stat(out + "/old/b"); err == nil || read(t, out+"/a") != "2" || read(t, out+"/edited") != "by hand" {
		t.Error("want a updated, old/b removed and edited kept")
	}
	if must(t, write(true, "mine", "2")); read(t, out+"/mine") != "2" {
		t.Error("force did not replace the file")
	}
}

func TestClassroom50RefusesWhatItsRunnerWould(t *testing.T) {
	data := make([]byte, classroom50Bundle)
	_, _ = rand.Read(data)
	setup := &Setup{Files: []course.File{{Name: "data", Data: data}}}
	err := finishClassroom50(t.Context(), setup, Settings{Binary: &Binary{}})
	if err == nil || !strings.Contains(err.Error(), "at most 10 MB") {
		t.Errorf("got %v", err)
	}
}

func TestGoComesFromARelease(t *testing.T) {
	for built, want := range map[string]string{
		"go1.26.8": "go1.26.8", "go1.26.1 X:jsonv2": "go1.26.1", "go1.27-devel_abcdef": "go1.27.0", "go1.27rc1": "go1.27rc1",
	} {
		got := goAddress(Settings{Binary: &Binary{goVersion: releaseOf(built), arch: "amd64"}})
		if want = "'https://go.dev/dl/" + want + ".linux-amd64.tar.gz'"; got != want {
			t.Errorf("%s: got %s, want %s", built, got, want)
		}
	}
}
