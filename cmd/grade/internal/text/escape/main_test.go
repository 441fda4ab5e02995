package escape

import (
	"flag"
	"testing"
)

// TestMain fixes rapid's seed, unless the command line gives another.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}
