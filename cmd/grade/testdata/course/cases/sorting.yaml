title: Sorting in place
limits: {case: 3s, total: 20s, memory: 512MB, output: 64KB, source: 20000B}
imports: {deny: [sort]}

equivalent:
  - {function: Sort, from: "<", to: "<=", reason: Swapping equal numbers changes nothing.}

cases:
  - name: a function without a result
    steps:
      - run: xs := []int{3, -1, 2, 3}
      - run: Sort(xs)
      - run: xs
        want: [-1, 2, 3, 3]
        mistakes:
          - {got: [3, -1, 2, 3], hint: You sorted a copy.}
          - {got: [3, 3, 2, -1], hint: The least element comes first.}
  - name: several statements on a line
    run: xs := []int{9, 8, 7, 6}; unused := 1; Sort(xs[1:]); xs
    want: [9, 6, 7, 8]
  - name: nil and empty slices are equal
    steps:
      - run: Sorted(nil)
        want: []
      - run: Sorted([]int{})
        want: null
  - name: several results
    steps:
      - run: MinMax([]int{4, -2, 9})
        want: [-2, 9, true]
      - run: MinMax(nil)
        want: [0, 0, false]
  - name: a want from a file
    run: Sorted([]int{10, 9, 8, 7, 6, 5, 4, 3, 2, 1})
    want_file: sorting/ten.json
  - name: random slices
    count: 30
    given:
      xs: {list: -9..9, length: 0..12}
    steps:
      - run: IsSorted(xs)
      - run: Sort(xs)
      - run: xs
      - run: IsSorted(xs)
  - name: Sorted leaves its argument alone
    rule: unchanged
    function: Sorted
    steps:
      - run: Sorted([]int{2, 3, 1})
        want: [1, 2, 3]
  - name: Sort does its own sorting
    rule: forbid
    function: Sort
    calls: [sort.*, slices.Sort, slices.SortFunc, slices.Sorted, append]
  - name: IsSorted is documented
    rule: documented
    function: IsSorted
  - name: IsSorted has assertions
    rule: assertions
    function: IsSorted
    at_least: 2
    including:
      a sorted slice: want
      an unsorted slice: "!want && len(xs) > 1"
