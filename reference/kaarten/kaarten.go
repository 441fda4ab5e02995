// Package kaarten speelt een spel voor één speler: neem alle kaarten van een
// rij weg, en keer daarbij telkens hun buren om.
package kaarten

import (
	"errors"
	"slices"
	"strings"
)

var (
	errOngeldigeKaarten = errors.New("ongeldige kaarten")
	errOngeldigeKaart   = errors.New("ongeldige kaart")

	rangen  = []string{"2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"}
	kleuren = []string{"C", "D", "H", "S"}
)

// Kaarten is een rij kaarten op tafel.
type Kaarten struct {
	rij []plaats
}

// Een plaats blijft bestaan als haar kaart weg is, zodat de volgnummers niet
// verschuiven.
type plaats struct {
	naam       string // in hoofdletters
	open       bool
	verwijderd bool
}

// NewKaarten legt de kaarten van reeks op tafel: een []string, of een []any
// met alleen strings. Namen in hoofdletters liggen open, namen in kleine
// letters gedekt. Elke kaart mag hoogstens één keer voorkomen.
func NewKaarten(reeks any) (*Kaarten, error) {
	switch reeks := reeks.(type) {
	case []string:
		return legNeer(reeks)
	case []any:
		return legNeer(reeks)
	}
	return nil, errOngeldigeKaarten
}

func legNeer[T any](reeks []T) (*Kaarten, error) {
	var k Kaarten
	for _, element := range reeks {
		naam, _ := any(element).(string) // wat geen string is wordt "", en dat is geen kaart
		if !isKaart(naam) || k.bevat(naam) {
			return nil, errOngeldigeKaarten
		}
		hoofdletters := strings.ToUpper(naam)
		k.rij = append(k.rij, plaats{naam: hoofdletters, open: naam == hoofdletters})
	}
	return &k, nil
}

func isKaart(naam string) bool {
	for _, rang := range rangen {
		for _, kleur := range kleuren {
			if kaart := rang + kleur; naam == kaart || naam == strings.ToLower(kaart) {
				return true
			}
		}
	}
	return false
}

func (k *Kaarten) bevat(naam string) bool {
	return slices.ContainsFunc(k.rij, func(p plaats) bool { return strings.EqualFold(p.naam, naam) })
}

// String toont de rij: een open kaart met haar naam, een gedekte als ** en een
// verwijderde als ><.
func (k *Kaarten) String() string {
	var delen []string
	for _, p := range k.rij {
		switch {
		case p.verwijderd:
			delen = append(delen, "><")
		case p.open:
			delen = append(delen, p.naam)
		default:
			delen = append(delen, "**")
		}
	}
	return strings.Join(delen, " ")
}

// Verwijder neemt een open kaart weg, keert haar buren om en geeft k terug.
// De kaart wordt aangeduid met haar volgnummer (vanaf 0) of met haar naam, in
// hoofdletters of in kleine letters.
func (k *Kaarten) Verwijder(kaart any) (*Kaarten, error) {
	naam, _ := kaart.(string)
	for i, p := range k.rij {
		bedoeld := kaart == i || strings.EqualFold(naam, p.naam)
		if bedoeld && p.open && !p.verwijderd {
			k.rij[i].verwijderd = true
			k.keerOm(i - 1)
			k.keerOm(i + 1)
			return k, nil
		}
	}
	return nil, errOngeldigeKaart
}

// keerOm doet niets voorbij de randen van de rij.
func (k *Kaarten) keerOm(i int) {
	if 0 <= i && i < len(k.rij) {
		k.rij[i].open = !k.rij[i].open
	}
}

// Eilanden telt de groepen van kaarten die zonder gat naast elkaar liggen.
func (k *Kaarten) Eilanden() int {
	aantal := 0
	for i, p := range k.rij {
		// Elk eiland heeft precies één kaart zonder linkerbuur.
		if !p.verwijderd && (i == 0 || k.rij[i-1].verwijderd) {
			aantal++
		}
	}
	return aantal
}

// IsGewonnen zegt of alle kaarten verwijderd zijn.
func (k *Kaarten) IsGewonnen() bool {
	return k.Eilanden() == 0
}
