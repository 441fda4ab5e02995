//go:build !linux

package sandbox

import "time"

func (h *handle) cpu() (time.Duration, bool) {
	u, ok := h.usage()
	return u.CPU, ok
}
