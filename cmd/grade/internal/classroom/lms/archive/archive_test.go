package archive

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// The files in testdata were made with GNU tar, xz and 7-Zip. Each work.* holds a folder w
// with a.go, a link to it, and 100,000 zeros.
const wholeListing = `w d; w/a.go "package a\n"; w/link.go L; w/zeros.bin ""`

func sample(t *testing.T, name string) []byte {
	t.Helper()
	if name == "work.rar" {
		const folder, file, link = 0o40755, 0o100644, 0o120777
		return slices.Concat([]byte(magicRar+"\x00"), rarBlock(0x73, 0, make([]byte, 6)),
			rarEntry("w", folder, ""), rarEntry(`w\a.go`, file, "package a\n"), rarEntry(`w\link.go`, link, "a.go"),
			rarEntry(`w\zeros.bin`, file, strings.Repeat("\x00", 100_000)), rarBlock(0x7b, 0, nil))
	}
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func pack(fields ...any) (data []byte) {
	for _, field := range fields {
		data, _ = binary.Append(data, binary.LittleEndian, field)
	}
	return data
}

// rarBlock and rarEntry write version 4 of the format, without compression. No free program does.
func rarBlock(kind byte, flags uint16, body []byte) []byte {
	header := pack(kind, flags, uint16(7+len(body)), body)
	return pack(uint16(crc32.ChecksumIEEE(header)), header)
}

func rarEntry(name string, mode uint32, content string) []byte {
	const unix, version, stored = byte(3), byte(29), byte('0')
	flags, size := uint16(0x8000), uint32(len(content))
	if content == "" {
		flags |= 0xe0 // a folder
	}
	body := pack(size, size, unix, crc32.ChecksumIEEE([]byte(content)), uint32(0), version, stored,
		uint16(len(name)), mode, []byte(name))
	return append(rarBlock(0x74, flags, body), content...)
}

func roomy() *Reader {
	return &Reader{MaxEntries: 10, Room: 1 << 20, Wanted: func(name string) bool { return strings.HasSuffix(name, ".go") }}
}

// list describes the entries of an archive.
func list(t *testing.T, r *Reader, data []byte) (string, error) {
	t.Helper()
	entries, err := r.Read(t.Context(), data, "inner.go")
	var lines []string
	for _, e := range entries {
		about := e.Type.String()[:1]
		if e.Type == 0 {
			file, _ := e.Open()
			content, _ := io.ReadAll(file)
			about = fmt.Sprintf("%q", content)
		}
		lines = append(lines, strings.TrimSuffix(e.Name, "/")+" "+about)
	}
	slices.Sort(lines)
	return strings.Join(lines, "; "), err
}

func TestFormats(t *testing.T) {
	for _, name := range []string{"work.tar.gz", "work.tar.bz2", "work.tar.xz", "work.tar.zst", "work.7z", "work.rar"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			data, r := sample(t, name), roomy()
			if got, err := list(t, r, data); got != wholeListing || err != nil {
				t.Errorf("got %s, %v", got, err)
			}
			if taken := roomy().Room - r.Room; taken < 100_000 {
				t.Errorf("only %d bytes count as unpacked", taken)
			}

			small, few := roomy(), roomy()
			small.Room, few.MaxEntries = 50_000, 3
			if _, err := list(t, small, data); !errors.Is(err, ErrTooLarge) {
				t.Errorf("past the room: got %v", err)
			}
			if _, err := list(t, few, data); !errors.Is(err, ErrTooMany) {
				t.Errorf("past the number of entries: got %v", err)
			}

			changed := bytes.Clone(data)
			changed[len(changed)/2] ^= 0x10
			for what, damaged := range map[string][]byte{"cut short": data[:len(data)/2], "changed": changed} {
				if got, err := list(t, roomy(), damaged); err == nil || !strings.Contains(err.Error(), "damaged") {
					t.Errorf("%s: got %s, %v", what, got, err)
				}
			}
		})
	}
}

func TestPaddingAfterTheStream(t *testing.T) {
	for _, name := range []string{"work.tar.gz", "work.tar.bz2", "work.tar.xz", "work.tar.zst"} {
		if got, err := list(t, roomy(), append(sample(t, name), make([]byte, 4096)...)); got != wholeListing || err != nil {
			t.Errorf("%s: got %s, %v", name, got, err)
		}
	}
}

func TestOneCompressedFile(t *testing.T) {
	if got, err := list(t, roomy(), sample(t, "a.go.xz")); got != `inner.go "package a\n"` || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestPassword(t *testing.T) {
	for _, name := range []string{"locked.7z", "locked-names.7z"} {
		if _, err := list(t, roomy(), sample(t, name)); err == nil || !strings.Contains(err.Error(), "password") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestHeaderThatAsksForAllMemory(t *testing.T) {
	const header, filesInfo = 1, 5
	body := []byte{header, filesInfo, 0xf0, 0xff, 0xff, 0xff, 0xff} // four billion files
	start := pack(uint64(0), uint64(len(body)), crc32.ChecksumIEEE(body))
	data := pack([]byte(magic7z+"\x00\x04"), crc32.ChecksumIEEE(start), start, body)
	if _, err := list(t, roomy(), data); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("got %v", err)
	}
}
