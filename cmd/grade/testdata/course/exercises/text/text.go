// Package text reads and writes text, on the terminal and in files.
package text

// YesNo returns "yes" or "no".
func YesNo(b bool) string {
	panic("TODO")
}

// Pad writes n with leading zeros, in at least three digits.
func Pad(n int) string {
	panic("TODO")
}

// Last returns the last character of s, which is not empty.
func Last(s string) rune {
	panic("TODO")
}

// Escape makes s fit for a URL's query.
func Escape(s string) string {
	panic("TODO")
}

// Number prints each line of standard input after its number: "1: text".
func Number() {
	panic("TODO")
}

// Shout writes the text of the file from, in capitals, to the file to.
func Shout(from, to string) error {
	panic("TODO")
}
