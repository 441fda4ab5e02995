package textfile

import (
	"bytes"
	"flag"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"pgregory.net/rapid"
)

func TestEveryWayOfSavingGivesTheSameText(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	encodings := []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		unicode.UTF16(unicode.BigEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM),
		utf32.UTF32(utf32.BigEndian, utf32.UseBOM), utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM),
	}
	rapid.Check(t, func(t *rapid.T) {
		want := "package p // " + rapid.StringOfN(rapid.RuneFrom([]rune("a \t\né€♠一🂡")), 0, 12, -1).Draw(t, "text")
		saved := strings.ReplaceAll(want, "\n", rapid.SampledFrom([]string{"\n", "\r\n", "\r"}).Draw(t, "line end"))
		for _, enc := range encodings {
			data, _ := enc.NewEncoder().Bytes([]byte(saved))
			if got, err := Decode(data); string(got) != want || err != nil {
				t.Fatalf("%v: got %q, %v; want %q", enc, got, err, want)
			}
		}
	})
}

func TestWindows1252(t *testing.T) {
	for b := 0x80; b <= 0xff; b++ {
		want := charmap.Windows1252.DecodeByte(byte(b))
		if want == utf8.RuneError { // unassigned
			want = rune(b)
		}
		if got, err := Decode([]byte{'a', byte(b)}); string(got) != "a"+string(want) || err != nil {
			t.Errorf("byte %#x: got %q, %v; want %q", b, got, err, want)
		}
	}
}

func TestOddText(t *testing.T) {
	for data, want := range map[string]string{
		"":                      "",
		"\xff\xfe":              "",
		bom + bom + "a":         "a",
		"één \x93x\x94":         "één “x”",
		"\xe9\xe9n CAF\xc9\xbb": "één CAFÉ»",
	} {
		if got, err := Decode([]byte(data)); string(got) != want || err != nil {
			t.Errorf("%q: got %q, %v; want %q", data, got, err, want)
		}
	}
}

func TestNotText(t *testing.T) {
	for _, data := range []string{
		"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "PK\x03\x04\x14\x00\x00\x00", "\x00\x00\x00\x00", "package p\x00\n\n\n",
		"\xff\xfea\x00b", "\xff\xfe\x00\xd8a\x00", "\xff\xfe\x00\x00\xff\xff\xff\xff",
	} {
		if got, err := Decode([]byte(data)); err == nil {
			t.Errorf("%q: got %q, want an error", data, got)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add([]byte("\xff\xfea\x00\r\x00"))
	f.Add([]byte("caf\xe9\r\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		text, err := Decode(data)
		if err != nil {
			return
		}
		if again, err := Decode(text); !utf8.Valid(text) || bytes.ContainsAny(text, "\r\x00") || !bytes.Equal(again, text) {
			t.Errorf("got %q, and from that %q, %v", text, again, err)
		}
	})
}
