package cli

import (
	"os"
	"path/filepath"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/repro"
	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/report"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// writeReproduction puts a test for r's first failing case beside the solution.
func (c *check) writeReproduction(s course.Submission, r result.Result) error {
	r = report.Options{ShowHidden: c.showHidden}.Visible(r)
	for _, failed := range r.Cases {
		if failed.Failure == nil || failed.Failure.Test == "" {
			continue
		}
		file := filepath.Join(s.Dir, repro.FileName)
		if old, err := os.ReadFile(file); err == nil && !strings.HasPrefix(string(old), repro.Header) {
			return i18n.Errorf("%s is a file of your own: rename it, so that --repro can write there",
				"%s is een bestand van jou: hernoem het, zodat --repro daar kan schrijven", file)
		}
		err := cache.WriteFile(file, cache.Bytes([]byte(failed.Failure.Test)))
		if err == nil {
			c.warn(i18n.T("wrote %s for the case %q: debug it in your editor, or run go test in that folder",
				"%s bevat nu de test %q: debug die in je editor, of voer go test uit in die map", filepath.ToSlash(file), failed.Name))
		}
		return err
	}
	c.warn(i18n.T("%s has no failing steps to write a test for", "%s heeft geen falende stappen om een test voor te schrijven", r.Exercise))
	return nil
}
