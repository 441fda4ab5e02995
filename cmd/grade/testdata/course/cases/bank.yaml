title: Sentinel errors

cases:
  - name: a nil error is dropped, so calls chain
    run: Open(10).Withdraw(3) + 1
    want: 8
  - run: Open(-1)
    error: negative amount
    mistakes:
      - {panic: negative amount, hint: Return the error.}
      - {error: insufficient funds, hint: That error is for withdrawals.}
  - name: an error ends a chain
    run: Open(-1).Balance()
    error: negative amount
  - name: an error as the only result is lifted too
    steps:
      - run: Check(0)
      - run: Check(-1)
        error: negative amount
  - name: the case goes on after an error that it expects
    points: 1.5
    hint: A refusal leaves the balance as it was.
    steps:
      - run: a := Open(10)
      - run: a.Withdraw(61)
        error: "withdraw 61: insufficient funds"
      - run: a.Balance()
        want: 10
  - name: an error taken by an assignment
    steps:
      - run: _, err := Open(0).Withdraw(99)
      - run: errors.Is(err, ErrFunds)
        want: true
      - run: a, err := Open(5)
      - run: err == nil && a.Balance() == 5
        want: true
  - name: an error taken as an argument
    run: errors.Is(Check(-1), ErrNegative)
    want: true
  - name: the whole overdraft
    hidden: true
    points: 2
    hint: The limit itself is allowed.
    run: Open(4321).Withdraw(4321 + Overdraft)
    want: -50
  - hidden: true
    run: Open(8765).Withdraw(-1234)
    error: negative amount
  - name: around the limit
    hidden: true
    count: 20
    given:
      deposit: 0..500
      over: [-1, 0, 1]
      amount: {expr: deposit + Overdraft + over}
    steps:
      - run: Open(deposit).Withdraw(amount)
