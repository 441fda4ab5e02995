package lzma

import (
	"math"
	"slices"
)

const (
	// horizon is the most positions that are weighed together.
	horizon = 2048
	// repriceAfter is the number of tokens after which the prices of lengths are out of date.
	repriceAfter = 128
)

// A parser chooses tokens. That is a search for the shortest path, where the positions are
// the nodes, and a token's price is what the coder would now spend on it.
type parser struct {
	coder  *coder
	finder *finder

	nodes        [horizon + longEnough]node // from the position where the search starts
	reached      int                        // the furthest of those that has a path
	path         []token
	lengthPrices [2][longEnough]int
	pricesLast   int // for how many more tokens
}

// A node is the cheapest known way to a position.
type node struct {
	price   int
	last    token
	history history // set once no cheaper way can be found
}

// next returns the tokens for the next stretch of data, valid until the next call.
// The stretch ends where no match crosses a position, or with a long match.
func (p *parser) next(start int, h history) []token {
	p.coder.pricing = true
	defer func() { p.coder.pricing = false }()
	if p.pricesLast <= 0 {
		p.priceLengths()
	}

	p.nodes[0], p.reached, p.path = node{history: h}, 0, p.path[:0]
	end := 0
	for ; end == 0 || end < min(p.reached, horizon); end++ {
		if n := &p.nodes[end]; end > 0 {
			n.history = p.nodes[end-n.last.length].history.after(n.last)
		}
		if long, found := p.leave(end, start+end); found {
			for i := 1; i < long.length; i++ {
				p.finder.matches(start + end + i)
			}
			p.path = append(p.path, long)
			break
		}
	}

	for ; end > 0; end -= p.nodes[end].last.length {
		p.path = append(p.path, p.nodes[end].last)
	}
	slices.Reverse(p.path)
	p.pricesLast -= len(p.path)
	return p.path
}

// leave tries every token that can start at node i, which is position at. It stops at a long match.
func (p *parser) leave(i, at int) (long token, found bool) {
	c, from, matches := p.coder, &p.nodes[i], p.finder.matches(at)
	h := from.history

	c.price = from.price
	c.literal(at, h)
	p.try(i, literal, c.price)

	for rank, distance := range h.recent {
		if distance > at || c.data[at] != c.data[at-distance] || h.rank(distance) != rank {
			continue
		}
		longest := p.finder.common(at, at-distance, 1, maxLength)
		if longest >= longEnough {
			return token{longest, distance}, true
		}
		if rank == 0 {
			p.try(i, token{1, distance}, from.price+p.priceKind(h, rank, false))
		}
		price := from.price + p.priceKind(h, rank, true)
		for length := minLength; length <= longest; length++ {
			p.try(i, token{length, distance}, price+p.lengthPrices[1][length])
		}
	}

	price, length := from.price+p.priceKind(h, -1, true), minLength
	for _, m := range matches {
		if m.length == longEnough {
			return token{p.finder.common(at, at-m.distance, m.length, maxLength), m.distance}, true
		}
		if h.rank(m.distance) >= 0 {
			length = m.length + 1
		}
		for first := length; length <= m.length; length++ {
			if length == first || length <= minLength+3 { // past that, length does not bear on the price
				c.price = price
				c.distance(length, m.distance)
			}
			p.try(i, token{length, m.distance}, c.price+p.lengthPrices[0][length])
		}
	}
	return token{}, false
}

// try notes that t leads on from node i at a total price.
func (p *parser) try(i int, t token, price int) {
	for ; p.reached < i+t.length; p.reached++ {
		p.nodes[p.reached+1].price = math.MaxInt
	}
	if to := &p.nodes[i+t.length]; price < to.price {
		to.price, to.last = price, t
	}
}

func (p *parser) priceKind(h history, rank int, long bool) int {
	p.coder.price = 0
	p.coder.kind(h, rank, long)
	return p.coder.price
}

func (p *parser) priceLengths() {
	for kind := range p.lengthPrices {
		for length := minLength; length < longEnough; length++ {
			p.coder.price = 0
			p.coder.length(&p.coder.lengths[kind], length)
			p.lengthPrices[kind][length] = p.coder.price
		}
	}
	p.pricesLast = repriceAfter
}
