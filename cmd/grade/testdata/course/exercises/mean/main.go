// Mean prints the mean of the numbers on standard input.
package main

func main() {
	panic("TODO")
}
