// Package workers does its work in goroutines.
package workers

import "time"

// Count sends 1 to n, then closes the channel.
func Count(n int) <-chan int {
	panic("TODO")
}

// Merge sends whatever the inputs send, and closes the channel when they all have closed.
func Merge(inputs ...<-chan int) <-chan int {
	panic("TODO")
}

// Together runs all tasks at the same time, and returns when they are done.
func Together(tasks ...func()) {
	panic("TODO")
}

// Backoff is the wait after a number of failures: first, doubled for each.
func Backoff(first time.Duration, failures int) time.Duration {
	panic("TODO")
}
