package python

import (
	"iter"
	"slices"
	"strings"
)

// A Module is the outline of Python code: what it defines, and its logical lines.
type Module struct {
	Functions []*Function // without the methods
	Classes   []*Class
	Lines     Lines // all of them, without comments and docstrings
}

// A Class is a class definition.
type Class struct {
	Name    string
	Base    string // the first class that it derives from, or ""
	Methods []*Function
}

// A Function is the definition of a function or a method.
type Function struct {
	Name       string
	Parameters []Parameter // of a method, without self
	Result     string      // its annotation as written, or ""
	Body       Lines
}

// A Parameter is one of a function's.
type Parameter struct {
	Name       string
	Star       string // "*" or "**" if it gathers arguments
	Annotation string // as written, or ""
	Default    *Node  // nil if it has none
}

// Lines are logical lines of code, without their indentation.
type Lines []string

// Outline reads the definitions in source. It skips what it cannot read, so source may also
// be prose with code in it.
func Outline(source string) *Module {
	m := &Module{}
	var class *Class
	var function *Function
	var classIndent, functionIndent int
	static := false
	for indent, line := range logicalLines(source) {
		m.Lines = append(m.Lines, line)
		if function != nil && indent > functionIndent {
			function.Body = append(function.Body, line)
			continue
		}
		if function = nil; indent <= classIndent {
			class = nil
		}

		if c, err := parse(line, 0, (*parser).classHead); err == nil {
			m.Classes, class, classIndent = append(m.Classes, c), c, indent
		} else if f, err := parse(line, 0, (*parser).functionHead); err == nil {
			function, functionIndent = f, indent
			if class == nil {
				m.Functions = append(m.Functions, f)
			} else if class.Methods = append(class.Methods, f); !static && len(f.Parameters) > 0 {
				f.Parameters = f.Parameters[1:]
			}
		}
		static = line == "@staticmethod"
	}
	return m
}

// logicalLines yields the lines of source that hold code, each with the width of its indentation.
func logicalLines(source string) iter.Seq2[int, string] {
	const longest = 16 << 10 // bounds the search for a bracket that prose never closes
	return func(yield func(int, string) bool) {
		for source != "" {
			whole := LogicalLine(source[:min(len(source), longest)])
			source = source[min(len(whole)+1, len(source)):]
			line := strings.TrimSpace(whole)
			s := scanner{source: line}
			if first := s.next(); first.kind == end || first.kind == quoted && s.next().kind == end {
				continue
			}
			if !yield(len(whole)-len(strings.TrimLeft(whole, " \t")), line) {
				return
			}
		}
	}
}

func (p *parser) classHead() *Class {
	p.expect("class")
	c := &Class{Name: p.name().Text}
	if p.accept("(") {
		if bases := p.until(")", p.argument); len(bases) > 0 && bases[0].Kind == Name {
			c.Base = bases[0].Text
		}
	}
	p.suite()
	return c
}

func (p *parser) functionHead() *Function {
	p.expect("def")
	f := &Function{Name: p.name().Text}
	p.expect("(")
	for more := true; more && !p.is(")"); more = p.accept(",") {
		if parameter := p.parameter(); parameter.Name != "" {
			f.Parameters = append(f.Parameters, parameter)
		}
	}
	p.expect(")")
	if p.accept("-") {
		p.expect(">")
		f.Result = p.annotation(":")
	}
	if rest := p.suite(); rest != "" {
		f.Body = Lines{rest}
	}
	return f
}

// parameter reads a parameter. The marks / and * give one without a name.
func (p *parser) parameter() (parameter Parameter) {
	if p.is("*", "**", "/") {
		if parameter.Star = p.advance().text; p.is(",", ")") {
			return Parameter{}
		}
	}
	parameter.Name = p.name().Text
	if p.accept(":") {
		parameter.Annotation = p.annotation(",", "=", ")")
	}
	if p.accept("=") {
		parameter.Default = p.expression()
	}
	return parameter
}

// annotation returns the text up to one of the tokens that end it, outside its own brackets.
func (p *parser) annotation(ends ...string) string {
	start := p.token.start
	for depth := 0; p.token.kind != end && (depth > 0 || !p.is(ends...)); p.advance() {
		if p.is("[", "(") {
			depth++
		} else if p.is("]", ")") {
			depth--
		}
	}
	return p.source[start:max(start, p.lastEnd)]
}

// suite reads the colon of a head, and returns what follows it on its line.
func (p *parser) suite() string {
	p.expect(":")
	rest := p.source[p.token.start:]
	for p.token.kind != end {
		p.advance()
	}
	return rest
}

