package harness

import (
	"math"
	"reflect"
	"runtime"
)

const (
	// maxStateNodes bounds a snapshot. Beyond it, starting a new process is
	// cheaper.
	maxStateNodes = 20_000
	// A snapshot of at most fewStateNodes takes no longer than a step does.
	fewStateNodes = 256
	// A string counts as one more node for every bytesPerNode bytes.
	bytesPerNode = 64
)

// A state is a digest of all that a submission's package variables hold.
// While it stays the same, the next trial can run in the same process.
type state struct {
	digest     uint64
	nodes      int                // the number of values that were hashed
	unknowable bool               // a closure, a channel, a goroutine or the size makes the digest useless
	seen       map[reference]bool // the references that have been followed
}

// snapshot returns the present state of table's package variables.
func snapshot(table *Table) state {
	// Another goroutine could change the variables, even while they are read.
	s := state{unknowable: runtime.NumGoroutine() > 1, seen: map[reference]bool{}}
	for _, variables := range table.State {
		for _, variable := range variables {
			// To the race detector, reading a variable without its lock is a race.
			s.unknowable = s.unknowable || hello.Race
			s.hash(reflect.ValueOf(variable))
		}
	}
	return s
}

// holds reports whether table's package variables are certainly as they were
// when s was taken.
func (s state) holds(table *Table) bool {
	if s.unknowable {
		return false
	}
	now := snapshot(table)
	return !now.unknowable && now.digest == s.digest
}

// mix returns the hash h with n added to it, by one step of SplitMix64. Hashes are
// summed, so every bit must affect all others: with less, two changes can cancel out.
func mix(h, n uint64) uint64 {
	h = (h ^ n) + 0x9e3779b97f4a7c15
	h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
	h = (h ^ h>>27) * 0x94d049bb133111eb
	return h ^ h>>31
}

// pair returns a hash of two numbers, in that order.
func pair(a, b uint64) uint64 { return mix(mix(0, a), b) }

// hash returns a hash of v itself, and adds all that v refers to to the digest.
// It may mark s as unknowable instead.
func (s *state) hash(v reflect.Value) uint64 {
	if v.Kind() == reflect.String {
		s.nodes += v.Len() / bytesPerNode
	}
	if s.nodes++; s.nodes > maxStateNodes {
		s.unknowable = true
	}
	if s.unknowable || !v.IsValid() {
		return 0
	}

	var h uint64
	switch v.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map:
		return s.hashReference(v)
	case reflect.Interface:
		if !v.IsNil() {
			h = pair(uint64(reflect.ValueOf(v.Elem().Type()).Pointer()), s.hash(v.Elem()))
		}
	case reflect.Array:
		h = s.hashElements(v)
	case reflect.Struct:
		h = s.hashFields(v)
	case reflect.Func, reflect.Chan, reflect.UnsafePointer:
		s.unknowable = !v.IsNil()
	default:
		h = hashScalar(v)
	}
	return h
}

// hashReference returns a hash of the address in a pointer, slice or map. The first
// time, it adds the contents to the digest.
func (s *state) hashReference(v reflect.Value) uint64 {
	ref := reference{typ: v.Type(), address: v.Pointer()}
	if v.Kind() != reflect.Pointer {
		ref.length = v.Len()
	}
	h := pair(uint64(ref.address), uint64(ref.length))
	if v.Kind() == reflect.Slice {
		// Of two slices that start at one place, either can reach further.
		ref.length, h = v.Cap(), mix(h, uint64(v.Cap()))
	}
	if !v.IsNil() && !s.seen[ref] {
		s.seen[ref] = true
		// Which of a map's entries gets here first varies, and a sum does not depend on that.
		contents := s.hashContents(v)
		s.digest += mix(pair(uint64(ref.address), uint64(ref.length)), contents)
	}
	return h
}

// hashContents hashes what a pointer, slice or map refers to. Of a slice that
// includes the spare capacity.
func (s *state) hashContents(v reflect.Value) (h uint64) {
	switch v.Kind() {
	case reflect.Pointer:
		return s.hash(v.Elem())
	case reflect.Slice:
		return s.hashElements(v.Slice(0, v.Cap()))
	}
	// A sum, because a map's order varies.
	for entry := v.MapRange(); !s.unknowable && entry.Next(); {
		h += pair(s.hash(entry.Key()), s.hash(entry.Value()))
	}
	return h
}

func (s *state) hashFields(v reflect.Value) (h uint64) {
	for i := 0; i < v.NumField() && !s.unknowable; i++ {
		h = mix(h, s.hash(v.Field(i)))
	}
	return h
}

func (s *state) hashElements(v reflect.Value) (h uint64) {
	for i := 0; i < v.Len() && !s.unknowable; i++ {
		h = mix(h, s.hash(v.Index(i)))
	}
	return h
}

func hashScalar(v reflect.Value) (h uint64) {
	switch {
	case v.CanInt():
		return uint64(v.Int())
	case v.CanUint():
		return v.Uint()
	case v.CanFloat():
		return math.Float64bits(v.Float())
	}
	for _, b := range []byte(scalar(v).Text) {
		h = mix(h, uint64(b))
	}
	return h
}
