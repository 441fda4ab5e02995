// Package winkel has one of each kind of signature, with a body that is right.
package winkel

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"math/big"
	"os"
	"slices"
	"strings"
	"time"
)

const MaxAantal = 3

var teller int

func Tik()       { teller++ }
func Stand() int { return teller }

func IsKlinker(c rune) bool        { return strings.ContainsRune("aeiou", c) }
func Eerste(s string) rune         { return []rune(s)[0] }
func Woorden(s string) []string    { return strings.Fields(s) }
func Deel(a, b int) (int, int)     { return a / b, a % b }
func Omtrek(r float64) float64     { return 2 * math.Pi * r }
func Zelf(v any) any               { return v }
func Voeg(rij *[]string, s string) { *rij = append(*rij, s) }
func Met(rij []int, n int) []int   { return append(rij, n) }
func Groot(n int64) *big.Int       { return new(big.Int).MulRange(1, n) }
func Morgen(d time.Time) time.Time { return d.AddDate(0, 0, 1) }
func Bytes(s string) []byte        { return []byte(s) }

func Grootste[S ~[]E, E cmp.Ordered](rij S) E { return slices.Max(rij) }
func PasToe(f func(int) int, n int) int       { return f(n) }

func Groet(naam string, woord ...string) string { return append(woord, "dag")[0] + " " + naam }

func Zoek(rij []string, s string) (int, bool) {
	i := slices.Index(rij, s)
	return i, i >= 0
}

func Tel(woorden []string) map[string]int {
	aantal := map[string]int{}
	for _, w := range woorden {
		aantal[w]++
	}
	return aantal
}

func Letters(s string) map[rune]struct{} {
	letters := map[rune]struct{}{}
	for _, c := range s {
		letters[c] = struct{}{}
	}
	return letters
}

func Delers(n int) (delers []int) {
	for d := n; d > 0; d-- {
		if n%d == 0 {
			delers = append(delers, d)
		}
	}
	return delers
}

func Aftellen(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := n; i > 0 && yield(i); i-- {
		}
	}
}

func Kanaal(n int) <-chan int {
	c := make(chan int, 1)
	c <- n
	close(c)
	return c
}

func Kader(s string) { fmt.Printf("  %s\n\n%s\n", s, s) }

func Luid(n int) int {
	fmt.Println("reken")
	return 2 * n
}

// Wortel panics if x is negative.
func Wortel(x float64) float64 {
	if x < 0 {
		panic("negatief")
	}
	return math.Sqrt(x)
}

func Regels(naam string) (int, error) {
	data, err := os.ReadFile(naam)
	return strings.Count(string(data), "\n"), err
}

func Schreeuw(van, naar string) (int, error) {
	data, err := os.ReadFile(van)
	if err != nil {
		return 0, err
	}
	return len(data), os.WriteFile(naar, []byte(strings.ToUpper(string(data))), 0o666)
}

type Punt struct{ X, Y int }

func Spiegel(p Punt) Punt { return Punt{p.Y, p.X} }

type Kleur int

const (
	KleurRood Kleur = iota
	KleurGroen
)

func (k Kleur) String() string { return []string{"rood", "groen"}[k] }
func Volgende(k Kleur) Kleur   { return 1 - k }

type Geld struct{ cent int }

func NewGeld(cent int) Geld        { return Geld{cent} }
func (g Geld) GoString() string    { return fmt.Sprintf("Geld(%d)", g.cent) }
func (g Geld) String() string      { return fmt.Sprintf("%d cent", g.cent) }
func (g Geld) Less(h Geld) bool    { return g.cent < h.cent }
func (g Geld) Equal(h Geld) bool   { return g == h }
func (g Geld) Plus(h Geld) Geld    { return Geld{g.cent + h.cent} }
func (g Geld) Times(keer int) Geld { return Geld{g.cent * keer} }
func (g Geld) Neg() Geld           { return Geld{-g.cent} }
func (g Geld) Cent() int           { return g.cent }

type Mand struct {
	Eigenaar string
	inhoud   []string
}

func NewMand(eigenaar string) *Mand      { return &Mand{Eigenaar: eigenaar} }
func (m *Mand) Len() int                 { return len(m.inhoud) }
func (m *Mand) At(i int) string          { return m.inhoud[i] }
func (m *Mand) Set(i int, ding string)   { m.inhoud[i] = ding }
func (m *Mand) Contains(s string) bool   { return slices.Contains(m.inhoud, s) }
func (m *Mand) All() iter.Seq[string]    { return slices.Values(m.inhoud) }
func (m *Mand) Zelf() *Mand              { return m }
func (m *Mand) Buur() *Mand              { return nil }
func (m *Mand) Hussel(seed float64) bool { return seed > 0 }

func (m *Mand) LegIn(ding string) error {
	if len(m.inhoud) == MaxAantal {
		return errors.New("de mand is vol")
	}
	m.inhoud = append(m.inhoud, ding)
	return nil
}

type Korf struct{ *Mand }

func NewKorf() Korf { return Korf{NewMand("")} }
