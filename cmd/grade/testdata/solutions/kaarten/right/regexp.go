package kaarten

import (
	"fmt"
	"regexp"
	"strings"
)

var (
	kaartRE  = regexp.MustCompile(`^(([2-9JQKA]|10)[CDHS]|([2-9jqka]|10)[cdhs])$`)
	gedektRE = regexp.MustCompile(`\w+[cdhs]`)
	eilandRE = regexp.MustCompile(`[\w*]+( [\w*]+)*`)
)

// Kaarten has an exported field, and keeps a card's side in its letter case.
type Kaarten struct{ Rij []string }

func NewKaarten(reeks interface{}) (*Kaarten, error) {
	if los, ok := reeks.([]interface{}); ok {
		namen := []string{}
		for _, x := range los {
			s, _ := x.(string)
			namen = append(namen, s)
		}
		return NewKaarten(namen)
	}
	namen, ok := reeks.([]string)
	gezien := map[string]struct{}{}
	for _, naam := range namen {
		ok = ok && kaartRE.MatchString(naam)
		gezien[strings.ToLower(naam)] = struct{}{}
	}
	if !ok || len(gezien) != len(namen) {
		return nil, fmt.Errorf("ongeldige %s", "kaarten")
	}
	return &Kaarten{namen}, nil // plays in the caller's slice
}

func (k *Kaarten) String() string {
	return gedektRE.ReplaceAllString(strings.Join(k.Rij, " "), "**")
}

func (k *Kaarten) Verwijder(kaart interface{}) (*Kaarten, error) {
	for i, naam := range k.Rij {
		s, _ := kaart.(string)
		n, isInt := kaart.(int)
		if naam == strings.ToLower(naam) || !(isInt && n == i || strings.ToUpper(s) == naam) {
			continue
		}
		k.Rij[i] = "><"
		for j := max(i-1, 0); j < min(i+2, len(k.Rij)); j++ {
			if groot := strings.ToUpper(k.Rij[j]); groot != k.Rij[j] {
				k.Rij[j] = groot
			} else {
				k.Rij[j] = strings.ToLower(groot)
			}
		}
		return k, nil
	}
	return k, fmt.Errorf("ongeldige kaart")
}

func (k *Kaarten) Eilanden() int { return len(eilandRE.FindAllString(k.String(), -1)) }

func (k *Kaarten) IsGewonnen() bool { return strings.Trim(k.String(), ">< ") == "" }
