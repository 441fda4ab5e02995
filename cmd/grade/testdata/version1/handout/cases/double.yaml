withheld: 1
cases:
  - {run: Double(3), want: 6}
  - name: any number
    count: 5
    given: {n: 3..99}
    run: Double(n)
