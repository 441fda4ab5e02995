package generate

import (
	"hash/fnv"
	"math/bits"
	"math/rand/v2"
)

// random is a source of numbers that are the same in every version of Go. It uses
// only the raw bits of PCG, since the methods of [rand.Rand] make no such promise.
type random struct{ source *rand.PCG }

// newRandom returns a source that depends on the seed and on the name of a
// case.
func newRandom(seed uint64, name string) random {
	h := fnv.New64a()
	_, _ = h.Write([]byte(name)) // a hash never fails
	return random{rand.NewPCG(seed, h.Sum64())}
}

// upTo returns a number from 0 to most.
func (r random) upTo(most uint64) uint64 {
	if most+1 == 0 {
		return r.source.Uint64()
	}
	n, _ := bits.Mul64(r.source.Uint64(), most+1)
	return n
}

// smallUpTo is like upTo, but every number of digits is as likely.
func (r random) smallUpTo(most uint64) uint64 {
	if most < 8 {
		return r.upTo(most)
	}
	keep := 3 + r.index(bits.Len64(most)-2)
	return r.upTo(min(most, ^uint64(0)>>(64-keep)))
}

func (r random) index(length int) int { return int(r.upTo(uint64(length - 1))) }
func (r random) oneIn(n int) bool     { return r.index(n) == 0 }

// weighted returns an index in weights, each with a chance in proportion to its
// weight.
func (r random) weighted(weights []uint64) uint64 {
	var total uint64
	for _, w := range weights {
		total += w
	}
	i, left := uint64(0), r.upTo(total-1)
	for ; left >= weights[i]; i++ {
		left -= weights[i]
	}
	return i
}

func shuffle[T any](r random, items []T) {
	for i := len(items) - 1; i > 0; i-- {
		j := r.index(i + 1)
		items[i], items[j] = items[j], items[i]
	}
}
