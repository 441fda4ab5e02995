// Mean prints the mean of the numbers on standard input.
package main

import (
	"flag"
	"fmt"
	"os"
)

func main() {
	limit := flag.Int("n", -1, "read at most this many numbers")
	flag.Parse()
	sum, count := 0.0, 0
	for ; count != *limit; count++ {
		var x float64
		if _, err := fmt.Scan(&x); err != nil {
			break
		}
		sum += x
	}
	if count == 0 {
		fmt.Println("no numbers")
		os.Exit(1)
	}
	fmt.Printf("count %d\nmean %.4f\n", count, sum/float64(count))
}
