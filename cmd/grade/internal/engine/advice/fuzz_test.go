package advice

import (
	"testing"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// FuzzAdvise holds any message against any place in any file. No rule may panic, and none
// may show a rewrite while the compiler goes on refusing that line.
func FuzzAdvise(f *testing.F) {
	for _, message := range []string{
		"syntax error: unexpected name x, expected {", "syntax error: unexpected EOF, expected }", "unknown escape",
		"syntax error: non-declaration statement outside function body", "undefined: x", "declared and not used: x",
		"x (variable of type int) is not used", "missing return", "non-boolean condition in if statement",
		"invalid operation: x < 1 < 2 (mismatched types untyped bool and untyped int)",
		"multiple-value f() (value of type (int, error)) in single-value context",
		"assignment mismatch: 1 variable but f returns 2 values", "x.y undefined (type *T has no field or method y)",
		"cannot use x (variable of type string) as int value in assignment",
	} {
		for _, code := range []string{
			"if x in [1, 'a'] and not y:", "x := f().y[-1] // 2", "for x := range y { x.y = (1 }",
		} {
			f.Add("package p\nfunc (t *T) f() (int, error) {\n\t"+code+"\n}\n", message, uint8(3), uint8(7))
		}
	}

	f.Fuzz(func(t *testing.T, source, message string, line, column uint8) {
		e := Error{diag.Pos{File: "0.go", Line: int(line), Col: int(column)}, message}
		refuseAll := func([]course.File) (errs []Error, _ bool) {
			for line := range 300 {
				errs = append(errs, Error{diag.Pos{File: "0.go", Line: line + 1, Col: int(column)}, "refused"})
			}
			return errs, true
		}
		got := (&Adviser{Compile: refuseAll, Allowed: anyImport}).Advise(filesOf(source), []Error{e}, e)
		if got.Rewrite != nil {
			t.Errorf("shown although it is refused: %+v", got.Rewrite)
		}
	})
}
