package harness

import "syscall"

// duplicate makes the descriptor to refer to the same file as from.
func duplicate(from, to int) error { return syscall.Dup2(from, to) }
