package try

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/escape"
	"example.com/grade/cmd/grade/internal/text/i18n"
	"example.com/grade/cmd/grade/internal/text/term"
)

// Run runs the steps in order. One that reads its input gets lines from in.
func (s *Session) Run(ctx context.Context, steps []string, in io.Reader) error {
	s.input = newReader(in).allInput
	for _, typed := range steps {
		lines := strings.Split(typed, "\n")
		for i := range lines {
			lines[i] = withoutPrompt(lines[i])
		}
		if typed = strings.Join(lines, "\n"); isBlank(typed) {
			continue
		}
		if err := cmp.Or(s.try(ctx, typed), s.out.err); err != nil {
			return err
		}
	}
	return nil
}

// Read runs the steps that in holds, until it ends. A step that reads its input gets the lines
// that follow it. With prompts, each line is asked for, as suits a terminal that cannot edit them.
func (s *Session) Read(ctx context.Context, in io.Reader, prompts bool) error {
	r := newReader(in)
	s.input = r.input
	for {
		typed, err := s.readStep(func(prompt string) (string, error) {
			if prompts {
				_, _ = io.WriteString(s.out.w, prompt) // a failure shows when the outcome is written
			}
			return r.line(ctx)
		})
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = s.try(ctx, typed)
		}
		if err = cmp.Or(err, s.out.err); err != nil {
			return err
		}
	}
}

// Prompt reads steps from a terminal, until the user leaves. If failure is not nil, the steps
// that led to it have been taken, and its call stands ready on the first line.
func (s *Session) Prompt(ctx context.Context, keys *term.Keys, failure *result.Failure) error {
	editor := keys.Edit(s.out.w)
	defer editor.Close()
	var err error
	if editor.While(ctx, func(ctx context.Context) { err = s.refresh(ctx) }); err != nil {
		return withoutInterruption(err)
	}
	s.greet()
	t := terminal{editor: editor}
	call, stdin := s.prepare(ctx, editor, failure)

	for s.out.err == nil {
		typed, err := s.readStep(func(prompt string) (string, error) { return editor.ReadLine(ctx, prompt) })
		if errors.Is(err, term.ErrInterrupted) {
			s.out.note(i18n.T("To leave, type exit or press Ctrl-D.", "Typ exit of druk op Ctrl-D om te stoppen."))
			continue
		} else if err != nil {
			return withoutInterruption(err)
		}

		if t.ahead = ""; typed == call {
			t.ahead, call = stdin, ""
		}
		s.input = t.input
		editor.While(ctx, func(ctx context.Context) { err = s.try(ctx, typed) })
		if withoutInterruption(err) != nil {
			s.out.text(i18n.Describe(err).In(s.out.options.Lang)) // a file may be gone for a moment
		} else if err != nil {
			s.out.note(i18n.T("The step was interrupted.", "De stap is onderbroken."))
		}
	}
	return s.out.err
}

