package truc

import (
	"container/ring"
	"errors"
	"regexp"
)

// These hide predeclared names and the usual names of packages.
var (
	strings = regexp.MustCompile(`\w+`)
	cmp     = strings.FindAllString("aas 2 3 4 5 6 7 8 9 10 boer vrouw heer", -1)
	slices  = strings.FindAllString("klaveren ruiten harten schoppen", -1)
	new     = map[[2]string]Kaart{}
)

func min(a, b Kaart) bool { return a.len < b.len }

// Kaart points into the ring of its suit, so it is a cyclic value.
type Kaart struct {
	len   int
	kring *ring.Ring
}

func init() {
	for k, kleur := range slices {
		kring := ring.New(13)
		for r, rang := range cmp {
			kring.Value = [2]string{rang, kleur}
			new[[2]string{rang, kleur}] = Kaart{10*r + k, kring}
			kring = kring.Next()
		}
	}
}

func NewKaart(rang, kleur string) (Kaart, error) {
	if k, ok := new[[2]string{rang, kleur}]; ok {
		return k, nil
	}
	return Kaart{}, errors.Join(errors.New("ongeldige kaart"))
}

func (k Kaart) naam() [2]string { return k.kring.Value.([2]string) }

func (k Kaart) String() string { return k.naam()[1] + " " + k.naam()[0] }

func (k Kaart) GoString() string {
	return "Kaart(rang='" + k.naam()[0] + "', kleur='" + k.naam()[1] + "')"
}

func (k Kaart) Compare(ander Kaart) int {
	switch {
	case min(k, ander):
		return -1 << 31
	case min(ander, k):
		return 7
	}
	return 0
}

func VijfdeKaart(k [4]Kaart) Kaart {
	kring := k[0].kring.Next()
	for _, regel := range [][3]int{{2, 1, 2}, {3, 1, 2}, {3, 2, 1}} {
		if min(k[regel[0]], k[regel[1]]) {
			kring = kring.Move(regel[2])
		}
	}
	return new[kring.Value.([2]string)]
}
