package main

import (
	"fmt"
	"math/bits"
	"os"
	"strings"
)

type Fout struct{ Wat string }

func (f *Fout) Error() string { return "ongeldige " + f.Wat }

// Kaarten keeps a bit for each place. Only Verwijder has a pointer receiver.
type Kaarten struct {
	namen      []string
	open, ligt uint64
}

var spel = map[string]bool{}

func init() {
	for rang := range strings.FieldsSeq("2 3 4 5 6 7 8 9 10 J Q K A") {
		for _, kleur := range "CDHS" {
			spel[rang+string(kleur)] = true
		}
	}
}

func NewKaarten(reeks any) (*Kaarten, error) {
	los, ok := reeks.([]any)
	if namen, isLijst := reeks.([]string); isLijst {
		ok = true
		for _, naam := range namen {
			los = append(los, naam)
		}
	}
	if !ok {
		return nil, &Fout{"kaarten"}
	}
	k, gezien := new(Kaarten), map[string]bool{}
	for i, x := range los {
		naam, _ := x.(string)
		groot := strings.ToUpper(naam)
		if !spel[groot] || gezien[groot] {
			return nil, &Fout{"kaarten"}
		}
		gezien[groot] = true
		k.namen = append(k.namen, groot)
		k.ligt |= 1 << i
		if naam[len(naam)-1] < 'a' {
			k.open |= 1 << i
		}
	}
	return k, nil
}

func (k Kaarten) String() string {
	var b strings.Builder
	for i, naam := range k.namen {
		if k.ligt>>i&1 == 0 {
			naam = "><"
		} else if k.open>>i&1 == 0 {
			naam = "**"
		}
		fmt.Fprint(&b, " ", naam)
	}
	return strings.TrimPrefix(b.String(), " ")
}

func (k *Kaarten) Verwijder(kaart any) (*Kaarten, error) {
	var bit uint64
	for i, naam := range k.namen {
		if s, ok := kaart.(string); ok && strings.ToUpper(s) == naam || kaart == i {
			bit = 1 << i
		}
	}
	if bit&k.open&k.ligt == 0 {
		return nil, &Fout{"kaart"}
	}
	k.ligt &^= bit
	k.open ^= bit<<1 | bit>>1
	return k, nil
}

func (k Kaarten) Eilanden() int { return bits.OnesCount64(k.ligt &^ (k.ligt << 1)) }

func (k Kaarten) IsGewonnen() bool { return k.ligt == 0 }

func main() {
	k, err := NewKaarten(os.Args[1:])
	fmt.Println(k, err)
	os.Exit(3)
}
