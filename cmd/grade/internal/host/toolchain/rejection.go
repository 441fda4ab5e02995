package toolchain

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/host/sandbox"
	"example.com/grade/cmd/grade/internal/text/diag"
)

// Rejection is the error of a tool that refused the source, or hit a limit on
// it. Any other error is the grader's own, and must not cost anyone a mark.
type Rejection struct {
	Messages []Message // may be empty if Limit is set
	Limit    Limit
	Output   string // what the tool printed, up to a megabyte
}

// Message is one complaint of a tool.
type Message struct {
	Pos  diag.Pos // File is as in [Package.Files]; zero if the place is unknown
	Text string   // lines after the first start with a tab
}

// Limit names a limit that a tool hit.
type Limit int

// The limits.
const (
	NoLimit       Limit = iota // the tool refused the source within its limits
	LimitCPU                   // Limits.CPU
	LimitMemory                // Limits.Memory
	LimitFileSize              // Limits.FileSize, or the tool's own bound on a variable's size
)

func limitOf(overrun sandbox.Overrun) Limit {
	switch overrun {
	case sandbox.OverrunCPU:
		return LimitCPU
	case sandbox.OverrunMemory:
		return LimitMemory
	case sandbox.OverrunFileSize:
		return LimitFileSize
	default:
		return NoLimit
	}
}

// Error returns the messages, one below the other, or else names the limit.
func (r *Rejection) Error() string {
	if len(r.Messages) == 0 {
		return "the build needs too much " + [...]string{"", "time", "memory", "space"}[r.Limit]
	}
	lines := make([]string, len(r.Messages))
	for i, m := range r.Messages {
		lines[i] = m.Text
		if m.Pos.File != "" {
			lines[i] = m.Pos.String() + ": " + m.Text
		}
	}
	return strings.Join(lines, "\n")
}

// blameSource reads the compiler's output. The source is to blame only if a
// message has a position, and none tells of trouble with the compiler itself
// or with a package that it should have been given.
func blameSource(output string, spellings map[string]string, provided func(path string) bool) *Rejection {
	r := &Rejection{Output: output}
	blamed := false
	for _, entry := range entries(output) {
		m, placed := parseMessage(entry, spellings)
		if rest, ok := strings.CutPrefix(m.Text, "could not import "); ok {
			if path, _, _ := strings.Cut(rest, " "); provided(path) {
				return nil
			}
		}
		if crashed(m.Text) {
			return nil
		}

		if tooLarge(m.Text) {
			r.Limit, placed = LimitFileSize, true
		}
		blamed = blamed || placed
		r.Messages = append(r.Messages, m)
	}

	if !blamed {
		return nil
	}
	return r
}

// blameProgram reads the linker's output. Source that compiles can fail to link
// in only a few ways, so all else is taken for the grader's trouble.
func blameProgram(output string) *Rejection {
	r := &Rejection{Output: output}
	for _, entry := range entries(output) {
		switch {
		case containsAny(entry, "too much data", "symbol too large", "is too big", "program too large"):
			r.Limit = LimitFileSize
		case !containsAny(entry, "function main is undeclared", "nosplit stack over", "invalid reference to"):
			continue
		}
		r.Messages = append(r.Messages, Message{Text: entry})
	}
	if len(r.Messages) == 0 {
		return nil
	}
	return r
}

// crashed reports whether a message starts the report of a crash of the compiler
// itself.
func crashed(text string) bool {
	start, _, found := strings.Cut(text, ": ")
	openings := []string{"internal compiler error", "panic", "fatal error", "SIGQUIT", "SIGABRT"}
	return found && slices.Contains(openings, start)
}

// tooLarge reports whether a message is about a type or variable of gigabytes. A
// message that quotes a string may hold any words, so it never counts.
func tooLarge(text string) bool {
	if strings.ContainsAny(text, "\"`") {
		return false
	}
	return containsAny(text, "symbol too large", "stack frame too large", "larger than address space") ||
		strings.HasPrefix(text, "type ") && strings.HasSuffix(text, " too large")
}

func containsAny(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}

// entries splits output into messages: a line with the indented lines under it.
func entries(output string) (list []string) {
	start := 0
	for i := range len(output) {
		if last := i == len(output)-1; last || output[i] == '\n' && output[i+1] != '\t' {
			if entry := strings.TrimSpace(output[start : i+1]); entry != "" {
				list = append(list, entry)
			}
			start = i + 1
		}
	}
	return list
}

// parseMessage reads "file:line:col: text", where the column is optional and
// the file's name may hold anything. It reports whether there was a position;
// m has it only if the file is one of spellings.
func parseMessage(entry string, spellings map[string]string) (m Message, placed bool) {
	first, _, _ := strings.Cut(entry, "\n")
	m.Text = entry
	for i := range len(first) {
		if first[i] != ':' {
			continue
		}
		line, col, text, ok := cutPosition(entry[i:])
		if !ok {
			continue
		}
		if file, known := spellings[filepath.ToSlash(first[:i])]; known {
			return Message{Pos: diag.Pos{File: file, Line: line, Col: col}, Text: text}, true
		}
		if !placed {
			m.Text, placed = text, true
		}
	}
	return m, placed
}

// cutPosition reads ":line:col: text" or ":line: text".
func cutPosition(s string) (line, col int, text string, ok bool) {
	numbers, text, ok := strings.Cut(s[1:], ": ")
	lineText, colText, hasCol := strings.Cut(numbers, ":")
	line, err := strconv.Atoi(lineText)
	if err == nil && hasCol {
		col, err = strconv.Atoi(colText)
	}
	return line, col, text, ok && err == nil
}
