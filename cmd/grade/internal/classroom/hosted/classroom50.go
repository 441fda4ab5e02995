package hosted

import (
	"bytes"
	"fmt"
)

// classroom50Bundle is the most that its runner fetches of an autograder, packed.
const classroom50Bundle = 10 << 20

func finishClassroom50(setup *Setup, _ Settings) error {
	var packed bytes.Buffer // a zip is about as large as the .tar.gz will be
	if err := setup.zip(&packed); err != nil {
		return err
	}
	if packed.Len() > classroom50Bundle {
		return fmt.Errorf("this autograder is %.1f MB when packed, and Classroom 50 takes at most %d MB: choose fewer exercises with --exercise, or make their data smaller",
			float64(packed.Len())/(1<<20), classroom50Bundle>>20)
	}
	return nil
}
