// Package vijfdekaart voert de kaarttruc van Fitch Cheney uit: vier kaarten
// verraden samen de vijfde. De opgave staat in README.md.
package vijfdekaart

// Kaart is een van de 52 kaarten van een kaartspel.
type Kaart struct {
	// Zet hier de velden die je nodig hebt.
}

// NewKaart maakt de kaart met de gegeven rang en kleur. Bestaat de rang of de
// kleur niet, dan is de fout "ongeldige kaart".
func NewKaart(rang, kleur string) (Kaart, error) {
	panic("TODO")
}

// String geeft de kaart zoals je ze uitspreekt: schoppen aas.
func (k Kaart) String() string {
	panic("TODO")
}

// GoString geeft de kaart in de vorm Kaart(rang='aas', kleur='schoppen').
func (k Kaart) GoString() string {
	panic("TODO")
}

// Compare is negatief als k lager is dan ander, nul als het dezelfde kaart is
// en positief als k hoger is. De rang beslist, en bij gelijke rang de kleur.
func (k Kaart) Compare(ander Kaart) int {
	panic("TODO")
}

// VijfdeKaart geeft de kaart die de assistente achterhoudt als ze deze vier
// verschillende kaarten in deze volgorde doorgeeft.
func VijfdeKaart(kaarten [4]Kaart) Kaart {
	panic("TODO")
}
