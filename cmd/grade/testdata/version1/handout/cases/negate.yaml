cases:
  - {run: Negate(1), want: -1}
