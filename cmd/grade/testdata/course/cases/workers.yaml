title: Goroutines and channels

cases:
  - name: a channel yields a list
    hint: Close the channel after the last value.
    steps:
      - run: Count(3)
        want: [1, 2, 3]
      - run: Count(0)
        want: []
  - name: a goroutine lives on between steps
    steps:
      - run: c := Count(3)
      - run: <-c
        want: 1
      - run: c
        want: [2, 3]
  - name: merged in any order
    run: Merge(Count(2), Count(3))
    want: [1, 1, 2, 2, 3]
    unordered: true
  - name: tasks that need each other
    hint: Start all tasks before you wait for any.
    run: |
      c, got := make(chan string), ""
      Together(func() { got = <-c }, func() { c <- "ping" })
      got
    want: ping
  - name: printing from a goroutine
    run: Together(func() { fmt.Println("done") })
    output: done
  - name: a duration
    steps:
      - run: Backoff(45*time.Second, 1)
        want: 1m30s
      - run: Backoff(125*time.Millisecond, 2)
        want: 0.5s
