package session

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func outline(e Example) string {
	text := fmt.Sprintf("%s: %s", e.Place, e.Source)
	if e.Shown != "" {
		text += " => " + e.Shown
	}
	for _, f := range e.Files {
		if text += " file " + f.Name; f.Content != nil {
			text += fmt.Sprintf("=%q,%v", *f.Content, f.Written)
		}
	}
	if e.Support {
		text += " (support)"
	}
	if e.Judging != (Judging{}) || e.Language != "" {
		text += fmt.Sprintf(" {%s %v}%s", e.Checker, e.Tolerance, e.Language)
	}
	return text
}

var sources = []struct {
	name, text string
	want       []string
}{
	{
		"pasted.txt", "\ufeffVoorbeeld\r\n     >>> f(1,\r\n...   2)\r\n a\r\n<BLANKLINE>\r\nb\r\n\r\nKlaar, zo'n zin (\r\nassert is een woord\r\nassert g([1,\r\n  2])\r\n",
		[]string{"line 2: f(1,\n  2) =>  a\n\nb", "line 10: assert g([1,\n  2])"},
	},
	{
		"docstring.txt", "def f():\n    \"\"\"\n    >>> f()\n    1\n    \"\"\"\n    return 1\n",
		[]string{"line 3: f() => 1"},
	},
	{
		"fenced.md", "Tekst\n```pycon\n>>> f()\na\n\nb\n\n# verder\n>>> g()\n```\nProza\n\n<pre>&gt;&gt;&gt; h()\n1</pre>\n~~~python\nx = 1\nassert x\n~~~\n",
		[]string{"line 3: f() => a\n\nb", "line 9: g()", "line 13: h() => 1", "line 16: x = 1 (support)", "line 17: assert x"},
	},
	{
		"page.html", "<p>Tekst</p><script>\n>>> no()</script>\n<pre><code>&gt;&gt;&gt; <b\nclass=x>f</b>(&#39;a&#39;) &lt; 2\nTrue</code></pre>Na\n<p>&gt;&gt;&gt;&nbsp;g()<br>\n1<br/><BLANKLINE><br>2</p><p>Na</p>",
		[]string{"line 3: f('a') < 2 => True", "line 6: g() => 1\n\n2"},
	},
	{
		"script.py", "def f(x):\n    '''\n    >>> f('\\\\n')\n    1\n    '''\n    assert x, 'own'\n\ndef test_f():\n    y = 2\n    assert f(y)\nfor i in z:\n    assert f(i)\n",
		[]string{`line 3: f('\n') => 1`, "line 9: y = 2 (support)", "line 10: assert f(y)", "line 11: for i in z:\n    assert f(i)"},
	},
	{
		"cells.ipynb", `{"cells": [{"cell_type": "markdown", "source": ">>> f()\n1"}, {"cell_type": "code", "source": ["%time\n", "assert g()"]}]}`,
		[]string{"cell 1, line 1: f() => 1", "cell 2, line 2: assert g()"},
	},
	{
		"0.in", `>>> f('a', 'b')
<FILE name="a" src="" href="media/a" />
<FILE name="b" src="memory">
>>> x

</FILE>
<OUTPUTPROCESSOR>
FileContentChecker('b')
</OUTPUTPROCESSOR>
2
>>> g()
<OUTPUTPROCESSOR sticky="sticky">
DefaultProcessor(expected_type=float, precision=3)
</OUTPUTPROCESSOR>
>>> h()
<LANGUAGE code="nl" />
>>> i() # doctest: +NOSTICKY
<DEFINITION>
class C: pass
</DEFINITION>
<OUTPUTPROCESSOR>C()</OUTPUTPROCESSOR>
<Kleur.ROOD: 1>`,
		[]string{
			`line 1: f('a', 'b') => 2 file a file b=">>> x\n\n",true`, "line 11: g() { 0.001}", "line 15: h() { 0.001}nl",
			"line 17: i() # doctest: +NOSTICKY => <Kleur.ROOD: 1> {C 0}",
		},
	},
}

func TestRead(t *testing.T) {
	for _, source := range sources {
		examples, err := Read(&Source{Path: source.name, Data: []byte(source.text)})
		var got []string
		for _, e := range examples {
			got = append(got, outline(e))
		}
		if diff := cmp.Diff(source.want, got); err != nil || diff != "" {
			t.Errorf("%s: error %v (-want +got):\n%s", source.name, err, diff)
		}
	}
}

func TestReadRefuses(t *testing.T) {
	for name, data := range map[string]string{"a.ipynb": "{", "a.txt": "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00"} {
		if _, err := Read(&Source{Path: name, Data: []byte(data)}); err == nil {
			t.Errorf("%s is read", name)
		}
	}
}

func FuzzRead(f *testing.F) {
	for i, source := range sources {
		f.Add(uint8(i), source.text)
	}
	f.Fuzz(func(t *testing.T, kind uint8, text string) {
		examples, _ := Read(&Source{Path: sources[int(kind)%len(sources)].name, Data: []byte(text)})
		for _, e := range examples {
			if e.Line < 1 || strings.TrimSpace(e.Source) == "" {
				t.Errorf("an example without a place or a source: %+v", e)
			}
		}
	})
}
