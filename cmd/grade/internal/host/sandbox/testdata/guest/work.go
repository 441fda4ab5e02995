package main

import (
	"fmt"
	"slices"
	"strings"
)

// These are typical of exercises, for measuring the slowdown of a mode.
var _ = add(map[string]command{
	"calls": func([]string) (any, error) { return fibonacci(32), nil },
	"loops": func([]string) (any, error) {
		composite, primes := make([]bool, 5_000_000), 0
		for i := 2; i < len(composite); i++ {
			if !composite[i] {
				primes++
				for j := 2 * i; j < len(composite); j += i {
					composite[j] = true
				}
			}
		}
		return primes, nil
	},
	"sorting": func([]string) (any, error) {
		numbers := make([]int, 200_000)
		for i := range numbers {
			numbers[i] = i * i % 100_003
		}
		slices.Sort(numbers)
		return numbers[0], nil
	},
	"strings": func([]string) (any, error) {
		counts := map[string]int{}
		for i := range 100_000 {
			counts[strings.ToUpper(fmt.Sprint("word", i%20_000))]++
		}
		return len(counts), nil
	},
})

func fibonacci(n int) int {
	if n < 2 {
		return n
	}
	return fibonacci(n-1) + fibonacci(n-2)
}
