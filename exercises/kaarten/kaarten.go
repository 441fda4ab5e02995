// Package kaarten speelt een spel voor één speler: neem alle kaarten van een
// rij weg, en keer daarbij telkens hun buren om. De opgave staat in README.md.
package kaarten

// Kaarten is een rij kaarten op tafel.
type Kaarten struct {
	// Zet hier de velden die je nodig hebt.
}

// NewKaarten legt de kaarten van reeks op tafel: een []string, of een []any
// met alleen strings. Namen in hoofdletters ("10H") liggen open, namen in
// kleine letters ("10h") gedekt. Is reeks iets anders, bestaat een kaart niet
// of komt ze twee keer voor, dan is de fout "ongeldige kaarten".
func NewKaarten(reeks any) (*Kaarten, error) {
	panic("TODO")
}

// String toont de rij, met een spatie tussen de plaatsen: een open kaart met
// haar naam, een gedekte als ** en een verwijderde als ><.
func (k *Kaarten) String() string {
	panic("TODO")
}

// Verwijder neemt een open kaart weg, keert haar buren om en geeft k zelf
// terug. De kaart wordt aangeduid met haar volgnummer (een int, vanaf 0) of met
// haar naam (een string, in hoofdletters of in kleine letters). Duidt kaart
// geen open kaart aan, dan is de fout "ongeldige kaart".
func (k *Kaarten) Verwijder(kaart any) (*Kaarten, error) {
	panic("TODO")
}

// Eilanden telt de groepen van kaarten die zonder gat naast elkaar liggen.
func (k *Kaarten) Eilanden() int {
	panic("TODO")
}

// IsGewonnen zegt of alle kaarten verwijderd zijn.
func (k *Kaarten) IsGewonnen() bool {
	panic("TODO")
}
