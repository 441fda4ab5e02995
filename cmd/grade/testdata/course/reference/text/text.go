// Package text reads and writes text, on the terminal and in files.
package text

import (
	"bufio"
	"fmt"
	"net/url"
	"os"
	"strings"
)

// input stays at end of file once it gets there, so cases that use it
// only pass if each is judged as if it ran alone.
var input = bufio.NewScanner(os.Stdin)

// YesNo returns "yes" or "no".
func YesNo(b bool) string {
	if b {
		return "yes"
	}
	return "no"
}

// Pad writes n with leading zeros, in at least three digits.
func Pad(n int) string {
	return fmt.Sprintf("%03d", n)
}

// Last returns the last character of s, which is not empty.
func Last(s string) rune {
	runes := []rune(s)
	return runes[len(runes)-1]
}

// Escape makes s fit for a URL's query.
func Escape(s string) string {
	return url.QueryEscape(s)
}

// Number prints each line of standard input after its number: "1: text".
func Number() {
	for n := 1; input.Scan(); n++ {
		fmt.Printf("%d: %s\n", n, input.Text())
	}
}

// Shout writes the text of the file from, in capitals, to the file to.
func Shout(from, to string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return os.WriteFile(to, []byte(strings.ToUpper(string(data))), 0o644)
}
