package course

// Text is what a case file expects of an output or of a message.
type Text struct {
	Match Match
	Value string // the text or the regular expression; empty for [Any]
}

// Match says how a [Text] is held against what a step gave. Its values other than
// [Equals] are the keys in a case file.
type Match string

// The ways to match.
const (
	Equals   Match = ""         // the whole text is Value
	Contains Match = "contains" // Value is in it
	Matches  Match = "matches"  // the regular expression Value is found in it
	Any      Match = "any"      // any message will do, as long as there is an error or a panic
)

// Exactly returns the expectation of this very text.
func Exactly(text string) *Text { return &Text{Value: text} }
