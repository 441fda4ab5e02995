package harness

import (
	"math"
	"reflect"
	"strings"
	"testing"
	"unsafe"
)

func stateOf(variable any) state {
	s := state{seen: map[reference]bool{}}
	s.hash(reflect.ValueOf(variable))
	return s
}

// checkNoticed checks that the hash of a variable is steady until change is called.
func checkNoticed[T any](t *testing.T, name string, variable T, change func(*T)) {
	t.Helper()
	before := stateOf(&variable)
	if before.unknowable || stateOf(&variable).digest != before.digest {
		t.Errorf("%s: the hash is not steady", name)
	}
	change(&variable)
	if after := stateOf(&variable); !after.unknowable && after.digest == before.digest {
		t.Errorf("%s: the change went unnoticed", name)
	}
}

func checkAssignmentNoticed[T any](t *testing.T, name string, from, to T) {
	t.Helper()
	checkNoticed(t, name, from, func(v *T) { *v = to })
}

func TestStateHashNoticesAChangeInEveryKindOfValue(t *testing.T) {
	checkAssignmentNoticed(t, "bool", false, true)
	checkAssignmentNoticed(t, "int", 0, -1)
	checkAssignmentNoticed(t, "uint", uint8(1), 2)
	checkAssignmentNoticed(t, "uintptr", uintptr(1), 2)
	checkAssignmentNoticed(t, "float", 0.25, 0.5)
	checkAssignmentNoticed(t, "negative zero", 0, math.Copysign(0, -1))
	checkAssignmentNoticed(t, "complex", 1+1i, 1+2i)
	checkAssignmentNoticed(t, "string", "ab", "ba")
	checkAssignmentNoticed(t, "zero byte", "", "\x00")
	checkAssignmentNoticed(t, "array order", [2]int{1, 2}, [2]int{2, 1})
	checkAssignmentNoticed(t, "field order", point{X: 1}, point{Y: 1})
	checkAssignmentNoticed(t, "unexported field", card{"a"}, card{"b"})
	checkAssignmentNoticed(t, "pointer to an equal value", new(1), new(1))
	checkAssignmentNoticed(t, "nil to empty", nil, []int{})
	checkAssignmentNoticed[any](t, "dynamic value", 1, 2)
	checkAssignmentNoticed[any](t, "dynamic type", 1, weekday(1))
	checkAssignmentNoticed[any](t, "nil interface", nil, 0)
	checkAssignmentNoticed(t, "function", nil, func() {})
	checkAssignmentNoticed(t, "channel", nil, make(chan int))

	checkNoticed(t, "pointee", new(1), func(p **int) { **p = 2 })
	checkNoticed(t, "element", []int{1}, func(s *[]int) { (*s)[0] = 2 })
	checkNoticed(t, "length", []int{1, 2}, func(s *[]int) { *s = (*s)[:1] })
	checkNoticed(t, "spare capacity", make([]int, 1, 2), func(s *[]int) { (*s)[:2][1] = 1 })
	checkNoticed(t, "map key", map[int]int{1: 0}, func(m *map[int]int) { clear(*m); (*m)[2] = 0 })
	checkNoticed(t, "map values swapped", map[int]int{1: 1, 2: 2, 3: 3, 4: 4}, func(m *map[int]int) {
		(*m)[1], (*m)[2] = 2, 1
	})

	ring := &link{&link{}}
	ring.Next.Next = ring
	checkNoticed(t, "cycle", ring, func(r **link) { (*r).Next.Next = (*r).Next })
}

func TestStateHashIsSteadyForAMapWhoseEntriesShareMemory(t *testing.T) {
	shared, entries := new(1), map[int]*int{}
	for key := range 100 {
		entries[key] = shared
	}
	for range 20 {
		checkNoticed(t, "shared pointee", entries, func(*map[int]*int) { *shared++ })
	}
}

func TestStateHashNoticesValuesThatChangePlaces(t *testing.T) {
	for a := range 20 {
		for b := range a {
			checkNoticed(t, "pointees swapped", [2]*int{new(a), new(b)}, func(p *[2]*int) { *p[0], *p[1] = b, a })
			checkNoticed(t, "one up, one down", [2]*int{new(a), new(b)}, func(p *[2]*int) { *p[0], *p[1] = a+1, b-1 })
		}
	}
}

// The top bit is a float's sign, and turning a vector round flips two of those.
func TestStateHashNoticesTwoChangesOfTheSameBit(t *testing.T) {
	for bit := 0; bit < 64 && !t.Failed(); bit++ {
		flip := uint64(1) << bit
		for n := range uint64(50) {
			checkNoticed(t, "variables", [2]*uint64{new(n), new(3 * n)}, func(p *[2]*uint64) { *p[0] ^= flip; *p[1] ^= flip })
			checkNoticed(t, "elements", [2]uint64{n, 3 * n}, func(a *[2]uint64) { a[0] ^= flip; a[1] ^= flip })
			checkNoticed(t, "map values", map[int]uint64{0: n, 1: 3 * n}, func(m *map[int]uint64) {
				(*m)[0] ^= flip
				(*m)[1] ^= flip
			})
		}
	}
}

func TestStateThatCannotBeHashed(t *testing.T) {
	for name, variable := range map[string]any{
		"closure":        func() {},
		"channel":        make(chan int),
		"unsafe pointer": unsafe.Pointer(new(1)),
		"long list":      make([]int, maxStateNodes),
		"long text":      strings.Repeat("x", maxStateNodes*bytesPerNode),
		"before a nil":   []func(){func() {}, nil},
	} {
		if !stateOf(&variable).unknowable {
			t.Errorf("%s: the state counts as known", name)
		}
	}
}

// A snapshot needs the only goroutine, so these are taken before the tests start.
var holdsUntouched, holdsChanged, holdsRestored = func() (untouched, changed, restored bool) {
	counter := 0
	table := &Table{State: [][]any{{new(1)}, {new("a"), &counter}}}
	start := snapshot(table)
	untouched = start.holds(table)
	counter++
	changed = start.holds(table)
	counter--
	return untouched, changed, start.holds(table)
}()

func TestSnapshot(t *testing.T) {
	if !holdsUntouched || holdsChanged || !holdsRestored {
		t.Errorf("it holds untouched: %v, changed: %v, restored: %v", holdsUntouched, holdsChanged, holdsRestored)
	}
	if table := new(Table); snapshot(table).holds(table) {
		t.Error("it holds although another goroutine is alive")
	}
}
