// Package lzma writes the .lzma format, as small as the xz command does.
//
// The encoder of github.com/ulikunitz/xz takes each match as it comes, which makes an
// executable about a quarter larger. This one looks for the cheapest series of matches.
// match.go finds them, parse.go chooses among them, and code.go writes them. The format is
// described in lzma-specification.txt of the LZMA SDK.
package lzma

import (
	"context"
	"encoding/binary"
)

const (
	window    = 1 << 23 // how far back a match may lie
	minLength = 2
	maxLength = 273
	// longEnough is the length from which a match is taken without weighing others.
	longEnough = 48
	// contextBits is how many bits of the byte before it predict a literal. The format
	// can also use the position, which does not help in x86 code.
	contextBits = 3
)

// Compress returns data, which must be below 2 GB, as a .lzma file. The same data gives
// the same bytes. It takes about a second for each megabyte, and fails only if ctx ends.
func Compress(ctx context.Context, data []byte) ([]byte, error) {
	header := binary.LittleEndian.AppendUint32([]byte{contextBits}, window)
	header = binary.LittleEndian.AppendUint64(header, uint64(len(data)))

	c, at, h := newCoder(data, header), 0, history{recent: [4]int{1, 1, 1, 1}}
	p := &parser{coder: c, finder: newFinder(data)}
	for at < len(data) && ctx.Err() == nil {
		for _, t := range p.next(at, h) {
			c.token(at, h, t)
			at, h = at+t.length, h.after(t)
		}
	}
	return c.finish(), ctx.Err()
}

// A token is a match, which repeats length bytes from distance bytes back, or a literal.
// Only a match at the most recent distance may have the length 1.
type token struct{ length, distance int }

// literal stands for one byte, as it is.
var literal = token{length: 1}

// A history is what the format remembers of the tokens so far.
type history struct {
	state  int    // the kinds of the last few tokens; below 7 after a literal
	recent [4]int // the last distances, the latest first
}

func (h history) afterLiteral() bool { return h.state < 7 }

// rank returns the place of a distance among the recent ones, or -1.
func (h history) rank(distance int) int {
	for i, recent := range h.recent {
		if recent == distance {
			return i
		}
	}
	return -1
}

// after returns the history once t has been written.
func (h history) after(t token) history {
	if t == literal {
		h.state = [12]int{0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 4, 5}[h.state]
		return h
	}

	rank, states := h.rank(t.distance), [2]int{8, 11}
	switch {
	case rank < 0:
		rank, states = len(h.recent)-1, [2]int{7, 10}
	case t.length == 1:
		states = [2]int{9, 11}
	}
	h.state = states[bitOf(!h.afterLiteral())]
	for ; rank > 0; rank-- {
		h.recent[rank] = h.recent[rank-1]
	}
	h.recent[0] = t.distance
	return h
}

func bitOf(b bool) int {
	if b {
		return 1
	}
	return 0
}
