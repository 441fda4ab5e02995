package sandbox

import (
	"encoding/binary"
	"encoding/json"
	"io"
)

// The two pipes between the grader and a host each carry one stream after another, so that
// they outlast a guest. A stream is a series of chunks, each a length and that many bytes,
// and ends with an empty one. A guest only ever sees or writes what is inside the chunks.

const lengthSize = 4

// A streamWriter writes one stream.
type streamWriter struct{ to io.Writer }

func (w streamWriter) Write(p []byte) (int, error) {
	if len(p) == 0 {
		return 0, nil
	}
	chunk := binary.LittleEndian.AppendUint32(make([]byte, 0, lengthSize+len(p)), uint32(len(p)))
	if _, err := w.to.Write(append(chunk, p...)); err != nil {
		return 0, err
	}
	return len(p), nil
}

// Close ends the stream, and leaves the pipe open.
func (w streamWriter) Close() error {
	_, err := w.to.Write(make([]byte, lengthSize))
	return err
}

// A streamReader reads one stream. If the pipe ends first, the error is [io.ErrUnexpectedEOF].
type streamReader struct {
	from  io.Reader
	left  int64 // of the current chunk
	ended bool
}

func (r *streamReader) Read(p []byte) (n int, err error) {
	if r.left == 0 && !r.ended {
		var length [lengthSize]byte
		_, err = io.ReadFull(r.from, length[:])
		r.left = int64(binary.LittleEndian.Uint32(length[:]))
		r.ended = err == nil && r.left == 0
	}
	if r.ended {
		return 0, io.EOF
	}
	if err == nil {
		n, err = r.from.Read(p[:min(int64(len(p)), r.left)])
		r.left -= int64(n)
	}
	if err == io.EOF {
		err = io.ErrUnexpectedEOF
	}
	return n, err
}

// writeMessage writes a stream that holds message as JSON.
func writeMessage[T any](to io.Writer, message T) error {
	stream := streamWriter{to}
	if err := json.NewEncoder(stream).Encode(message); err != nil {
		return err
	}
	return stream.Close()
}

// readMessage reads what [writeMessage] has written.
func readMessage[T any](from io.Reader) (message T, err error) {
	encoded, err := io.ReadAll(&streamReader{from: from})
	if err == nil {
		err = json.Unmarshal(encoded, &message)
	}
	return message, err
}
