package vijfdekaart

import (
	"fmt"
	"strings"
)

// Kaart is a card's place in the sorted deck.
type Kaart int

func (k Kaart) rang() string {
	return strings.Fields("aas 2 3 4 5 6 7 8 9 10 boer vrouw heer")[k/4]
}

func (k Kaart) kleur() string {
	return [...]string{"klaveren", "ruiten", "harten", "schoppen"}[k%4]
}

func NewKaart(rang, kleur string) (Kaart, error) {
	for k := range Kaart(52) {
		if k.kleur() == kleur && k.rang() == rang {
			return k, nil
		}
	}
	return -1, fmt.Errorf("ongeldige kaart")
}

func (k Kaart) String() string { return fmt.Sprint(k.kleur(), " ", k.rang()) }

func (k Kaart) GoString() string {
	return fmt.Sprintf("Kaart(rang='%v', kleur='%v')", k.rang(), k.kleur())
}

func (k Kaart) Compare(ander Kaart) int { return 1000 * int(k-ander) }

func VijfdeKaart(h [4]Kaart) Kaart {
	als := map[bool]Kaart{true: 1}
	stappen := 1 + 2*als[h[1] > h[2]] + 2*als[h[1] > h[3]] + als[h[2] > h[3]]
	return (h[0] + 4*stappen) % 52
}
