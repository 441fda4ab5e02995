package overview

import (
	"bytes"
	"errors"
	"io"
	"testing"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/result"
)

// outputs writes each of the package's outputs to one writer.
func outputs() map[string]func(io.Writer, *result.Report) error {
	putTo := func(w io.Writer) Put {
		return func(name string, data []byte) error {
			_, err := io.WriteString(w, name+string(data))
			return err
		}
	}
	return map[string]func(io.Writer, *result.Report) error{
		"csv":  func(w io.Writer, r *result.Report) error { return WriteCSV(w, r, Commas) },
		"xlsx": WriteXLSX,
		"page": func(w io.Writer, r *result.Report) error { return WritePage(w, r, samplePage()) },
		"feedback": func(w io.Writer, r *result.Report) error {
			return WriteFeedback(putTo(w), r, sampleLetters)
		},
		"moodle": func(w io.Writer, r *result.Report) error {
			return WriteMoodleFeedback(w, r, sampleLetters, func(s string) string {
				return s + "_1_assignsubmission_file"
			})
		},
		"sources": func(w io.Writer, r *result.Report) error {
			return ExportSources(putTo(w), r, sampleSources, func(string) []course.File { return nil })
		},
	}
}

func TestSameReportSameBytes(t *testing.T) {
	for name, write := range outputs() {
		var first bytes.Buffer
		must(t, write(&first, inventClass(35)))
		for range 20 {
			var again bytes.Buffer
			must(t, write(&again, inventClass(35)))
			if !bytes.Equal(first.Bytes(), again.Bytes()) {
				t.Errorf("%s differs from run to run", name)
				break
			}
		}
	}
}

var errFull = errors.New("disk full")

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestAFullDiskIsAnError(t *testing.T) {
	for name, write := range outputs() {
		if err := write(fullDisk{}, inventClass(3)); !errors.Is(err, errFull) {
			t.Errorf("%s: got %v, want %v", name, err, errFull)
		}
	}
}

func TestSizeIsLinear(t *testing.T) {
	for name, write := range outputs() {
		var small, large bytes.Buffer
		must(t, write(&small, inventClass(100)))
		must(t, write(&large, inventClass(1000)))
		if large.Len() > 11*small.Len() {
			t.Errorf("%s: %d bytes for 100 students, but %d for 1,000", name, small.Len(), large.Len())
		}
	}
}
