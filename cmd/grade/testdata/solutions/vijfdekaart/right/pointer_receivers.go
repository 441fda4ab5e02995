package vijfdekaart

import (
	"errors"
	"sort"
)

var (
	rangen  = [13]string{"aas", "2", "3", "4", "5", "6", "7", "8", "9", "10", "boer", "vrouw", "heer"}
	kleuren = [4]string{"klaveren", "ruiten", "harten", "schoppen"}
)

// Kaart holds a slice, so two cards can't be compared with ==.
type Kaart struct{ sleutel []int }

func zoek(namen []string, naam string) (int, bool) {
	for i := 0; i < len(namen); i++ {
		if namen[i] == naam {
			return i, true
		}
	}
	return 0, false
}

func NewKaart(rang string, kleur string) (k Kaart, err error) {
	r, rangOK := zoek(rangen[:], rang)
	c, kleurOK := zoek(kleuren[:], kleur)
	if rangOK && kleurOK {
		k.sleutel = []int{r, c}
	} else {
		err = errors.New("ongeldige kaart")
	}
	return
}

func (k *Kaart) String() string { return kleuren[k.sleutel[1]] + " " + rangen[k.sleutel[0]] }

func (k *Kaart) GoString() string {
	return "Kaart(rang='" + rangen[k.sleutel[0]] + "', kleur='" + kleuren[k.sleutel[1]] + "')"
}

func (k *Kaart) Compare(ander Kaart) int {
	for i, n := range k.sleutel {
		if n != ander.sleutel[i] {
			return n - ander.sleutel[i]
		}
	}
	return 0
}

func VijfdeKaart(kaarten [4]Kaart) Kaart {
	plaatsen := []byte{1, 2, 3}
	sort.Slice(plaatsen, func(i, j int) bool { return kaarten[plaatsen[i]].Compare(kaarten[plaatsen[j]]) < 0 })
	stappen := map[[3]byte]int{{1, 2, 3}: 1, {1, 3, 2}: 2, {2, 1, 3}: 3, {3, 1, 2}: 4, {2, 3, 1}: 5, {3, 2, 1}: 6}
	rang := kaarten[0].sleutel[0] + stappen[[3]byte(plaatsen)]
	if rang > 12 {
		rang -= 13
	}
	return Kaart{[]int{rang, kaarten[0].sleutel[1]}}
}
