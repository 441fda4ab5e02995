package repair

import (
	"fmt"
	"go/types"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
)

// A soughtMethod is one that the standard library looks for in a value that it was given
// for another reason, as fmt does with String.
type soughtMethod struct {
	signature string
	imports   string // the path of the package that signature calls soughtImport, if any
}

// soughtImport is a name that no declaration of the student's clashes with.
const soughtImport = plan.Prefix + "pkg"

// soughtByLibrary holds the sought methods by their names.
var soughtByLibrary = map[string]soughtMethod{
	"Error":    {signature: "() string"},
	"String":   {signature: "() string"},
	"GoString": {signature: "() string"},
	"Format":   {"(" + soughtImport + ".State, rune)", "fmt"},
	"Scan":     {"(" + soughtImport + ".ScanState, rune) error", "fmt"},
	"LogValue": {"() " + soughtImport + ".Value", "log/slog"},

	"Unwrap":     {signature: "() error"},
	"Is":         {signature: "(error) bool"},
	"As":         {signature: "(interface{}) bool"},
	"Timeout":    {signature: "() bool"},
	"IsZero":     {signature: "() bool"},
	"IsBoolFlag": {signature: "() bool"},

	"MarshalJSON":     {signature: "() ([]byte, error)"},
	"MarshalText":     {signature: "() ([]byte, error)"},
	"MarshalBinary":   {signature: "() ([]byte, error)"},
	"GobEncode":       {signature: "() ([]byte, error)"},
	"AppendText":      {signature: "([]byte) ([]byte, error)"},
	"UnmarshalJSON":   {signature: "([]byte) error"},
	"UnmarshalText":   {signature: "([]byte) error"},
	"UnmarshalBinary": {signature: "([]byte) error"},
	"GobDecode":       {signature: "([]byte) error"},
	"MarshalXML":      {"(*" + soughtImport + ".Encoder, " + soughtImport + ".StartElement) error", "encoding/xml"},
	"UnmarshalXML":    {"(*" + soughtImport + ".Decoder, " + soughtImport + ".StartElement) error", "encoding/xml"},

	"WriteTo":     {"(" + soughtImport + ".Writer) (int64, error)", "io"},
	"ReadFrom":    {"(" + soughtImport + ".Reader) (int64, error)", "io"},
	"WriteString": {signature: "(string) (int, error)"},
	"WriteByte":   {signature: "(byte) error"},
	"ReadByte":    {signature: "() (byte, error)"},
	"ReadRune":    {signature: "() (rune, int, error)"},
	"Close":       {signature: "() error"},
	"Flush":       {signature: "() error"},
}

// standInIfSought gives a refused function a stand-in, if it is a sought method. A step
// or a Go test that prints or encodes a value would otherwise pass without the method.
func (s *Source) standInIfSought(function string) {
	typ, name, _ := strings.Cut(function, ".")
	method, sought := soughtByLibrary[name]
	_, hasType := s.Checked.Pkg.Scope().Lookup(typ).(*types.TypeName)
	if !sought || !hasType || s.supplied[function] {
		return
	}

	for p := range partsOf(s.written...) {
		f := p.function()
		if f == nil || gosrc.FuncName(f) != function {
			continue
		}
		code := fmt.Sprintf("\nfunc (%s) %s%s {%s}\n",
			p.file.Source(f.Recv.List[0].Type), name, method.signature, stubBody(function))
		if method.imports != "" {
			code = fmt.Sprintf("\nimport %s %q%s", soughtImport, method.imports, code)
		}
		s.supplied[function] = true
		s.addFile("", code)
		return
	}
}
