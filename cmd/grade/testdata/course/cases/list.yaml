title: A linked list
limits: {stack: 32MB}

cases:
  - name: nested pointers
    run: Of(1, 2)
    want: {Value: 1, Next: {Value: 2, Next: null}}
  - name: a nil pointer
    run: Of()
    want: null
  - name: an iterator
    steps:
      - run: Of(3, 1, 2).All()
        want: [3, 1, 2]
      - run: Of().All()
        want: []
  - name: an iterator that is stopped early
    run: |
      sum := 0
      for v := range Of(1, 2, 3, 4).All() {
        if v > 2 {
          break
        }
        sum += v
      }
      sum
    want: 3
  - name: Reverse reuses the nodes
    steps:
      - run: first := Of(1, 2, 3)
      - run: last := first.Next.Next
      - run: Reverse(first) == last
        want: true
      - run: first
        want: {Value: 1}
  - name: an opaque type without GoString is compared by String
    run: new(Stack).Push(1).Push(2)
    want: stack[2 1]
  - name: the case goes on after a panic that it expects
    steps:
      - run: var s Stack
      - run: s.Pop()
        panic: empty stack
        mistakes:
          - {got: 0, hint: An empty stack has no value to return.}
      - run: s.Push(7).Pop()
        want: 7
  - name: random pushes and pops
    count: 20
    given:
      first: 0..9
    steps:
      - run: s := new(Stack).Push(first)
      - repeat: 1..10
        pick:
          - weight: 2
            given: {v: -5..5}
            steps:
              - run: s.Push(v)
              - run: s.String()
          - run: s.Pop()
  - name: Len is recursive
    rule: recursive
    function: Node.Len
    steps:
      - run: Of(4, 5, 6).Len()
        want: 3
  - name: Len has no loops
    rule: no-loops
    function: Node.Len
