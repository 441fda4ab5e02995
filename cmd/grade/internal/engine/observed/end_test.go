package observed

import "testing"

func TestEveryEndIsClassified(t *testing.T) {
	for _, end := range Ends() {
		if classes[end] == unclassified {
			t.Errorf("ending %d is not in the table of classes", end)
		}
	}
	if len(classes) != len(Ends()) {
		t.Errorf("%d endings are classified, but Ends has %d", len(classes), len(Ends()))
	}
}

func TestWhatAnEndImplies(t *testing.T) {
	type implied struct{ deliberate, fatal, late bool }
	for end, want := range map[End]implied{
		Panicked: {deliberate: true},
		Faulted:  {},
		Deadlock: {fatal: true},
		Blocked:  {fatal: true, late: true},
	} {
		if got := (implied{end.Deliberate(), end.Fatal(), end.Late()}); got != want {
			t.Errorf("ending %d: got %+v, want %+v", end, got, want)
		}
	}
}
