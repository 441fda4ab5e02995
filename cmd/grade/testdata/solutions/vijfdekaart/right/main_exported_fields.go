package main

import (
	"cmp"
	"fmt"
	"log"
)

type Rang string
type Kleur string

type Kaart struct {
	Rang  Rang
	Kleur Kleur
}

type OngeldigeKaart struct{ Kaart Kaart }

func (OngeldigeKaart) Error() string { return "ongeldige kaart" }

var Rangen = map[Rang]int{
	"aas": 1, "2": 2, "3": 3, "4": 4, "5": 5, "6": 6, "7": 7, "8": 8, "9": 9, "10": 10,
	"boer": 11, "vrouw": 12, "heer": 13,
}

var Kleuren = map[Kleur]int{"klaveren": 1, "ruiten": 2, "harten": 3, "schoppen": 4}

func NewKaart(rang, kleur string) (Kaart, error) {
	k := Kaart{Rang(rang), Kleur(kleur)}
	if Rangen[k.Rang]*Kleuren[k.Kleur] == 0 {
		return k, OngeldigeKaart{k}
	}
	return k, nil
}

func (k Kaart) String() string { return fmt.Sprintf("%s %s", k.Kleur, k.Rang) }

func (k Kaart) GoString() string { return fmt.Sprintf("Kaart(rang='%s', kleur='%s')", k.Rang, k.Kleur) }

func (k Kaart) Compare(ander Kaart) int {
	if k.Rang == ander.Rang {
		return cmp.Compare(Kleuren[k.Kleur], Kleuren[ander.Kleur])
	}
	return cmp.Compare(Rangen[k.Rang], Rangen[ander.Rang])
}

func VijfdeKaart(kaarten [4]Kaart) Kaart {
	code := 0
	for i := 1; i < 4; i++ {
		code *= 4 - i
		for _, later := range kaarten[i+1:] {
			if later.Compare(kaarten[i]) == -1 {
				code++
			}
		}
	}
	fmt.Println("debug: code", code)
	for rang, n := range Rangen {
		if n == (Rangen[kaarten[0].Rang]+code)%13+1 {
			return Kaart{rang, kaarten[0].Kleur}
		}
	}
	panic("onbereikbaar")
}

func main() {
	log.Fatal(NewKaart("aas", "troef"))
}
