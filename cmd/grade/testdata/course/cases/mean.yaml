title: A whole program

cases:
  - name: three numbers
    stdin: 1 2 6
    output: |
      count 3
      mean 3.0000
  - name: arguments
    args: [-n, "2"]
    stdin: 1 2 6
    output: "count 2\nmean 1.5000"
  - name: an exit status
    stdin: ""
    output: no numbers
    exit: 1
    mistakes:
      - {exit: 0, hint: End with os.Exit(1).}
  - name: a tolerance for numbers in the output
    stdin: 0 0 1
    output: "count 3\nmean 0.33"
    tolerance: 0.01
  - name: input and output from files
    stdin: {file: mean/in.txt}
    output: {file: mean/out.txt}
  - name: each step is a run of its own
    steps:
      - {args: [-n, "1"], stdin: 4 8, output: "count 1\nmean 4.0000"}
      - {stdin: 4 8, output: "COUNT 2\nMEAN 6.0000", ignore: [case]}
