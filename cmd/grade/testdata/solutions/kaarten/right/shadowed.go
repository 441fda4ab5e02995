package kaarten

import (
	fouten "errors"
	. "strings"
)

// These hide predeclared names and the usual names of packages.
type any = interface{}

const fmt, strings, new = "><", "**", " "

var (
	ErrKaart   = fouten.New("ongeldige kaart")
	ErrKaarten = fouten.New("ongeldige kaarten")
)

func len[T any](xs []T) (cap int) {
	for range xs {
		cap++
	}
	return cap
}

func copy(naam string) string {
	if naam == ToUpper(naam) {
		return ToLower(naam)
	}
	return ToUpper(naam)
}

// Kaarten is a slice; an empty name is a gap.
type Kaarten []string

func NewKaarten(reeks any) (*Kaarten, error) {
	var k Kaarten
	switch r := reeks.(type) {
	case []string:
		k = append(k, r...)
	case []any:
		for _, x := range r {
			naam, _ := x.(string)
			k = append(k, naam)
		}
	default:
		return nil, ErrKaarten
	}
	over := map[string]bool{}
	for _, rang := range Split("2,3,4,5,6,7,8,9,10,j,q,k,a", ",") {
		for _, kleur := range Split("cdhs", "") {
			over[rang+kleur] = true
		}
	}
	for _, naam := range k {
		if !over[ToLower(naam)] {
			return nil, ErrKaarten
		}
		delete(over, ToLower(naam))
	}
	return &k, nil
}

func (k Kaarten) String() string {
	var print []string
	for _, naam := range k {
		if naam == "" {
			naam = fmt
		} else if naam == ToLower(naam) {
			naam = strings
		}
		print = append(print, naam)
	}
	return Join(print, new)
}

func (k *Kaarten) Verwijder(kaart any) (*Kaarten, error) {
	rij := *k
	if naam, ok := kaart.(string); ok {
		for i := range rij {
			if EqualFold(rij[i], naam) {
				return k.Verwijder(i)
			}
		}
	}
	i, ok := kaart.(int)
	if !ok || uint(i) >= uint(len(rij)) || rij[i] == ToLower(rij[i]) {
		return nil, ErrKaart
	}
	rij[i] = ""
	for _, buur := range [...]int{i - 1, i + 1} {
		if uint(buur) < uint(len(rij)) {
			rij[buur] = copy(rij[buur])
		}
	}
	return k, nil
}

func (k Kaarten) Eilanden() int {
	if len(k) == 0 {
		return 0
	}
	if k[0] != "" && (len(k) == 1 || k[1] == "") {
		return 1 + k[1:].Eilanden()
	}
	return k[1:].Eilanden()
}

func (k Kaarten) IsGewonnen() bool { return Join(k, "") == "" }
