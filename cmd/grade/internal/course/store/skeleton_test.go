package store

import (
	"io/fs"
	"testing"
	"testing/fstest"

	"example.com/grade"
)

const shopReference = `package shop

import (
	"errors"
	"math/rand/v2"
	"time"
)

// Limit is a secret comment.
const Limit = 2 * base
const base = 5

var ErrEmpty = errors.New("empty")
var prices = []int{1, 2}

type Cart struct {
	Opened time.Time
	prices []int
}

func (c *Cart) Add(prices int) error { return c.check() }
func (c *Cart) check() error         { return nil }
func New() *Cart                     { return &Cart{prices: prices} }
func OwnHelper() int                 { return rand.IntN(3) }
`

const shopAPI = `package shop
import errors "errors"
import time "time"
const Limit = 2 * base
const base = 5
var ErrEmpty = errors.New("empty")
type Cart struct{ Opened time.Time }
func (c *Cart) Add(prices int) error {
	panic("TODO")
}
func New() *Cart {
	panic("TODO")
}
`

func TestInPlaceIgnoresTheSolution(t *testing.T) {
	digests := map[string]bool{}
	for _, work := range []string{"package shop\nfunc New() *Cart { panic(\"TODO\") }", "package shop\nfunc new_cart( {", "", "\x00\x01"} {
		c := &Course{FS: fstest.MapFS{
			"cases/shop.yaml":         {Data: []byte("cases: [run: New().Add(1)]")},
			"reference/shop/shop.go":  {Data: []byte(shopReference)},
			"exercises/shop/shop.go":  {Data: []byte(work)},
			"exercises/shop/shop.go~": {Data: []byte(work)},
		}}
		ex, err := c.readInPlace("shop")
		if err != nil {
			t.Fatalf("with %q: %v", work, err)
		}
		if got := string(ex.Skeleton[0].Data); got != shopAPI {
			t.Errorf("with %q, the skeleton is:\n%s", work, got)
		}
		digests[ex.Digest] = true
	}
	if len(digests) != 1 {
		t.Errorf("%d digests, want one", len(digests))
	}
}

func TestInPlaceTrustsOnlyAnUntouchedBuiltIn(t *testing.T) {
	names, _ := Names(grade.Course)
	for _, name := range names {
		if !hasUntouchedCopy(grade.Course, grade.Course, name) {
			t.Errorf("the built-in skeleton of %s counts as worked in, or its signatures are not the reference's", name)
		}
	}
	for work, want := range map[string]bool{
		`func F(n int) int { panic("TODO") }`:    true,
		`func F(n int) int { return n }`:         false,
		`func F(n int) string { panic("TODO") }`: false,
		`func f(n int) int { panic("TODO") }`:    false,
		`func F(n int) int {`:                    false,
	} {
		var fsys fs.FS = fstest.MapFS{
			"cases/a.yaml":     {Data: []byte("cases: [run: F(1)]")},
			"reference/a/a.go": {Data: []byte("package a\nfunc F(n int) int { return n }")},
			"exercises/a/a.go": {Data: []byte("package a\n" + work)},
		}
		if hasUntouchedCopy(fsys, fsys, "a") != want {
			t.Errorf("%s: trusted is %v", work, !want)
		}
	}
}

func TestLendReference(t *testing.T) {
	cases, err := fs.ReadFile(grade.Course, "cases/scrabble.yaml")
	if err != nil {
		t.Fatal(err)
	}
	for extra, lent := range map[string]bool{"": true, "  - run: LetterScore(1)\n": false} {
		ex, err := Exercise(fstest.MapFS{
			"cases/scrabble.yaml":     {Data: []byte(string(cases) + extra)},
			"exercises/scrabble/s.go": {Data: []byte("package scrabble")},
		}, "scrabble")
		if err != nil {
			t.Fatal(err)
		}
		before := ex.Digest
		if got := LendReference(ex); (got.Reference != nil) != lent || (got.Digest != before) != lent {
			t.Errorf("with %q added: %d files were lent, digest %s became %s", extra, len(got.Reference), before, got.Digest)
		}
		if ex.Reference != nil || ex.Digest != before {
			t.Errorf("with %q added: the caller's exercise was changed", extra)
		}
	}
}
