// Package vijfdekaart voert de kaarttruc van Fitch Cheney uit: vier kaarten
// verraden samen de vijfde.
package vijfdekaart

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

var (
	errOngeldigeKaart = errors.New("ongeldige kaart")

	// Beide van laag naar hoog.
	rangen  = []string{"aas", "2", "3", "4", "5", "6", "7", "8", "9", "10", "boer", "vrouw", "heer"}
	kleuren = []string{"klaveren", "ruiten", "harten", "schoppen"}
)

// Kaart is een van de 52 kaarten van een kaartspel.
type Kaart struct {
	rang, kleur int // posities in rangen en kleuren
}

// NewKaart maakt de kaart met de gegeven rang en kleur, als die bestaat.
func NewKaart(rang, kleur string) (Kaart, error) {
	k := Kaart{rang: slices.Index(rangen, rang), kleur: slices.Index(kleuren, kleur)}
	if k.rang < 0 || k.kleur < 0 {
		return Kaart{}, errOngeldigeKaart
	}
	return k, nil
}

// String geeft de kaart zoals je ze uitspreekt: schoppen aas.
func (k Kaart) String() string {
	return kleuren[k.kleur] + " " + rangen[k.rang]
}

// GoString geeft de kaart in de vorm Kaart(rang='aas', kleur='schoppen').
func (k Kaart) GoString() string {
	return fmt.Sprintf("Kaart(rang='%s', kleur='%s')", rangen[k.rang], kleuren[k.kleur])
}

// Compare is negatief als k lager is dan ander, nul als het dezelfde kaart is
// en positief als k hoger is. De rang beslist, en bij gelijke rang de kleur.
func (k Kaart) Compare(ander Kaart) int {
	return cmp.Or(cmp.Compare(k.rang, ander.rang), cmp.Compare(k.kleur, ander.kleur))
}

// VijfdeKaart geeft de kaart die de assistente achterhoudt als ze deze vier
// verschillende kaarten in deze volgorde doorgeeft.
func VijfdeKaart(kaarten [4]Kaart) Kaart {
	eerste, rest := kaarten[0], [3]Kaart(kaarten[1:])
	return Kaart{rang: (eerste.rang + stappen(rest)) % len(rangen), kleur: eerste.kleur}
}

// stappen leest een getal van 1 tot en met 6 af uit de volgorde van drie kaarten.
func stappen(drie [3]Kaart) int {
	gesorteerd := drie // een array wordt gekopieerd
	slices.SortFunc(gesorteerd[:], Kaart.Compare)
	laag, midden, hoog := gesorteerd[0], gesorteerd[1], gesorteerd[2]
	afspraak := map[[3]Kaart]int{
		{laag, midden, hoog}: 1,
		{laag, hoog, midden}: 2,
		{midden, laag, hoog}: 3,
		{midden, hoog, laag}: 4,
		{hoog, laag, midden}: 5,
		{hoog, midden, laag}: 6,
	}
	return afspraak[drie]
}
