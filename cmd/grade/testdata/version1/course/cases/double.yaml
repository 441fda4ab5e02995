cases:
  - {run: Double(3), want: 6}
  - {run: Double(-4), want: -8, hidden: true}
  - name: any number
    count: 5
    given: {n: 3..99}
    run: Double(n)
