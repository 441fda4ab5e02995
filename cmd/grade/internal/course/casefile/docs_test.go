package casefile

import (
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/grade/cmd/grade/internal/course"
)

func TestReferencePage(t *testing.T) {
	data, err := os.ReadFile("../../../../../docs/case-file.md")
	if err != nil {
		t.Fatal(err)
	}
	page := string(data)
	for _, key := range slices.Concat(fileLevel.keys, caseLevel.keys, limitsLevel.keys, importsLevel.keys, mistakeLevel.keys) {
		if !strings.Contains(page, "`"+key+"`") {
			t.Errorf("the page does not name the key %s", key)
		}
	}
	samples := strings.Split(page, "```yaml\n")[1:]
	if len(samples) == 0 {
		t.Error("the page has no samples")
	}
	for _, rest := range samples {
		sample, _, _ := strings.Cut(rest, "```")
		if _, err := newEditor(&course.Exercise{}, sample); err != nil {
			t.Errorf("%s\n%v", sample, err)
		}
	}
}
