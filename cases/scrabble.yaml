title: Scrabble

cases:
  # Stap 1: LetterScore

  - name: de waarde van een letter
    hint:
      - Neem de tabel uit de opgave over, met één tak voor elke rij.
      - In een switch mag een case meerdere letters hebben, zoals case 'x', 'y'.
    steps:
      - run: LetterScore('w')
        want: 4
      - run: LetterScore('q')
        want: 10
      - run: LetterScore('e')
        want: 1
      - run: LetterScore('%')
        want: 0
        mistakes:
          - {got: 1, hint: "Niet alles wat overblijft is 1 waard. Wat geen kleine letter is, krijgt 0."}

  - name: alle letters van a tot en met z
    hint: Vergelijk je code letter voor letter met de tabel. Het zijn niet de waarden van het Engelse spel.
    count: all
    given:
      c: {char: a-z}
    steps:
      - run: LetterScore(c)

  - name: een hoofdletter is niets waard
    hint: Alleen kleine letters staan in de tabel.
    steps:
      - run: LetterScore('A')
        want: 0
        mistakes:
          - {got: 1, hint: Je telt hoofdletters mee. Zet c niet om naar een kleine letter.}

  - name: alle andere tekens zijn niets waard
    hint: Alleen de kleine letters van a tot en met z hebben een waarde. Letters met een accent horen daar niet bij.
    count: all
    given:
      c: {char: " -`{-~éëßšλ€"}  # van spatie tot `, van { tot ~, en een paar tekens buiten ASCII
    steps:
      - run: LetterScore(c)

  # Stap 2: ScrabbleScore

  - name: de score van een woord
    points: 2
    hint:
      - De score van een woord is de waarde van de eerste letter plus de score van de rest.
      - De eerste letter is rune(s[0]) en de rest is s[1:]. Stop bij de lege string.
    steps:
      - run: ScrabbleScore("quotums")
        want: 24
        mistakes:
          - {got: 23, hint: "Er ontbreekt één punt. Stop je al vóór de laatste letter?"}
          - {got: 10, hint: Je telt alleen de eerste letter. Tel er de score van de rest bij op.}
          - {got: 25, hint: "Je hebt één punt te veel. Wat geef je terug voor de lege string?"}
      - run: ScrabbleScore("jacquet")
        want: 24
      - run: ScrabbleScore("pyjama")
        want: 20
      - run: ScrabbleScore("abcdefghijklmnopqrstuvwxyz")
        want: 84

  - name: een string zonder letters
    hint: De lege string is je basisgeval. Kijk daarnaar voor je s[0] gebruikt.
    steps:
      - run: ScrabbleScore("?!@#$%^&*()")
        want: 0
      - run: ScrabbleScore("")
        want: 0

  - name: kat, quiz en pizza
    hint: Elke letter telt, ook als ze vaker voorkomt.
    steps:
      - run: ScrabbleScore("kat")
        want: 6
      - run: ScrabbleScore("quiz")
        want: 21
      - run: ScrabbleScore("pizza")
        want: 17
        mistakes:
          - {got: 11, hint: De z komt twee keer voor en telt dus twee keer.}

  - name: de score van willekeurige tekst
    hint: Een teken dat geen kleine letter is, telt voor 0. De letters erna tellen gewoon mee.
    given:
      s:
        one_of:
          - {text: a-z, length: 0..40}
          - {text: "a-zKQZ7é !-", length: 1..12}
    steps:
      - run: ScrabbleScore(s)

  - name: ScrabbleScore is recursief
    hint: Laat ScrabbleScore zichzelf aanroepen voor s[1:], in plaats van een lus te gebruiken.
    rule: recursive
    function: ScrabbleScore
    steps:
      - run: ScrabbleScore("kat")
        want: 6

  # Stap 3: DoubleLetter

  - name: woorden met en zonder dubbele letter
    points: 2
    hint:
      - Vergelijk s[0] met s[1]. Zijn ze gelijk, dan ben je klaar; anders zoek je verder in de rest.
      - Schuif telkens één letter op, geen twee. Een string van minder dan twee letters is je basisgeval.
    steps:
      - run: DoubleLetter("pizza")
        want: true
        mistakes:
          - {got: false, hint: "Als de eerste twee letters verschillen, kan er verderop nog een paar staan. Geef het antwoord voor de rest terug."}
      - run: DoubleLetter("taart")
        want: true
        mistakes:
          - {got: false, hint: "Het paar staat op plaats 1 en 2. Sla je twee letters tegelijk over?"}
      - run: DoubleLetter("quiz")
        want: false

  - name: te kort voor een dubbele letter
    hint: Kijk eerst of s minstens twee letters heeft, en gebruik dan pas s[0] en s[1].
    steps:
      - run: DoubleLetter("a")
        want: false
      - run: DoubleLetter("")
        want: false
      - run: DoubleLetter("aa")
        want: true
        mistakes:
          - {got: false, hint: Twee letters zijn al genoeg voor een paar. Je basisgeval is te ruim.}

  - name: dubbele letters in willekeurige woorden
    hint: Het paar kan ook helemaal vooraan of achteraan staan. Gelijke letters met iets ertussen tellen niet.
    count: 200
    given:
      s:
        one_of:
          - {text: a-c, length: 0..6}
          - {text: a-z, length: 2..30}
    steps:
      - run: DoubleLetter(s)

  - name: DoubleLetter is recursief
    hint: Laat DoubleLetter zichzelf aanroepen voor s[1:], in plaats van een lus te gebruiken.
    rule: recursive
    function: DoubleLetter
    steps:
      - run: DoubleLetter("pizza")
        want: true

  - name: DoubleLetter heeft documentatie
    hint: Zet vlak boven func DoubleLetter, zonder lege regel ertussen, commentaar dat uitlegt wat de functie doet.
    rule: documented
    function: DoubleLetter

  - name: DoubleLetter heeft drie eigen asserties
    hint: Zet in het commentaar boven de functie regels zoals // DoubleLetter("appel") == true
    rule: assertions
    function: DoubleLetter
    at_least: 3
    # Of "!!" of "Aap" een dubbele letter heeft, laat de opgave open.
    settled: strings.Trim(s, "abcdefghijklmnopqrstuvwxyz") == ""
    including:
      een woord met true als uitkomst: want
      een woord met false als uitkomst: "!want"
      een string van minder dan twee letters: len([]rune(s)) < 2

  # Stap 4: HighScoring

  - name: de woorden met een hoge score
    points: 2
    hint:
      - Zoek eerst het antwoord voor words[1:], en beslis dan of words[0] ervoor moet.
      - Met append([]string{words[0]}, rest...) zet je het eerste woord vóór de rest.
    steps:
      - run: HighScoring([]string{"kat", "quiz", "zee", "pizza"}, 10)
        want: [quiz, pizza]
        mistakes:
          - {got: [pizza, quiz], hint: "De volgorde is omgekeerd. Zet het eerste woord vóór de rest, niet erachter."}
          - {got: [kat, zee], hint: Je houdt net de woorden met een te lage score over.}
          - {got: [quiz], hint: "Er ontbreekt een woord. Zoek ook na een goed woord verder, tot en met het laatste."}
          - {got: [], hint: "Is het eerste woord te weinig waard, ga dan toch verder met de rest."}

  - name: geen enkel woord scoort hoog genoeg
    hint: De lege slice is je basisgeval. Kijk daarnaar voor je words[0] gebruikt.
    steps:
      - run: HighScoring([]string{"kat", "zee"}, 10)
        want: []
      - run: HighScoring([]string{}, 10)
        want: []

  - name: precies op de grens
    hint:
      - Minstens n punten betekent dat precies n ook goed is, maar één punt minder niet.
      - Vergelijk de score met n zelf, en gebruik >=.
    count: 50
    given:
      woord: {text: a-z, length: 1..6}
      verschil: -1..1
      n: {expr: ScrabbleScore(woord) + verschil}
    steps:
      - run: HighScoring([]string{woord}, n)

  - name: hoge scores in willekeurige lijsten
    hint: De woorden houden hun volgorde, en een woord dat twee keer voorkomt blijft er twee keer in.
    given:
      words:
        list: [kat, tak, quiz, zee, KAT, {text: a-z, length: 1..8}]
        length: 0..12
      n: [-1..1, 2..25]
    steps:
      - run: HighScoring(words, n)

  - name: HighScoring is recursief
    hint: Laat HighScoring zichzelf aanroepen voor words[1:]. Een lus die ScrabbleScore gebruikt, is niet genoeg.
    rule: recursive
    function: HighScoring
    steps:
      - run: HighScoring([]string{"kat", "quiz", "zee"}, 10)
        want: [quiz]

  # Stap 5: BestWord

  - name: het beste woord
    points: 2
    hint:
      - Vergelijk het eerste woord met het beste woord van de rest.
      - Vergelijk hun ScrabbleScore, en niet de woorden zelf.
    steps:
      - run: BestWord([]string{"kat", "quiz", "zee", "pizza"})
        want: quiz
        mistakes:
          - {got: zee, hint: Je vergelijkt de woorden alfabetisch. Vergelijk hun scores.}
          - {got: pizza, hint: "pizza is het langste en het laatste woord, maar quiz is meer waard."}
          - {got: kat, hint: "kat heeft de laagste score. Staat je vergelijking omgekeerd?"}

  - name: bij een gelijke score wint het eerste woord
    hint: Kies het eerste woord ook als het evenveel waard is als het beste van de rest.
    steps:
      - run: BestWord([]string{"kat", "tak"})
        want: kat
        mistakes:
          - {got: tak, hint: "Bij een gelijke score wint nu het laatste woord. Kijk of je > of >= nodig hebt."}
      - run: BestWord([]string{"en", "tak", "de", "kat"})
        want: tak
      - run: BestWord([]string{"KAT", "QUIZ"})
        want: KAT
        mistakes:
          - {got: "", hint: "Ook als alle woorden 0 punten waard zijn, wint het eerste."}

  - name: een lijst met één woord
    hint: Een lijst met één woord is je basisgeval.
    steps:
      - run: BestWord([]string{"zee"})
        want: zee

  # Korte lijsten, want ook een oplossing die BestWord(words[1:]) twee keer aanroept is juist.
  - name: het beste woord van willekeurige lijsten
    hint: Het beste woord kan overal staan, ook helemaal achteraan. Van gelijke scores wint de eerste.
    count: 200
    given:
      words:
        list: [{text: aegl, length: 1..3}, {text: a-z, length: 1..4}]
        length: 1..8
    steps:
      - run: BestWord(words)

  - name: BestWord is recursief
    hint: Laat BestWord zichzelf aanroepen voor words[1:]. Een lus die ScrabbleScore gebruikt, is niet genoeg.
    rule: recursive
    function: BestWord
    steps:
      - run: BestWord([]string{"kat", "quiz", "zee"})
        want: quiz