// withoutInterruption returns nil for an error that only says that the user wants to stop.
func withoutInterruption(err error) error {
	if errors.Is(err, context.Canceled) || errors.Is(err, term.ErrInterrupted) || errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func (s *Session) greet() {
	s.out.note(i18n.T("Try your code for %s. Type help for more, or exit to leave.",
		"Probeer je code voor %s. Typ help voor uitleg, of exit om te stoppen.", s.options.Exercise.Name))
	if s.solution.Refusal() == nil && s.solution.IsProgram() {
		s.out.note(i18n.T("%s runs your whole program.", "Met %s voer je je hele programma uit.", runCommand))
	}
}

// prepare takes the steps that led to a failure, and types its call. It returns that call and
// its input. A Go test has no steps to take.
func (s *Session) prepare(ctx context.Context, editor *term.Editor, f *result.Failure) (call, stdin string) {
	if f == nil || f.Call == "" || strings.HasPrefix(f.Call, "go test") || s.solution.Refusal() != nil {
		return "", ""
	}
	if _, isRun := programArgs(f.Call); !isRun {
		for _, typed := range f.Steps {
			if s.keep(ctx, step{typed: typed, code: typed, declares: strings.Contains(typed, ":=")}) {
				s.out.step(typed)
				for line := range strings.Lines(typed) {
					editor.Remember(strings.TrimSuffix(line, "\n"))
				}
			}
		}
	}
	editor.Type(strings.ReplaceAll(f.Call, "\n", string(term.KeyEnter)))
	return f.Call, f.Stdin
}

// readStep reads lines until they form a step, and answers a request for help itself. The error
// is io.EOF at the end of the input, and if the user asks to leave.
func (s *Session) readStep(read func(prompt string) (string, error)) (string, error) {
	var lines []string
	for prompt := promptFirst; ; {
		line, err := read(prompt)
		if err != nil && (lines == nil || !errors.Is(err, io.EOF)) {
			return "", err
		}
		lines = append(lines, withoutPrompt(line))

		switch typed := strings.TrimSpace(strings.Join(lines, "\n")); {
		case isBlank(typed):
			lines, prompt = nil, promptFirst
		case s.isCommand(typed, "exit", "quit", "stop"):
			return "", io.EOF
		case s.isCommand(typed, "help", "hulp", "?"):
			s.help()
			lines = nil
		case err != nil || !goesOn(typed) || slices.Equal(lines[max(len(lines)-2, 0):], []string{"", ""}):
			return typed, nil
		default:
			prompt = promptMore
		}
	}
}

// isCommand reports whether one of the words was typed, and means nothing in the student's code.
func (s *Session) isCommand(typed string, words ...string) bool {
	word := strings.TrimSuffix(typed, "()")
	return slices.Contains(words, word) && (s.solution == nil || !slices.Contains(s.solution.Names(), word)) &&
		!slices.ContainsFunc(s.memory, func(m step) bool { return m.declares && strings.HasPrefix(m.typed, word+" ") })
}

func (s *Session) help() {
	s.out.note(i18n.T(
		"Type a call, or any other Go, as in the statement's examples. You see its value, or its error if that is "+
			"not nil. A variable that you make with := lasts, and packages need no import. What you save in your "+
			"editor counts from the next step on.\n"+
			"The up arrow recalls a line. Ctrl-C drops a line or stops a step, and exit or Ctrl-D leaves.",
		"Typ een aanroep of andere Go, zoals in de voorbeelden van de opgave. Je ziet de waarde, of de fout als die "+
			"niet nil is. Een variabele die je met := maakt blijft bestaan, en packages hoef je niet te importeren. "+
			"Wat je in je editor opslaat, telt vanaf de volgende stap.\n"+
			"Met het pijltje omhoog haal je een regel terug. Ctrl-C wist een regel of stopt een stap, en met exit of "+
			"Ctrl-D sluit je af."))
	if s.solution != nil && len(s.solution.Functions()) > 0 {
		s.out.note(i18n.T("Your functions: %s", "Jouw functies: %s", strings.Join(s.solution.Functions(), ", ")))
	}
}

// A terminal asks the user for a step's input.
type terminal struct {
	editor *term.Editor
	ahead  string // the lines that are given before the user is asked
}

// input is a [lineSource].
func (t *terminal) input(ctx context.Context, prompt string) (string, bool, error) {
	ahead, rest, _ := strings.Cut(t.ahead, "\n")
	if t.ahead != "" {
		t.ahead = rest
		t.editor.Type(ahead + string(term.KeyEnter))
	}
	line, err := t.editor.ReadLine(ctx, escape.Line(prompt))
	if err != nil {
		return "", true, err
	}
	return line + "\n", true, nil
}

// A reader reads lines from a file, a pipe, or a terminal that cannot edit them.
type reader struct{ in *bufio.Reader }

func newReader(in io.Reader) reader { return reader{bufio.NewReaderSize(in, 1<<20)} }

// line returns the next line without its line end. It gives up when ctx ends.
func (r reader) line(ctx context.Context) (string, error) {
	var line string
	done := make(chan error, 1)
	go func() {
		var err error
		line, err = r.in.ReadString('\n')
		done <- err
	}()

	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case err := <-done:
		if line != "" {
			err = nil
		}
		return strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r"), err
	}
}

// input is a [lineSource].
func (r reader) input(ctx context.Context, _ string) (string, bool, error) {
	line, err := r.line(ctx)
	if err != nil {
		return "", false, err
	}
	return line + "\n", false, nil
}

// allInput is a [lineSource] that gives all the lines that have arrived.
func (r reader) allInput(ctx context.Context, prompt string) (string, bool, error) {
	first, _, err := r.input(ctx, prompt)
	if err != nil {
		return "", false, err
	}
	arrived, _ := r.in.Peek(r.in.Buffered()) // neither this nor Discard has to read
	rest := string(arrived[:bytes.LastIndexByte(arrived, '\n')+1])
	_, _ = r.in.Discard(len(rest))
	return first + strings.ReplaceAll(rest, "\r\n", "\n"), false, nil
}
