package hosted

import (
	"bytes"
	"debug/buildinfo"
	"debug/elf"
	"errors"
	"fmt"
	"go/version"
	"os"
	"strings"
)

const (
	mainPackage = "example.com/grade/cmd/grade"
	howToBuild  = "name one with --binary, from a release or built by\n" +
		"  CGO_ENABLED=0 GOOS=linux GOARCH=amd64 go build -o grade-linux ./cmd/grade"
)

// A Binary is a grade executable for Linux, to be carried along.
type Binary struct {
	data      []byte
	codeSize  uint64 // where in data the machine code ends
	goVersion string // such as "go1.26.1"
	arch      string
	dynamic   bool
}

// ReadBinary reads the executable at path, or the running one if path is empty. For a kind
// that students can read, it erases the built-in course, and fails if it cannot.
func (k Kind) ReadBinary(path string) (b *Binary, err error) {
	own, name := path == "", path
	if own {
		name = "this grade"
		if path, err = os.Executable(); err != nil {
			return nil, err
		}
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	info, err := buildinfo.Read(bytes.NewReader(data))
	if err != nil || !own && info.Path != mainPackage {
		return nil, fmt.Errorf("%s is not a grade executable; %s", name, howToBuild)
	}
	settings := map[string]string{}
	for _, s := range info.Settings {
		settings[s.Key] = s.Value
	}
	b = &Binary{goVersion: releaseOf(info.GoVersion), arch: settings["GOARCH"]}
	// Hosted services run on amd64, so another processor must be asked for.
	if settings["GOOS"] != "linux" || own && b.arch != "amd64" {
		return nil, fmt.Errorf("%s is for %s/%s, and the set-up needs one for linux/amd64; %s", name, settings["GOOS"], b.arch, howToBuild)
	}

	loaded, err := b.keepLoaded(data)
	if err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", name, err)
	}
	if k.Course == Handout {
		if err := loaded.eraseCourse(); err != nil {
			return nil, fmt.Errorf("students can read this set-up, "+
				"and the built-in course cannot be erased from %s: %w; %s", name, err, howToBuild)
		}
	}
	return b, nil
}

// releaseOf drops what follows the version in "go1.26.1 X:flag" and "go1.26.1-vendor".
func releaseOf(goVersion string) string {
	release, _, _ := strings.Cut(strings.ReplaceAll(goVersion, " ", "-"), "-")
	if release == version.Lang(release) {
		return release + ".0"
	}
	return release
}

// keepLoaded keeps the part of an ELF file that is needed to run it. The rest,
// symbols and debugging data, is nearly half of a compressed set-up.
func (b *Binary) keepLoaded(data []byte) (image, error) {
	file, err := elf.NewFile(bytes.NewReader(data))
	if err != nil {
		return image{}, err
	}

	loaded, end := image{data: data, machine: file.Machine}, uint64(0)
	for _, segment := range file.Progs {
		if segment.Type == elf.PT_LOAD {
			loaded.segments = append(loaded.segments, segment.ProgHeader)
		}
		if segment.Flags&elf.PF_X != 0 {
			b.codeSize = max(b.codeSize, segment.Off+segment.Filesz)
		}
		end = max(end, segment.Off+segment.Filesz)
		b.dynamic = b.dynamic || segment.Type == elf.PT_INTERP
	}
	const elfHeaderSize = 0x40
	if file.Class != elf.ELFCLASS64 || end < elfHeaderSize || end > uint64(len(data)) {
		return image{}, errors.New("it is not a whole 64-bit program")
	}
	b.data = data[:end]
	clear(b.data[0x28:0x30]) // where the table of sections is
	clear(b.data[0x3c:0x40]) // its length, and which section holds the names
	return loaded, nil
}
