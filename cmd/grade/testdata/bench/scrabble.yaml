# Only the examples of the exercise's source, as in scrabble_test.go.txt.
cases:
  - {run: LetterScore('w'), want: 4}
  - {run: LetterScore('q'), want: 10}
  - {run: LetterScore('e'), want: 1}
  - {run: LetterScore('%'), want: 0}
  - {run: ScrabbleScore("quotums"), want: 24}
  - {run: ScrabbleScore("jacquet"), want: 24}
  - {run: ScrabbleScore("pyjama"), want: 20}
  - {run: ScrabbleScore("abcdefghijklmnopqrstuvwxyz"), want: 84}
  - run: ScrabbleScore("?!@#$%^&*()")
    want: 0
  - {run: ScrabbleScore(""), want: 0}
  - {run: DoubleLetter("pizza"), want: true}
  - {run: DoubleLetter("taart"), want: true}
  - {run: DoubleLetter("quiz"), want: false}
  - {run: DoubleLetter("a"), want: false}
  - {run: DoubleLetter(""), want: false}
  - run: HighScoring([]string{"kat", "quiz", "zee", "pizza"}, 10)
    want: [quiz, pizza]
  - run: HighScoring([]string{"kat", "zee"}, 10)
    want: []
  - run: HighScoring([]string{}, 10)
    want: []
  - run: BestWord([]string{"kat", "quiz", "zee", "pizza"})
    want: quiz
  - run: BestWord([]string{"kat", "tak"})
    want: kat
  - run: BestWord([]string{"zee"})
    want: zee
