package hosted

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"strings"

	"example.com/grade/cmd/grade/internal/report"
)

func isAddress(s string) bool {
	return strings.HasPrefix(s, "https://") || strings.HasPrefix(s, "http://")
}

// goAddress returns where setup.sh gets Go, quoted for the shell.
func goAddress(s Settings) string {
	address := fmt.Sprintf("https://go.dev/dl/%s.linux-%s.tar.gz", s.Binary.goVersion, s.Binary.arch)
	if isAddress(s.Go) {
		address = s.Go
	}
	return "'" + strings.ReplaceAll(address, "'", "%27") + "'"
}

func finishGradescope(_ context.Context, setup *Setup, s Settings) error {
	setup.zipped = true
	var notGraded bytes.Buffer
	if err := report.WriteGradescopeFailure(&notGraded, s.Lang); err != nil {
		return err
	}
	setup.add("not-graded.json", notGraded.Bytes())

	if s.Go == "" || isAddress(s.Go) {
		return nil
	}
	archive, err := os.ReadFile(s.Go)
	if err != nil {
		return fmt.Errorf("--go: %w", err)
	}
	if !bytes.HasPrefix(archive, []byte("\x1f\x8b")) {
		return fmt.Errorf("--go: %s is not a .tar.gz, such as %s", s.Go, goAddress(s))
	}
	setup.add("go.tar.gz", archive)
	return nil
}
