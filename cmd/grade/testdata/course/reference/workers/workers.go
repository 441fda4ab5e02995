// Package workers does its work in goroutines.
package workers

import (
	"sync"
	"time"
)

// Count sends 1 to n, then closes the channel.
func Count(n int) <-chan int {
	out := make(chan int)
	go func() {
		defer close(out)
		for i := range n {
			out <- i + 1
		}
	}()
	return out
}

// Merge sends whatever the inputs send, and closes the channel when they all have closed.
func Merge(inputs ...<-chan int) <-chan int {
	out := make(chan int)
	var wg sync.WaitGroup
	for _, in := range inputs {
		wg.Go(func() {
			for v := range in {
				out <- v
			}
		})
	}
	go func() {
		wg.Wait()
		close(out)
	}()
	return out
}

// Together runs all tasks at the same time, and returns when they are done.
func Together(tasks ...func()) {
	var wg sync.WaitGroup
	for _, task := range tasks {
		wg.Go(task)
	}
	wg.Wait()
}

// Backoff is the wait after a number of failures: first, doubled for each.
func Backoff(first time.Duration, failures int) time.Duration {
	return first << failures
}
