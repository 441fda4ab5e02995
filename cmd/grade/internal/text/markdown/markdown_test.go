package markdown

import (
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/text/term"
)

func TestRender(t *testing.T) {
	for _, c := range []struct{ name, source, want string }{
		{"headings", "# Één\n## Two\n### Three", "Één\n═══\n\nTwo\n───\n\nThree\n"},
		{"wrapping", "one two three four\nfive six seven eight", "one two three four five\nsix seven eight\n"},
		{"code keeps its spaces", "the texts that are `a  b c` wraps", "the texts that are\n`a  b c` wraps\n"},
		{"hard break", "a\\\nb", "a\nb\n"},
		{"escapes and entities", `\*a\* &lt; &#65; 1 < 2`, "*a* < A 1 < 2\n"},
		{"lists", "9. a\n10. b\n    - one two three four five six", "9. a\n10. b\n    • one two three four\n      five six\n"},
		{"quote", "> a\n>\n> b", "│ a\n│\n│ b\n"},
		{"code block", "```go\nif a {\n\tb(\"&lt;\")\n}\n```", "    if a {\n        b(\"&lt;\")\n    }\n"},
		{"table", "| a | n |\n|---|--:|\n| `x\\|y` | 100 |\n| 猫 |", "  a        n\n  ─────  ───\n  `x|y`  100\n  猫\n"},
		{"link and image", "[a](b) ![c](d.png)", "a (b) [c] (d.png)\n"},
		{"html", "<p>x<sup>2</sup><br><img src=\"a.png\"></p>\n\n<!-- a > b -->", "x^2\n(a.png)\n"},
		{"controls", "\x1b[2J &#27; `\x07`\n\n    \x1b]0;", "\\x1b[2J \\x1b `\\a`\n\n    \\x1b]0;\n"},
		{"empty", "", ""},
	} {
		if got := Render(c.source, term.Palette{}, 26); got != c.want {
			t.Errorf("%s: got\n%s\nwant\n%s", c.name, got, c.want)
		}
	}
}

func TestColor(t *testing.T) {
	want := "\x1b[1ma b\x1b[0m \x1b[36mc\x1b[0m.\n"
	if got := Render("**a b** `c`.", term.Palette{Color: true}, 0); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzRender(f *testing.F) {
	f.Add("# a\n\n- b `c`\n  > d\n\n| a |\n|-|\n| <b>e</b> |\n", 10)
	f.Fuzz(func(t *testing.T, source string, width int) {
		if got := Render(source, term.Palette{}, width); strings.ContainsAny(got, "\x1b\r\a") {
			t.Errorf("a control got through: %q", got)
		}
	})
}
