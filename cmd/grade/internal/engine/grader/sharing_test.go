package grader

import "testing"

func TestOnlyCodeThatRunsCostsAProcessForEachCase(t *testing.T) {
	t.Parallel()
	e := prepare(t, "-- cases/x.yaml --\ncases: [{run: F(), want: 1}]\n-- exercises/x/x.go --\npackage x\nfunc F() int { panic(\"TODO\") }\n", Options{})
	for source, want := range map[string]bool{
		`func F() int { return 1 }; func main() { os.Chdir("..") }`:         true,
		`func F() int { main(); return 1 }; func main() { os.Chdir("..") }`: false,
		`func F() int { return 1 }; func init() { os.Chdir("..") }`:         false,
		`func F() int { return 1 }; var in = os.Stdin`:                      false,
	} {
		pkg, err := e.compiler.Submission(t.Context(), submissionOf(e, "package main\nimport \"os\"\n"+source))
		if err != nil {
			t.Fatal(err)
		}
		if pkg.Close(); pkg.SelfContained != want {
			t.Errorf("%s: self-contained is %v", source, pkg.SelfContained)
		}
	}
}
