// Guest is the program that the sandbox's tests run. It reads a command and its
// arguments, separated by tabs, from each line of its input, and answers with a
// line that starts with "ok" or "error". Given arguments, it is a tool instead:
// it passes no gate and runs that one command.
package main

import (
	"bufio"
	"fmt"
	"os"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/guest/gate"
)

type command func(args []string) (any, error)

var (
	commands = map[string]command{}
	streams  string
)

func add(more map[string]command) bool {
	for name, c := range more {
		commands[name] = c
	}
	return true
}

func main() {
	if len(os.Args) > 1 {
		result, err := commands[os.Args[1]](os.Args[2:])
		if err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		fmt.Print(result)
		return
	}
	streams = gate.Enter()
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		words := strings.Split(lines.Text(), "\t")
		if result, err := commands[words[0]](words[1:]); err != nil {
			fmt.Println("error", err)
		} else {
			fmt.Println("ok", result)
		}
	}
}

func number(text string) int {
	n, err := strconv.Atoi(text)
	if err != nil {
		panic(err)
	}
	return n
}
