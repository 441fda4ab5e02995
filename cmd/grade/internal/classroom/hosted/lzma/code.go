package lzma

import (
	"math"
	"math/bits"
)

// A probability is the chance that a bit is 0, in 2048ths above one half. It adapts to each bit.
type probability int16

const (
	certain = 2048
	// bitPrice is the price of a bit that cannot be predicted.
	bitPrice = 64
)

// priceOf holds the price of a bit by its chance, in 128ths.
var priceOf = func() (prices [128]int) {
	for i := range prices {
		prices[i] = int(-math.Log2((float64(i)+0.5)/128) * bitPrice)
	}
	return prices
}()

// A coder is a range coder, with the probabilities of all that the format writes.
// While pricing is set, it writes and learns nothing, and adds to price instead.
type coder struct {
	data []byte

	out     []byte
	low     uint64
	width   uint32
	pricing bool
	price   int

	isMatch, isRecent, isLong [12]probability
	isOlder                   [3][12]probability
	literals                  [1 << contextBits][0x300]probability
	lengths                   [2]lengthModel // of a match at a new distance, and at a recent one
	slots                     [4][64]probability
	nearBits                  [128]probability
	lowBits                   [16]probability
}

type lengthModel struct {
	pastLow, pastMiddle probability
	low, middle         [8]probability
	high                [256]probability
}

func newCoder(data, header []byte) *coder {
	return &coder{data: data, out: append(header, 0), width: math.MaxUint32}
}

// token writes t, which stands for the data at a position.
func (c *coder) token(at int, h history, t token) {
	if t == literal {
		c.literal(at, h)
		return
	}
	rank := h.rank(t.distance)
	c.kind(h, rank, t.length > 1)
	if t.length > 1 {
		c.length(&c.lengths[bitOf(rank >= 0)], t.length)
	}
	if rank < 0 {
		c.distance(t.length, t.distance)
	}
}

func (c *coder) literal(at int, h history) {
	c.bit(&c.isMatch[h.state], 0)
	model, value := &c.literals[0], int(c.data[at])
	if at > 0 {
		model = &c.literals[c.data[at-1]>>(8-contextBits)]
	}
	if h.afterLiteral() {
		c.tree(model[:], 8, value)
		return
	}

	// The byte that the last match would have gone on with helps, up to the first bit that differs.
	node, expected, alike := 1, int(c.data[at-h.recent[0]]), 1
	for i := 7; i >= 0; i-- {
		bit, expectedBit := value>>i&1, expected>>i&1
		c.bit(&model[alike*(1+expectedBit)<<8+node], bit)
		node, alike = node<<1|bit, alike&^(bit^expectedBit)
	}
}

// kind writes that a match follows, and the rank of its distance among the recent ones.
func (c *coder) kind(h history, rank int, long bool) {
	c.bit(&c.isMatch[h.state], 1)
	c.bit(&c.isRecent[h.state], bitOf(rank >= 0))
	for i := range min(rank+1, len(c.isOlder)) {
		c.bit(&c.isOlder[i][h.state], bitOf(rank > i))
	}
	if rank == 0 {
		c.bit(&c.isLong[h.state], bitOf(long))
	}
}

func (c *coder) length(m *lengthModel, length int) {
	n := length - minLength
	if c.bit(&m.pastLow, bitOf(n >= 8)); n < 8 {
		c.tree(m.low[:], 3, n)
	} else if c.bit(&m.pastMiddle, bitOf(n >= 16)); n < 16 {
		c.tree(m.middle[:], 3, n-8)
	} else {
		c.tree(m.high[:], 8, n-16)
	}
}

// distance writes a slot, which gives the size of the number and its first two bits, and then the rest.
func (c *coder) distance(length, distance int) {
	n, model := distance-1, c.slots[min(length-minLength, 3)][:]
	if n < 4 {
		c.tree(model, 6, n)
		return
	}

	rest := bits.Len(uint(n)) - 2
	slot := 2*rest + n>>rest
	c.tree(model, 6, slot)
	if n < len(c.nearBits) {
		c.reverseTree(c.nearBits[n>>rest<<rest-slot:], rest, n)
		return
	}
	c.plainBits(rest-4, n>>4)
	c.reverseTree(c.lowBits[:], 4, n)
}

// tree writes the low n bits of value, the highest first. Each is predicted by those before it.
func (c *coder) tree(model []probability, n, value int) {
	for node := 1; n > 0; n-- {
		bit := value >> (n - 1) & 1
		c.bit(&model[node], bit)
		node = node<<1 | bit
	}
}

func (c *coder) reverseTree(model []probability, n, value int) {
	c.tree(model, n, int(bits.Reverse8(uint8(value))>>(8-n)))
}

func (c *coder) bit(p *probability, bit int) {
	if c.pricing {
		c.price += priceOf[((int(*p)+certain/2)^-bit)>>4&127]
	} else {
		c.writeBit(p, bit)
	}
}

func (c *coder) writeBit(p *probability, bit int) {
	chance := *p + certain/2
	if bound := c.width / certain * uint32(chance); bit == 0 {
		c.width = bound
		*p += (certain - chance) >> 5
	} else {
		c.low, c.width = c.low+uint64(bound), c.width-bound
		*p -= chance >> 5
	}
	c.widen()
}

// plainBits writes the low n bits of value, without predicting them.
func (c *coder) plainBits(n, value int) {
	if c.pricing {
		c.price += n * bitPrice
		return
	}
	for ; n > 0; n-- {
		c.width /= 2
		c.low += uint64(c.width) * uint64(value>>(n-1)&1)
		c.widen()
	}
}

// widen keeps the range at least 24 bits wide.
func (c *coder) widen() {
	if c.width < 1<<24 {
		c.width <<= 8
		c.shift()
	}
}

// shift moves the top byte of low to the output, after any carry into the bytes before it.
func (c *coder) shift() {
	for i, carry := len(c.out)-1, c.low>>32 != 0; carry; i-- {
		c.out[i]++
		carry = c.out[i] == 0
	}
	c.out, c.low = append(c.out, byte(c.low>>24)), c.low&0xffffff<<8
}

func (c *coder) finish() []byte {
	for range 4 {
		c.shift()
	}
	return c.out
}