// Add adds the definitions of other whose names m does not define, but not its lines.
func (m *Module) Add(other *Module) {
	for _, f := range other.Functions {
		if m.Function(f.Name) == nil {
			m.Functions = append(m.Functions, f)
		}
	}
	for _, c := range other.Classes {
		if m.Class(c.Name) == nil {
			m.Classes = append(m.Classes, c)
		}
	}
}

// Fold drops what differs between Python's and Go's spelling of a name.
func Fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

func named(functions []*Function, name string) *Function {
	for _, f := range functions {
		if Fold(f.Name) == Fold(name) && strings.HasPrefix(f.Name, "__") == strings.HasPrefix(name, "__") {
			return f
		}
	}
	return nil
}

// Function returns the function of that name, in either language's spelling, or nil.
func (m *Module) Function(name string) *Function { return named(m.Functions, name) }

// Class returns the class of that name, in either language's spelling, or nil.
func (m *Module) Class(name string) *Class {
	for _, c := range m.Classes {
		if Fold(c.Name) == Fold(name) {
			return c
		}
	}
	return nil
}

// Ancestry returns the class of that name and those that it derives from, nearest first.
func (m *Module) Ancestry(class string) (classes []*Class) {
	for c := m.Class(class); c != nil && !slices.Contains(classes, c); c = m.Class(c.Base) {
		classes = append(classes, c)
	}
	return classes
}

// Method returns a method that a class has or inherits, and the class that defines it, or nil.
func (m *Module) Method(class, name string) (*Function, *Class) {
	for _, c := range m.Ancestry(class) {
		if f := named(c.Methods, name); f != nil {
			return f, c
		}
	}
	return nil, nil
}

// Lambda returns a function that only returns an expression as a lambda, and any other as nil.
func (f *Function) Lambda() *Node {
	returns := f.Body.Returns()
	if len(f.Body) != 1 || len(returns) != 1 || !strings.HasPrefix(f.Body[0], "return") {
		return nil
	}
	lambda := &Node{Kind: Lambda, Source: f.Name}
	for _, p := range f.Parameters {
		if p.Star != "" || p.Default != nil {
			return nil
		}
		lambda.Items = append(lambda.Items, &Node{Kind: Name, Text: p.Name, Source: p.Name})
	}
	lambda.Items = append(lambda.Items, returns[0])
	return lambda
}

// tokens yields each token with the line that it is in.
func (lines Lines) tokens(yield func(string, token) bool) {
	for _, line := range lines {
		s := scanner{source: line}
		for t := s.next(); t.kind != end; t = s.next() {
			if !yield(line, t) {
				return
			}
		}
	}
}

// Uses reports whether one of these words stands in the code, as a name, an attribute or a keyword.
func (lines Lines) Uses(words ...string) bool {
	for _, t := range lines.tokens {
		if t.kind == word && slices.Contains(words, t.text) {
			return true
		}
	}
	return false
}

// Returns returns what the code returns or yields, where that can be read. A bare return gives None.
func (lines Lines) Returns() (values []*Node) {
	for line, t := range lines.tokens {
		if t.text != "return" && t.text != "yield" {
			continue
		}
		if n, err := Expression(line[t.end:]); err == nil {
			values = append(values, n)
		} else if rest := (scanner{source: line[t.end:]}); rest.next().kind == end {
			values = append(values, &Node{Kind: None, Source: "None"})
		}
	}
	return values
}

// Texts returns the strings in the code, and the fixed parts of its f-strings.
func (lines Lines) Texts() (texts []string) {
	for _, t := range lines.tokens {
		if t.kind != quoted {
			continue
		}
		if n, err := Expression(t.text); err == nil {
			for part := range n.All() {
				if part.Kind == String {
					texts = append(texts, part.Text)
				}
			}
		}
	}
	return texts
}

// Rename returns source with each name replaced by what rename gives for it, which is also
// told the tokens before and after the name. Strings and comments stay as they are.
func Rename(source string, rename func(before, name, after string) string) string {
	var out strings.Builder
	s, done := scanner{source: source}, 0
	for before, t := (token{}), s.next(); t.kind != end; {
		after := s.next()
		if t.kind == word {
			out.WriteString(source[done:t.start] + rename(before.text, t.text, after.text))
			done = t.end
		}
		before, t = t, after
	}
	return out.String() + source[done:]
}

// Unqualify returns source with each module.name written as name.
func Unqualify(source, module string) string {
	const mark = "\x00"
	marked := Rename(source, func(before, name, after string) string {
		if name == module && before != "." && after == "." {
			return mark
		}
		return name
	})
	if plain := strings.ReplaceAll(marked, mark+".", ""); !strings.Contains(plain, mark) {
		return plain
	}
	return source
}
