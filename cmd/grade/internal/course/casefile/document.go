package casefile

import (
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/textfile"
)

// Level is a kind of mapping in a [Document].
type Level struct {
	Name    string   // what messages call it, such as "a term file"
	Example string   // shown to a teacher who wrote something other than a mapping
	Keys    []string // the keys that it takes
}

func (l Level) level() level { return level{name: l.Name, example: l.Example, keys: l.Keys} }

// Format describes a kind of YAML file, for the suggestions that follow an unknown key.
type Format struct {
	Levels     []Level     // those to which a wrongly indented key may belong
	OtherWords [][2]string // pairs of a word that people try and the key that they mean
}

// Document is a teacher's YAML file that is no case file. It has the encodings, limits and
// messages of a case file. Reading a [Field] wrongly records a mistake and gives a zero value,
// so a caller reads all that it wants and then asks [Document.Err].
type Document struct {
	parser *parser
	root   *node // nil if the file is empty or is not valid YAML
}

// ReadDocument parses source, which mistakes will call path.
func ReadDocument(path string, source []byte, format Format) *Document {
	p := newParser(nil)
	p.vocabulary = vocabulary{otherWords: format.OtherWords}
	for _, l := range format.Levels {
		p.vocabulary.homes = append(p.vocabulary.homes, l.level())
	}

	start := diag.Pos{File: path, Line: 1, Col: 1}
	text, err := textfile.Decode(source)
	if err != nil {
		p.errorf(start, "%v", err)
		return &Document{parser: p}
	}
	return &Document{parser: p, root: p.document(string(text), start)}
}

// Fields returns the document's top-level fields, as [Field.Fields] does.
func (d *Document) Fields(l Level) []Field {
	if d.root == nil {
		return nil
	}
	return d.parser.export(d.parser.mapping(d.root, l.level()).fields)
}

// Err returns the mistakes so far as one error, in the order of the file, or nil.
func (d *Document) Err() error { return d.parser.err() }

// Field is a key of a [Document] with its value, or an item of a list with the list's key.
type Field struct {
	parser *parser
	field  field
}

func (p *parser) export(fields []field) []Field {
	exported := make([]Field, len(fields))
	for i, f := range fields {
		exported[i] = Field{p, f}
	}
	return exported
}

// Key returns the field's key.
func (f Field) Key() string { return f.field.name() }

// IsNull reports whether the value is left out or is YAML's null.
func (f Field) IsNull() bool { return f.field.value.isNull() }

// IsList reports whether the value is a list.
func (f Field) IsList() bool { return f.field.value.isList() }

// IsMapping reports whether the value is a mapping.
func (f Field) IsMapping() bool { return f.field.value.isMapping() }

// Fields reads the value as a mapping of level l, and returns those of its fields that l takes.
func (f Field) Fields(l Level) []Field {
	return f.parser.export(f.parser.mapping(f.field.value, l.level()).fields)
}

// Entries reads the value as a mapping whose keys the teacher chooses, as in example.
func (f Field) Entries(example string) []Field {
	return f.parser.export(f.parser.entries(f.field, example))
}

// Items reads the value as a list, or as a list's only item.
func (f Field) Items() []Field { return f.parser.export(f.parser.oneOrMore(f.field)) }

// Scalar reads the value as the text that it is written with, without surrounding space.
func (f Field) Scalar() string { return f.parser.scalar(f.field) }

// Bool reads the value as true or false.
func (f Field) Bool() bool { return f.parser.boolean(f.field) }

// Number reads the value as a number from 0 up to most.
func (f Field) Number(most float64) float64 { return f.parser.number(f.field, most) }

// Int reads the value as a whole number from 0 up to most.
func (f Field) Int(most int) int { return f.parser.integer(f.field, 0, most) }

// Errorf records a mistake at the value, unless one is recorded there already.
func (f Field) Errorf(format string, args ...any) {
	f.parser.errorf(f.field.value.pos, format, args...)
}

// KeyErrorf is like [Field.Errorf], for a mistake in the key.
func (f Field) KeyErrorf(format string, args ...any) {
	f.parser.errorf(f.field.key.pos, format, args...)
}
