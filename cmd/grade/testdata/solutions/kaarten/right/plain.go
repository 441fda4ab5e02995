package kaarten

import (
	"errors"
	"slices"
	"strings"
)

var rangen = []string{"2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"}
var kleuren = []string{"C", "D", "H", "S"}

type Kaarten struct {
	namen []string
	open  []bool
	weg   []bool
}

func geldig(naam string) bool {
	if len(naam) < 2 {
		return false
	}
	rang, kleur := naam[:len(naam)-1], naam[len(naam)-1:]
	return slices.Contains(rangen, rang) && slices.Contains(kleuren, kleur)
}

func NewKaarten(reeks any) (*Kaarten, error) {
	var namen []string
	switch r := reeks.(type) {
	case []string:
		namen = r
	case []any:
		for _, element := range r {
			naam, ok := element.(string)
			if !ok {
				return nil, errors.New("ongeldige kaarten")
			}
			namen = append(namen, naam)
		}
	default:
		return nil, errors.New("ongeldige kaarten")
	}
	k := &Kaarten{}
	for _, naam := range namen {
		groot := strings.ToUpper(naam)
		if !geldig(groot) || slices.Contains(k.namen, groot) {
			return nil, errors.New("ongeldige kaarten")
		}
		k.namen = append(k.namen, groot)
		k.open = append(k.open, naam == groot)
		k.weg = append(k.weg, false)
	}
	return k, nil
}

func (k *Kaarten) String() string {
	delen := make([]string, len(k.namen))
	for i, naam := range k.namen {
		if k.weg[i] {
			delen[i] = "><"
		} else if k.open[i] {
			delen[i] = naam
		} else {
			delen[i] = "**"
		}
	}
	return strings.Join(delen, " ")
}

func (k *Kaarten) Verwijder(kaart any) (*Kaarten, error) {
	i := -1
	switch v := kaart.(type) {
	case int:
		i = v
	case string:
		i = slices.Index(k.namen, strings.ToUpper(v))
	}
	if i < 0 || i >= len(k.namen) || k.weg[i] || !k.open[i] {
		return nil, errors.New("ongeldige kaart")
	}
	k.weg[i] = true
	if i > 0 {
		k.open[i-1] = !k.open[i-1]
	}
	if i < len(k.namen)-1 {
		k.open[i+1] = !k.open[i+1]
	}
	return k, nil
}

func (k *Kaarten) Eilanden() int {
	aantal := 0
	opEiland := false
	for i := range k.namen {
		if !k.weg[i] && !opEiland {
			aantal++
		}
		opEiland = !k.weg[i]
	}
	return aantal
}

func (k *Kaarten) IsGewonnen() bool {
	return !slices.Contains(k.weg, false)
}
