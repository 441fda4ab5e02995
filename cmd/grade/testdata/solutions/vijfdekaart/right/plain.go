package vijfdekaart

import (
	"errors"
	"slices"
)

var rangen = []string{"aas", "2", "3", "4", "5", "6", "7", "8", "9", "10", "boer", "vrouw", "heer"}
var kleuren = []string{"klaveren", "ruiten", "harten", "schoppen"}

type Kaart struct {
	rang, kleur string
}

func NewKaart(rang, kleur string) (Kaart, error) {
	if !slices.Contains(rangen, rang) || !slices.Contains(kleuren, kleur) {
		return Kaart{}, errors.New("ongeldige kaart")
	}
	return Kaart{rang, kleur}, nil
}

func (k Kaart) String() string {
	return k.kleur + " " + k.rang
}

func (k Kaart) GoString() string {
	return "Kaart(rang='" + k.rang + "', kleur='" + k.kleur + "')"
}

func (k Kaart) waarde() int {
	return 4*slices.Index(rangen, k.rang) + slices.Index(kleuren, k.kleur)
}

func (k Kaart) Compare(ander Kaart) int {
	return k.waarde() - ander.waarde()
}

func VijfdeKaart(kaarten [4]Kaart) Kaart {
	a, b, c := kaarten[1].waarde(), kaarten[2].waarde(), kaarten[3].waarde()
	var stappen int
	switch {
	case a < b && b < c:
		stappen = 1
	case a < c && c < b:
		stappen = 2
	case b < a && a < c:
		stappen = 3
	case c < a && a < b:
		stappen = 4
	case b < c && c < a:
		stappen = 5
	default:
		stappen = 6
	}
	rang := (slices.Index(rangen, kaarten[0].rang) + stappen) % 13
	return Kaart{rangen[rang], kaarten[0].kleur}
}
