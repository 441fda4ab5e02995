package hosted

import (
	"debug/elf"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// The executable has a course built in, with its references and hidden cases. It is erased
// from the copy in a set-up that students can read.
//
// The compiler writes an embed.FS as the header of a slice, followed at once by its elements:
// a name, the data and a hash for each file, the top folder's first. See the type file in
// package embed, and WriteEmbed in cmd/compile/internal/staticdata.
const (
	wordSize   = 8
	headerSize = 3 * wordSize
	stringSize = 2 * wordSize
	entrySize  = 2*stringSize + 16
)

// An image is a 64-bit, little-endian executable, as it is in its file.
type image struct {
	data     []byte
	segments []elf.ProgHeader // those that are loaded, all within data
	machine  elf.Machine
}

// A span is the memory of a string.
type span struct{ address, size uint64 }

func word(b []byte) uint64 { return binary.LittleEndian.Uint64(b) }

// stringAt reads the header of a string.
func stringAt(b []byte) span { return span{word(b), word(b[wordSize:])} }

// at returns the part of the file that is loaded at s, or nil if there is none.
func (m image) at(s span) []byte {
	for _, p := range m.segments {
		if offset := s.address - p.Vaddr; offset < p.Filesz && s.size <= p.Filesz-offset {
			return m.data[p.Off+offset:][:s.size]
		}
	}
	return nil
}

// eraseCourse leaves the built-in course with empty folders. The names, the data and the hashes
// of its files become zeros. It changes nothing in an executable that it has erased before.
func (m image) eraseCourse() error {
	if m.machine != elf.EM_X86_64 && m.machine != elf.EM_AARCH64 {
		return fmt.Errorf("its processor is %v", m.machine)
	}
	header, entries := m.findCourse()
	if header == nil {
		return errors.New("the linker has put it in an unknown place")
	}

	kept, doomed := uint64(0), map[span]bool{}
	for entry := range slices.Chunk(entries, entrySize) {
		if name := string(m.at(stringAt(entry))); !strings.Contains(strings.TrimSuffix(name, "/"), "/") {
			kept++
			continue
		}
		doomed[stringAt(entry)], doomed[stringAt(entry[stringSize:])] = true, true
		clear(entry)
	}
	binary.LittleEndian.PutUint64(header[wordSize:], kept)
	binary.LittleEndian.PutUint64(header[2*wordSize:], kept)

	m.spareConstants(doomed)
	for s := range doomed {
		clear(m.at(s))
	}
	return nil
}

// findCourse returns the header and the elements of the built-in course's list of files.
func (m image) findCourse() (header, entries []byte) {
	for address, rest := range m.words {
		if len(rest) < headerSize || word(rest) != address+headerSize {
			continue
		}
		count := word(rest[wordSize:])
		if count > uint64(len(rest)-headerSize)/entrySize {
			continue
		}

		entries = rest[headerSize:][:count*entrySize]
		var names []string
		for entry := range slices.Chunk(entries, entrySize) {
			if name := m.at(stringAt(entry)); len(name) <= len("reference/") {
				names = append(names, string(name))
			}
		}
		if slices.Contains(names, "cases/") && slices.Contains(names, "reference/") {
			return rest[:headerSize], entries
		}
	}
	return nil, nil
}

// words yields the address of each word, and its segment from there on.
func (m image) words(yield func(address uint64, rest []byte) bool) {
	for _, p := range m.segments {
		for offset := -p.Vaddr % wordSize; offset+wordSize <= p.Filesz; offset += wordSize {
			if !yield(p.Vaddr+offset, m.data[p.Off+offset:p.Off+p.Filesz]) {
				return
			}
		}
	}
}

// spareConstants takes the strings out of doomed that the program itself still points to. The
// linker stores equal strings once, so a file that holds only "true\n" may be such a constant.
func (m image) spareConstants(doomed map[span]bool) {
	sizes := map[uint64]uint64{}
	for s := range doomed {
		sizes[s.address] = max(sizes[s.address], s.size)
	}

	for _, rest := range m.words {
		if len(rest) >= stringSize {
			delete(doomed, stringAt(rest))
		}
	}
	for _, p := range m.segments {
		if p.Flags&elf.PF_X == 0 {
			continue
		}
		for code, pc := m.data[p.Off:][:p.Filesz], p.Vaddr; len(code) >= 8; code, pc = code[1:], pc+1 {
			if address, ok := m.addressTaken(code, pc); ok {
				delete(doomed, span{address, sizes[address]})
			}
		}
	}
}

// addressTaken decodes the instructions with which Go takes the address of a constant,
// if code starts with those. pc is the address of code.
func (m image) addressTaken(code []byte, pc uint64) (address uint64, ok bool) {
	if m.machine == elf.EM_X86_64 {
		offset := int32(binary.LittleEndian.Uint32(code[3:]))
		return pc + 7 + uint64(offset), isLoadOfAddress(code)
	}

	// ADRP pages, register; ADD offset, register
	adrp, add := binary.LittleEndian.Uint32(code), binary.LittleEndian.Uint32(code[4:])
	pages := int32(adrp>>5<<13|adrp>>29&3<<11) >> 11
	address = pc&^0xfff + uint64(pages)<<12 + uint64(add>>10&0xfff)
	return address, pc%4 == 0 && adrp&0x9f000000 == 0x90000000 && add&0xffc00000 == 0x91000000
}
