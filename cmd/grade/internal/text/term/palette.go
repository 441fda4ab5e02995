package term

import "io"

// Palette applies styles to text. Its zero value leaves text as it is.
type Palette struct {
	Color bool // whether to write escape sequences at all
}

// PaletteFor returns the palette for w. It has colour if w is an [Interactive] terminal and
// NO_COLOR is unset or empty. A nil getenv is an empty environment.
func PaletteFor(w io.Writer, getenv func(string) string) Palette {
	return Palette{Color: (getenv == nil || getenv("NO_COLOR") == "") && Interactive(w, getenv)}
}

// Style is a look for text: the parameters of an SGR escape sequence.
type Style string

// The styles use only the basic colours, which follow the user's theme.
const (
	Plain   Style = ""
	Bold    Style = "1"
	Dim     Style = "2"
	Italic  Style = "3"
	Bad     Style = "31"
	Good    Style = "32"
	Warning Style = "33"
	Accent  Style = "36"
)

// Bold returns s in bold.
func (s Style) Bold() Style {
	if s == Plain {
		return Bold
	}
	return Bold + ";" + s
}

// Paint returns text in the given style, or unchanged if p has no colour. It does not escape
// text.
func (p Palette) Paint(style Style, text string) string {
	if !p.Color || style == Plain || text == "" {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[0m"
}
