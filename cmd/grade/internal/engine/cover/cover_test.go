package cover

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"regexp"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/course"
)

func TestInstrument(t *testing.T) {
	const want = `package p
func f(n int, c chan int) int {
	hit(7);if n < 0 { hit(11);return 0 } else {hit(10);if n == 0 { hit(12);goto again } else { hit(13);n++ }}
again:
	hit(8);n--
	hit(9);outer: for {
		hit(14);switch { case n > 1: hit(16);fallthrough; default: hit(17);continue outer }
		hit(15);select { case <-c: hit(18);return func() int { hit(19);return n }() }
	}
}
func _() { println() }
func given() { println() }
`
	source := strings.NewReplacer("else {if", "else if", "n++ }}", "n++ }").Replace(
		regexp.MustCompile(`hit\(\d+\);`).ReplaceAllString(want, ""))
	file := course.File{Name: "p.go", Data: []byte(source)}
	text, statements := Instrument(file, "hit", 7, map[string]bool{"given": true})
	if string(text) != want {
		t.Fatalf("got:\n%s\nwant:\n%s", text, want)
	}
	if len(statements) != 13 || statements[1].String() != "p.go:5:2" {
		t.Errorf("the statements are at %v", statements)
	}

	fset := token.NewFileSet()
	tree, err := parser.ParseFile(fset, "", want+"func hit(int) {}", 0)
	if err == nil {
		_, err = new(types.Config).Check("p", fset, []*ast.File{tree}, nil)
	}
	if err != nil {
		t.Error(err)
	}
}
