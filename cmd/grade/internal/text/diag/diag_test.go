package diag

import "testing"

func TestErrorOmitsWhatIsUnknown(t *testing.T) {
	for want, pos := range map[string]Pos{
		"a.yaml:3:7: bad": {"a.yaml", 3, 7},
		"a.yaml:3: bad":   {"a.yaml", 3, 0},
		"a.yaml: bad":     {"a.yaml", 0, 0},
	} {
		if got := Errorf(pos, "bad").Error(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestNearest(t *testing.T) {
	candidates := []string{"want", "wrote", "scrabble", "vijfdekaart"}
	for typed, want := range map[string]string{
		"wnat": "want", "Scrable": "scrabble", "vijfde": "vijfdekaart", "sudoku": "", "": "",
	} {
		if got := Nearest(typed, candidates); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", typed, got, want)
		}
	}
}
