package wire

import "encoding/binary"

// MaxTyped is how much of a step's input is handed out a line at a time, as on a
// terminal. The rest comes as from a file, which is faster.
const MaxTyped = 256 << 10

// A Read notes that the process is about to read standard input. It is not sent to
// the grader but appended to a file, so that it outlives an exit or a crash.
type Read struct {
	Printed int64 // the size of the output file
	Offset  int64 // how much of the input has been read before
}

// ReadSize is the size of an encoded [Read].
const ReadSize = 16

// Append appends the encoded note to buf, and returns the extended buffer.
func (r Read) Append(buf []byte) []byte {
	return binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(buf, uint64(r.Printed)), uint64(r.Offset))
}

// ParseReads decodes the notes in data. Their numbers cannot be trusted.
func ParseReads(data []byte) (reads []Read) {
	for ; len(data) >= ReadSize; data = data[ReadSize:] {
		reads = append(reads, Read{
			Printed: int64(binary.LittleEndian.Uint64(data)), Offset: int64(binary.LittleEndian.Uint64(data[8:])),
		})
	}
	return reads
}
