package lms

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/engine/submission"
)

func zipOf(content string, headers ...*zip.FileHeader) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for _, h := range headers {
		must(must(w.CreateHeader(h)).Write([]byte(content)))
	}
	check(w.Close())
	return b.String()
}

// tarball leaves the archive unfinished if size overstates the content.
func tarball(name, content string, size int64) string {
	var b bytes.Buffer
	packer := gzip.NewWriter(&b)
	w := tar.NewWriter(packer)
	check(w.WriteHeader(&tar.Header{Name: name, Size: size}))
	must(w.Write([]byte(content)))
	if size == int64(len(content)) {
		check(w.Close())
	}
	check(packer.Close())
	return b.String()
}

func TestReasonsForMissing(t *testing.T) {
	deep := files{"s.go": scrabble}
	for range maxNesting + 1 {
		deep = files{"z.zip": deep.zip()}
	}
	var many, bomb []*zip.FileHeader
	for i := range maxEntries + 1 {
		many = append(many, &zip.FileHeader{Name: fmt.Sprint(i, ".png")})
	}
	for i := range submission.MaxSource/submission.MaxFile + 1 {
		bomb = append(bomb, &zip.FileHeader{Name: fmt.Sprint("x", i, ".go"), Method: zip.Deflate})
	}
	link := &zip.FileHeader{Name: "s.go"}
	link.SetMode(fs.ModeSymlink)
	for want, handin := range map[string]files{
		"nothing was handed in":                      {},
		"no Go file was handed in, only verslag.pdf": {"verslag.pdf": "%PDF"},
		"no solution to scrabble was found in k.go":  {"k.go": kaarten},
		"scrabble.go is empty":                       {"scrabble.go": "\n"},
		"a.rar could not be opened: it is damaged":   {"a.rar": "Rar!\x1a\x07"},
		"a.zip could not be opened: it is damaged":   {"a.zip": "7z\xbc\xaf\x27\x1c"},
		"in a format that cannot be read":            {"a.cab": "MSCF"},
		"it is damaged":                              {"a.zip": files{"s.go": scrabble}.zip()[:80]},
		"checksum error":                             {"a.zip": strings.Replace(zipOf(scrabble, &zip.FileHeader{Name: "s.go"}), "return 1", "return 2", 1)},
		"locked with a password":                     {"a.zip": zipOf(scrabble, &zip.FileHeader{Name: "s.go", Flags: 1})},
		"archives are nested more than 4 deep":       deep,
		"folders are nested more than 40 deep":       {strings.Repeat("a/", 5000) + "s.go": scrabble},
		"more than 50000 files":                      {"a.zip": zipOf("", many...)},
		"more than 32 MB of source":                  {"a.zip": zipOf(strings.Repeat("\x00", submission.MaxFile), bomb...)},
		"larger than 200 MB":                         {"a.tgz": tarball("s.go", "", 1<<32)},
		"a.zip/s.go is a link":                       {"a.zip": zipOf("/etc/passwd", link)},
	} {
		t.Run(want, func(t *testing.T) {
			w := loadJan(t, handin, onlyScrabble).Work[0]
			mentions(t, []string{w.Missing.EN}, want)
			allWasRead := len(handin) == 0 || handin["k.go"]+handin["scrabble.go"] != ""
			equal(t, len(w.Attention) == 0, allWasRead)
		})
	}
}

func TestTarball(t *testing.T) {
	h := loadJan(t, files{"w.tar.gz": tarball("./w/s.go", scrabble, int64(len(scrabble)))}, onlyScrabble)
	equal(t, describeAll(h), "w.tar.gz/w/s.go")
}

func TestHugeSourceIsPassedOnToFail(t *testing.T) {
	w := loadJan(t, files{"s.go": scrabble + strings.Repeat("\n", submission.MaxFile)}, onlyScrabble).Work[0]
	mentions(t, []string{w.Submission.Refusal.EN}, "too large")
}

func TestUnicodePathField(t *testing.T) {
	const short, full = "?ukasz/s.go", "Łukasz/s.go"
	extra := binary.LittleEndian.AppendUint32([]byte{0x75, 0x70, byte(5 + len(full)), 0, 1}, crc32.ChecksumIEEE([]byte(short)))
	dir := files{"x.zip": zipOf(scrabble, &zip.FileHeader{Name: short, Extra: append(extra, full...)})}.asFolder(t)
	equal(t, overview(t, open(t, filepath.Join(dir, "x.zip"), onlyScrabble)), []string{"Łukasz: s.go"})
}

func TestLinksAreNotFollowed(t *testing.T) {
	dir := files{"an/s.go": scrabble, "jan/": "", "bo/": ""}.asFolder(t)
	for name, target := range map[string]string{"jan/s.go": "an/s.go", "bo/scrabble": "an", "els": "an"} {
		if err := os.Symlink(filepath.Join(dir, target), filepath.Join(dir, name)); err != nil {
			t.Skip("no symbolic links here:", err)
		}
	}
	e := open(t, dir, onlyScrabble)
	equal(t, overview(t, e), []string{"an: s.go", "bo: -", "els: -", "jan: -"})
	mentions(t, told(e.Load(t.Context(), "els", nil)), "els is a link")
}

func TestTheGradersOwnFailuresAreNoMark(t *testing.T) {
	damaged := strings.Replace(zipOf(scrabble, &zip.FileHeader{Name: "an/scrabble/s.go"}, &zip.FileHeader{Name: "jan/s.go"}), "return 1", "return 2", 1)
	e := open(t, filepath.Join(files{"x.zip": damaged}.asFolder(t), "x.zip"), both)
	equal(t, overview(t, e), []string{"an: - | error", "jan: - | s.go"})
	equal(t, describeAll(e.Load(t.Context(), "nobody", nil)), "error | error")

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	equal(t, describeAll(e.Load(ctx, "jan", nil)), "error | error")

	dir := files{"an/s.go": scrabble, "jan/s.go": scrabble}.asFolder(t)
	e = open(t, dir, onlyScrabble)
	check(os.RemoveAll(filepath.Join(dir, "an")))
	equal(t, overview(t, e), []string{"an: error", "jan: s.go"})
}
