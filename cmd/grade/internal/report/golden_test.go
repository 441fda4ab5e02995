package report

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

var update = flag.Bool("update", false, "rewrite the golden files")

func written(t *testing.T, format string, r *result.Report, o Options) string {
	t.Helper()
	var b strings.Builder
	if err := Write(&b, format, r, o); err != nil {
		t.Fatalf("writing %s: %v", format, err)
	}
	return b.String()
}

func checkGolden(t *testing.T, name, got string) {
	t.Helper()
	path := filepath.Join("testdata", name+".golden")
	if *update {
		if err := os.WriteFile(path, []byte(got), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(strings.ReplaceAll(string(want), "\r\n", "\n"), got); diff != "" {
		t.Errorf("%s differs (-want +got); -update accepts it:\n%s", path, diff)
	}
}

func TestTextGolden(t *testing.T) {
	dutch := Options{Lang: i18n.Dutch, Width: 60}
	for name, test := range map[string]struct {
		report  *result.Report
		options Options
	}{
		"mixed-nl":     {reportOf(mixed()), dutch},
		"mixed-color":  {reportOf(mixed()), Options{Color: true}},
		"comparisons":  {reportOf(comparisons()), Options{}},
		"skeleton":     {reportOf(skeleton()), Options{}},
		"uncompilable": {reportOf(uncompilable()), Options{}},
		"verbose":      {reportOf(flawless()), Options{Verbose: true}},
		"several":      {reportOf(flawless(), adjusted(), graderFault()), Options{}},
		"several-nl":   {reportOf(skeleton(), adjusted(), missing()), dutch},
	} {
		t.Run(name, func(t *testing.T) { checkGolden(t, "text-"+name, written(t, "text", test.report, test.options)) })
	}
}

func TestFormatsGolden(t *testing.T) {
	for _, format := range Formats() {
		t.Run(format, func(t *testing.T) {
			checkGolden(t, format, written(t, format, reportOf(mixed()), Options{}))
			if SuitsBatch(format) {
				checkGolden(t, format+"-class", written(t, format, wholeClass(), Options{}))
			}
		})
	}
}
