title: Text and files
imports: {allow: [net/url]}

cases:
  - name: for a string, no is text
    run: YesNo(false)
    want: no
  - name: for a string, 010 is text
    run: Pad(10)
    want: 010
  - name: a rune is a character or an unquoted number
    steps:
      - run: Last("café")
        want: é
      - run: Last("A")
        want: 65
      - run: Last("route 7")
        want: "7"
  - name: an allowed import
    run: Escape("a b&c")
    want: a+b%26c
  - name: standard input and output
    run: Number()
    stdin: |
      one
      two
    output: |
      1: one
      2: two
    mistakes:
      - {output: "0: one\n1: two", hint: Count from 1.}
  - name: an earlier case's end of input does not count
    run: Number()
    stdin: again
    output: "1: again"
  - name: differences that are ignored
    run: Number()
    stdin: "Loud  \n"
    output: "1: loud"
    ignore: [trailing-space, case]
  - name: printing fails nothing without output
    run: fmt.Println("debugging"); YesNo(true)
    want: yes
  - name: files are read and written
    steps:
      - run: Shout("in.txt", "out.txt")
        files: {in.txt: "hello\n"}
        wrote: {out.txt: "HELLO\n", in.txt: "hello\n"}
      - run: string(os.ReadFile("out.txt"))
        want: "HELLO\n"
  - name: each case starts in an empty folder
    run: errors.Is(Shout("in.txt", "out.txt"), fs.ErrNotExist)
    want: true
  - name: contents from files
    run: Shout("notes/poem.txt", "loud.txt")
    files: {notes/poem.txt: {file: text/quiet.txt}}
    wrote: {loud.txt: {file: text/loud.txt}}
  - name: every combination
    count: all
    given:
      stem: {one_of: [x, {join: [[a, b], [1..2]]}]}
      c: {char: "é0-2-"}
      b: [true, false]
    where: b || c != '-'
    steps:
      - run: Last(stem + string(c))
      - run: fmt.Print(YesNo(b))
