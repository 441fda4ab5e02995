// Command guest stands in for a linked submission. It runs the real harness, and
// each of its steps does the action that its first argument names.
package main

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/grade/cmd/grade/internal/guest/harness"
	"example.com/grade/cmd/grade/internal/guest/wire"
)

var kept []byte

// actions take the step's other argument, and print what they have to tell.
var actions = map[string]func(argument string){
	"print": func(text string) { fmt.Print(text) },
	"pid":   func(string) { fmt.Print(os.Getpid()) },
	"exit":  func(string) { os.Exit(3) },
	"spin": func(string) {
		for {
		}
	},
	"sleep": func(string) { time.Sleep(time.Hour) },
	"hold": func(megabytes string) {
		n, _ := strconv.Atoi(megabytes)
		kept = slices.Repeat([]byte{1}, n<<20)
		time.Sleep(time.Hour)
	},
	"print and sleep": func(text string) {
		fmt.Print(text)
		time.Sleep(time.Hour)
	},
	"create": func(count string) {
		n, _ := strconv.Atoi(count)
		for i := range n {
			check(os.WriteFile(strconv.Itoa(i), nil, 0o600))
		}
	},
	"list": func(string) {
		entries, err := os.ReadDir(".")
		check(err)
		for _, entry := range entries {
			fmt.Println(entry.Name())
		}
	},
	"link": func(target string) { check(os.Symlink(target, "link")) },
	"output size": func(string) {
		info, err := os.Stdout.Stat()
		check(err)
		fmt.Print(info.Size())
	},
	"environment": func(string) { fmt.Print(strings.Join(os.Environ(), "\n")) },
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func table() *harness.Table {
	step := func(call *harness.Call) {
		var action, argument string
		call.Arg(0, &action)
		call.Arg(1, &argument)
		actions[action](argument)
	}
	return &harness.Table{Shapes: []func(*harness.Call){step}}
}

func main() {
	// Submission 2 is held up before it starts, as by a scan for malware.
	if os.Getenv(wire.SelectVariable) == "2" {
		time.Sleep(1500 * time.Millisecond)
	}
	harness.Start(nil)
	// Submission 1 is one whose initialisers were skipped by mistake.
	if harness.Selected() != 1 {
		harness.Initialising("student")
	}
	harness.Serve(table, table, table)
}
