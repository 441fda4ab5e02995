package hosted

import (
	"bytes"
	"context"
	"fmt"
)

// classroom50Bundle is the most that its runner fetches of an autograder, packed.
const classroom50Bundle = 10 << 20

// finishClassroom50 adds the executable in a packed form, which autograder.py undoes.
// The gzip of Classroom 50's own bundle would leave no room for a course.
func finishClassroom50(ctx context.Context, setup *Setup, s Settings) error {
	parts, err := s.Binary.pack(ctx, s.Cache)
	if err != nil {
		return err
	}
	for i, part := range parts {
		setup.add(fmt.Sprintf("grade.%02d.lzma", i+1), part)
	}

	var bundle bytes.Buffer // a zip is about as large as the .tar.gz will be
	if err := setup.zip(&bundle); err != nil {
		return err
	}
	if bundle.Len() > classroom50Bundle {
		return fmt.Errorf("this autograder is %.1f MB when packed, and Classroom 50 takes at most %d MB: "+
			"choose fewer exercises with --exercise, or make their data smaller",
			float64(bundle.Len())/(1<<20), classroom50Bundle>>20)
	}
	return nil
}
