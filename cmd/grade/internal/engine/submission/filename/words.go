package filename

import (
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/text/fold"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// WordList is a set of lower-case words, each with a space on either side, so
// that two lists can be joined with +.
type WordList = string

// Words that mark a file or folder as an old copy, as a draft, as the last version, as
// one version of several, as a part of a project, as one exercise, or as a folder
// around a whole class.
const (
	BackupWords = " old oud oude backup bak copy kopie orig original origineel reference skeleton skelet "
	DraftWords  = " draft klad kladje scratch tmp temp wip previous vorige "
	FinalWords  = " final finaal finale fixed fix gefixt nieuw nieuwe nieuwste new newest definitief definitieve def" +
		" laatste last latest verbeterd verbeterde corrected updated eindversie "
	VersionWords = " v versie version poging attempt final finaal draft klad nieuw nieuwe fixed definitief definitieve "
	ProjectWords = " src cmd pkg internal doc docs bin build test tests testdata testscripts vendor" +
		" exercises oefeningen cases reference code go main project oplossing oplossingen" +
		" solution solutions mijn my verslag report readme opgave "
	ExerciseWords = " oef ex opg opdr task problem vraag deel part lab "
	WrapperWords  = " class klas students studenten leerlingen submissions inzendingen export download downloads week" +
		" assignment opdracht opdrachten oefening exercise homework huiswerk taak reeks series repos wrapper "
)

// HasWord reports whether a word of name is in list. Letter case, accents and
// digits at the end of a word are ignored.
func HasWord(name string, list WordList) bool {
	return slices.ContainsFunc(fold.Words(name), func(word string) bool {
		return strings.Contains(list, " "+strings.TrimRight(word, "0123456789")+" ")
	})
}

// SplitCamelCase puts a space before each capital that follows a small letter or a
// digit, so that "calcFinal" has the word "final".
func SplitCamelCase(name string) string { return camelHump().ReplaceAllString(name, "$1 $2") }

var camelHump = lazyregexp.New(`([\p{Ll}\d])(\p{Lu})`)
