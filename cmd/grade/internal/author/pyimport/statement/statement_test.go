package statement

import (
	"io/fs"
	"slices"
	"strings"
	"testing"
)

var descriptions = []struct{ text, want string }{
	{"![a](media/a.png){:data-caption=\"`x` }\" .light-only}\n![a](media/b.png){: .dark-only}",
		"![a](media/a.png)\n"},
	{"{: .callout.callout-info}\n> Gebruik `{:.2f}` of {:.2f}.",
		"> Gebruik `{:.2f}` of {:.2f}.\n"},
	{"> ```console?lang=python&prompt=>>>\n> >>> f()\n> ```",
		"> ```console\n> >>> f()\n> ```\n"},
	{"```\n{: .blijft}\n<script>\n```",
		"```\n{: .blijft}\n<script>\n```\n"},
	{"<script>\n```\n</script>\nTekst",
		"Tekst\n"},
	{"Zo:\n\n    >>> f()\n    1\nKlaar",
		"Zo:\n\n```\n>>> f()\n1\n```\nKlaar\n"},
	{"<pre>&gt;&gt;&gt; <b>f()</b></pre>",
		"```\n>>> f()\n```\n"},
}

func TestFromMarkdown(t *testing.T) {
	for _, d := range descriptions {
		if got := FromMarkdown(d.text).String(); got != d.want {
			t.Errorf("%q became %q, want %q", d.text, got, d.want)
		}
	}
}

func TestFromHTMLKeepsFormulas(t *testing.T) {
	s, err := FromHTML("<h3>Opgave</h3><p>$$a_1 * b_2$$ en <code>f</code></p><script>x()</script>")
	if want := "### Opgave\n\n$$a_1 * b_2$$ en `f`\n"; err != nil || s.String() != want || !s.HadScript {
		t.Errorf("got %q, %v, want %q", s, err, want)
	}
}

func TestLinksStayInTheFolder(t *testing.T) {
	s := FromMarkdown("![a](./media/a%20b.png \"t\") <img src='media/c.gif'> [d](../solution/s.txt) [e](/etc/e.txt)\n" +
		"[f](https://example.com/f.png) [`g`](media/../../g.txt) `x[0](h.txt)`\n\n[i]: media/i.txt")
	if got, want := s.Links(), []string{"media/a b.png", "media/c.gif", "media/i.txt"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

// FuzzStatement holds that any description can be read, and links to nothing outside its folder.
func FuzzStatement(f *testing.F) {
	for _, d := range descriptions {
		f.Add(d.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		statements := []*Statement{FromMarkdown(text)}
		if s, err := FromHTML(text); err == nil {
			statements = append(statements, s)
		}
		for _, s := range statements {
			s.Spans()
			for _, name := range s.Links() {
				if !fs.ValidPath(strings.ToValidUTF8(name, "x")) {
					t.Errorf("it links to %q:\n%s", name, s)
				}
			}
		}
	})
}
