title: Subset sum

checkers: |
  func isSubset(numbers []int, sum int, subset []int, ok bool) string {
    sums := map[int]bool{0: true}
    for _, n := range numbers {
      for s := range maps.Clone(sums) {
        sums[s+n] = true
      }
    }
    if ok != sums[sum] {
      return fmt.Sprintf("the second result should be %t", sums[sum])
    }
    if !ok {
      return ""
    }
    left, total := slices.Clone(numbers), 0
    for _, n := range subset {
      i := slices.Index(left, n)
      if i < 0 {
        return fmt.Sprintf("%d is used more often than it was given", n)
      }
      left, total = slices.Delete(left, i, i+1), total+n
    }
    if total != sum {
      return fmt.Sprintf("the subset adds up to %d, not %d", total, sum)
    }
    return ""
  }

cases:
  - name: several right answers
    points: 2
    run: Subset([]int{1, 2, 3, 4}, 5)
    check: isSubset
  - name: no answer
    run: Subset([]int{2, 4}, 3)
    check: isSubset
  - name: random numbers
    count: 30
    given:
      numbers: {list: 1..12, length: 0..7, distinct: true}
      sum: 0..30
    steps:
      - run: Subset(numbers, sum)
        check: isSubset
