package casefile

// What a course may hold at most. docs/case-file.md states each of these.
const (
	maxYAMLSize     = 4 << 20  // a case file, a want_file or a statement
	maxFileSize     = 32 << 20 // any other file
	maxFilesSize    = 64 << 20 // an exercise's data files; and the files that its cases name
	maxDataFiles    = 2000
	maxDepth        = 200       // lists and mappings in each other, aliases followed
	maxValues       = 1_000_000 // in a case file and its want_files, aliases followed
	maxExpandedSize = 32 << 20  // the text of those values
	maxPoints       = 1_000_000

	maxCount     = 100_000   // trials of a generated case
	maxInputs    = 100       // variables in one given
	maxRepeat    = 10_000    // moves in one repeat
	maxGenerated = 1_000_000 // elements and characters in one generated value
	maxAlphabet  = 1 << 16
	maxLetters   = 1_000_000 // in all alphabets together
	maxWeight    = 1_000_000

	maxMistakesShown = 20
)
