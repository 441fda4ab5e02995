package hosted

import (
	"bytes"
	"fmt"
	"os"
	"strings"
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

func finishGradescope(setup *Setup, s Settings) error {
	setup.zipped = true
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
