// Package generics works on slices and maps of any type.
package generics

// Pair is two values.
type Pair[A, B any] struct {
	First  A
	Second B
}

// Map returns f of each element. It calls f once for each, in order.
func Map[T, U any](xs []T, f func(T) U) []U {
	panic("TODO")
}

// GroupBy collects the elements under their keys, keeping their order.
func GroupBy[T any, K comparable](xs []T, key func(T) K) map[K][]T {
	panic("TODO")
}

// Entries returns the keys of m with their values, in any order.
func Entries[K comparable, V any](m map[K]V) []Pair[K, V] {
	panic("TODO")
}

// Swap returns the pair the other way round.
func (p Pair[A, B]) Swap() Pair[B, A] {
	panic("TODO")
}
