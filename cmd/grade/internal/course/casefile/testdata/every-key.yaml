title: Elke sleutel
limits: {case: 500ms, total: 1m30s, memory: 1.5GB, output: 64KiB, source: 50kB, stack: 8 MB}   # elk apart
imports: {allow: [os/exec], deny: [sort, net/...]}
helpers: |                        # voor de stappen
  func rij(s string) []string { return strings.Fields(s) }
checkers: |
  func isDeelsom(getallen []int, som int, antwoord []int) string { return "" }   // "" is goed
withheld: 4
equivalent:
  - {function: BestWord, from: ">=", to: ">", reason: Gelijke woorden wisselen niets.}
cases:
  - name: een kaart verwijderen
    points: 2.5                   # breuken mogen
    hint: Keer beide buren om.    # bij een fout
    hidden: false                 # zichtbaar
    steps:
      - run: k := NewKaarten(rij("ah 3S kc"))
      - run: fmt.Println(k.Verwijder(1))
        output: "AH >< KC"
        ignore: [trailing-space, case]
      - run: k.Verwijder("ah").Eilanden()
        want: 1
        mistakes:
          - {got: 2, hint: Een rand is geen eiland.}
          - {panic: oei, hint: Let op de rand.}
      - run: k.Verwijder(42)
        error: ongeldige kaart
  - run: NewKaarten([]any{"ah", 42})      # een stap
    panic: café
    hint: [eerste, tweede]
  - run: Gemiddelden("in.txt")
    hidden: true
    files: {in.txt: "1 2\n"}
    wrote: {uit/som.txt: {file: groot/in.txt}}
    want_file: groot/w.json
    tolerance: 0.01
    unordered: true
  - run: Deelsom([]int{1, 2, 3}, 4)
    check: isDeelsom
  - args: [-n, 3]
    stdin: {file: groot/in.txt}
    output: |
      een
      twee
    exit: 1
  - count: 20
    given:
      n: {range: -1..40, type: int8}
      x: 0.5..2.5
      kleur: {one_of: [klaveren, ruiten]}
      c: {char: a-c!?-}
      kaart: {join: [[2..10, J], [C, 1.50]]}
      words: {list: {text: a-z, length: 1..6}, length: 8, distinct: ignoring-case}
      w: {from: words}
      grens: {expr: ScrabbleScore(w) + 1}
    where: len(w) != 1
    steps:
      - run: k := NewKaarten(words)
      - repeat: 1..12
        pick:
          - {weight: 3, given: {v: {from: words}}, run: k.Verwijder(v)}
          - steps:
              - run: k.Eilanden()
  - rule: forbid
    function: Kaarten.Verwijder
    calls: [sort.*, append]
  - rule: assertions
    function: DoubleLetter
    at_least: 3
    including:
      een met true: want
      een kort woord: len(s) < 2
