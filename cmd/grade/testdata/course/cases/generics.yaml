title: Generics with a callback

helpers: |
  func even(n int) bool { return n%2 == 0 }

  func initial(s string) string { return strings.ToUpper(s[:1]) }

cases:
  - name: a callback from the library
    run: Map([]int{1, 20}, strconv.Itoa)
    want: [1, 20]
  - name: a callback that uses the case's variables
    steps:
      - run: var seen []int
      - run: Map([]int{5, 6}, func(n int) float64 { seen = append(seen, n); return float64(n) / 2 })
        want: [2.5, 3]
      - run: seen
        want: [5, 6]
  - name: elements of type any
    run: Map([]int{0, 1, 2, 3}, func(i int) any { return []any{7, "seven", true, nil}[i] })
    want: [7, seven, true, null]
  - name: maps are read by their key type
    steps:
      - run: GroupBy([]int{1, 2, 3}, even)
        want: {true: [2], false: [1, 3]}
      - run: GroupBy([]string{"no", "010", "on"}, func(s string) int { return len(s) })
        want: {2: [no, on], 3: [010]}
  - name: any order
    run: 'Entries(map[string]int{"a": 1, "b": 2, "c": 2})'
    want: [{First: c, Second: 2}, {First: a, Second: 1}, {First: b, Second: 2}]
    unordered: true
  - name: a method of a generic type
    run: Pair[string, rune]{"x", 'y'}.Swap()
    want: {First: y, Second: x}
  - name: random words
    count: 20
    given:
      words: {list: {text: a-cA-C, length: 1..3}, length: 1..6, distinct: ignoring-case}
      word: {from: words}
    steps:
      - run: GroupBy(words, initial)[initial(word)]
      - run: Entries(GroupBy(words, initial))
        unordered: true
