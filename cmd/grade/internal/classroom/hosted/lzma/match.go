package lzma

import "encoding/binary"

const (
	hashBits = 22
	// searchDepth is how many earlier positions are compared with each new one.
	searchDepth = 24
)

// A finder finds matches. Positions that start with the same four bytes form a binary search
// tree, ordered by the data that follows them, with the latest at the root. All positions are
// stored plus one, so that 0 means none.
type finder struct {
	data     []byte
	latest   [3][]int32 // by the hash of two, three and four bytes
	children [][2]int32 // by position within the window: the smaller side, and the greater
	found    []token
}

func newFinder(data []byte) *finder {
	return &finder{
		data:     data,
		latest:   [3][]int32{make([]int32, 1<<16), make([]int32, 1<<16), make([]int32, 1<<hashBits)},
		children: make([][2]int32, min(len(data), window)),
	}
}

// matches returns ever longer matches for a position, up to longEnough. It must be called for
// every position in turn, and its result is valid until the next call.
func (f *finder) matches(at int) []token {
	if f.found = f.found[:0]; at+4 > len(f.data) {
		return nil
	}
	const spread = 2654435761
	start := binary.LittleEndian.Uint32(f.data[at:])
	var earlier [3]int
	for i, hash := range [3]uint32{start & 0xffff, start << 8 * spread >> 16, start * spread >> (32 - hashBits)} {
		earlier[i], f.latest[i][hash] = int(f.latest[i][hash])-1, int32(at+1)
	}

	for _, from := range earlier[:2] {
		if from >= 0 && at-from < window {
			f.offer(token{f.common(at, from, 0, longEnough), at - from})
		}
	}
	f.insert(at, earlier[2])
	return f.found
}

func (f *finder) offer(t token) {
	if n := len(f.found); t.length >= minLength && (n == 0 || t.length > f.found[n-1].length) {
		f.found = append(f.found, t)
	}
}

// insert makes at the new root of the tree at node, and offers the matches that it passes.
func (f *finder) insert(at, node int) {
	// For each side of the new root: where its next node goes, and what that has in common with at.
	open := [2]*int32{&f.children[at%window][0], &f.children[at%window][1]}
	var known [2]int

	for depth := 0; depth < searchDepth && node >= 0 && at-node < window; depth++ {
		length, children := f.common(at, node, min(known[0], known[1]), longEnough), &f.children[node%window]
		f.offer(token{length, at - node})
		if length == longEnough || at+length == len(f.data) { // as good as equal, so at replaces it
			*open[0], *open[1] = children[0], children[1]
			return
		}
		side := bitOf(f.data[node+length] > f.data[at+length])
		*open[side] = int32(node + 1)
		open[side], known[side], node = &children[1-side], length, int(children[1-side])-1
	}
	*open[0], *open[1] = 0, 0
}

// common returns how many bytes are equal at two positions, up to limit, given that known are.
func (f *finder) common(at, from, known, limit int) int {
	limit = min(limit, len(f.data)-at)
	for known < limit && f.data[at+known] == f.data[from+known] {
		known++
	}
	return known
}
