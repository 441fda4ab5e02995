package run

import (
	"errors"
	"os"
	"path/filepath"
)

// Writable returns an error if a small file cannot be written beside the working
// folder, as when the disk is full. What a student prints is then lost without a
// sign, so the caller must not count a failure of this session as a mark.
func (s *Session) Writable() error {
	if s.folder == nil {
		return nil
	}
	probe := filepath.Join(s.folder.dir, "probe")
	return errors.Join(os.WriteFile(probe, make([]byte, 8<<10), 0o600), os.Remove(probe))
}
