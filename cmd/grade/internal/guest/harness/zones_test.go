package harness

import (
	"testing"
	"time"
)

func TestTheLocalZoneBecomesUTC(t *testing.T) {
	original := time.Local
	defer func() { time.Local = original }()
	time.Local = time.FixedZone("CET", 3600)

	makeLocalUTC()
	if got, want := time.Unix(0, 0).String(), "1970-01-01 00:00:00 +0000 UTC"; got != want || time.Local == time.UTC {
		t.Errorf("got %s, want %s in a location of its own", got, want)
	}
}
