package oplossing

import (
	"reflect"
	"strconv"
	"strings"
)

type fout string

func (f fout) Error() string { return string(f) }

// The nodes point at each other, so a Kaarten is a cyclic value.
type knoop struct {
	naam          string
	open          bool
	links, rechts *knoop
}

type Kaarten struct {
	plaatsen []*knoop
	index    map[any]int
	eilanden int
}

func bestaat(naam string) bool {
	for _, kleur := range []string{"C", "D", "H", "S"} {
		if rang, ok := strings.CutSuffix(naam, kleur); ok {
			n, _ := strconv.Atoi(rang)
			return 2 <= n && n <= 10 && strconv.Itoa(n) == rang || len(rang) == 1 && strings.Contains("JQKA", rang)
		}
	}
	return false
}

func NewKaarten(reeks any) (*Kaarten, error) {
	v := reflect.ValueOf(reeks)
	if v.Kind() != reflect.Slice && v.Kind() != reflect.Array {
		return nil, fout("ongeldige kaarten")
	}
	k := &Kaarten{index: map[any]int{}, eilanden: min(v.Len(), 1)}
	var vorige *knoop
	for i := range v.Len() {
		naam, _ := v.Index(i).Interface().(string)
		n := &knoop{naam: strings.ToUpper(naam), links: vorige}
		n.open = n.naam == naam
		if _, dubbel := k.index[n.naam]; dubbel || !bestaat(n.naam) {
			return nil, fout("ongeldige kaarten")
		}
		if vorige != nil {
			vorige.rechts = n
		}
		k.index[i], k.index[n.naam], k.index[strings.ToLower(naam)] = i, i, i
		k.plaatsen, vorige = append(k.plaatsen, n), n
	}
	return k, nil
}

func (k *Kaarten) String() (s string) {
	for i, n := range k.plaatsen {
		if i > 0 {
			s += " "
		}
		switch {
		case n == nil:
			s += "><"
		case n.open:
			s += n.naam
		default:
			s += "**"
		}
	}
	return
}

func (k *Kaarten) GoString() string { return "Kaarten(" + k.String() + ")" }

func (k *Kaarten) Verwijder(kaart any) (*Kaarten, error) {
	i, ok := k.index[kaart]
	if !ok || k.plaatsen[i] == nil || !k.plaatsen[i].open {
		return nil, fout("ongeldige kaart")
	}
	n := k.plaatsen[i]
	k.plaatsen[i] = nil
	k.eilanden--
	if l := n.links; l != nil {
		l.open, l.rechts = !l.open, nil
		k.eilanden++
	}
	if r := n.rechts; r != nil {
		r.open, r.links = !r.open, nil
		k.eilanden++
	}
	return k, nil
}

func (k *Kaarten) Eilanden() int { return k.eilanden }

func (k *Kaarten) IsGewonnen() bool { return k.eilanden == 0 }
