package casefile

import (
	"io/fs"
	"path"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
)

// api reads the keys that say what a submission must keep of the skeleton, and
// what it must add. Package store checks the names against the skeleton.
func (p *parser) api(m mapping, ex *course.Exercise) {
	if f, ok := m.get("protected"); ok {
		ex.Protected = course.Names{}
		if f.value.isNull() {
			p.errorf(f.key.pos, "`protected` is empty; list the files, or write [] to protect none")
		} else {
			for _, item := range p.oneOrMore(f) {
				ex.Protected = append(ex.Protected, course.Name{Text: p.skeletonFile(item), Pos: item.value.pos})
			}
		}
	}
	if f, ok := m.filled("declares"); ok {
		for _, item := range p.oneOrMore(f) {
			ex.Declares = append(ex.Declares, course.Name{Text: p.declaredName(item), Pos: item.value.pos})
		}
	}
	if f, ok := m.get("signatures"); ok {
		chosen := p.choice(f, string(course.ExactSignatures), string(course.CompatibleSignatures))
		ex.Signatures = course.Signatures(chosen)
	}
}

// skeletonFile reads the name of a file in the skeleton's folder.
func (p *parser) skeletonFile(f field) string {
	text := p.scalar(f)
	name := path.Clean(strings.ReplaceAll(text, `\`, "/"))
	if !fs.ValidPath(name) || name == "." {
		p.errorf(f.value.pos, "`%s` takes files of the skeleton, such as [mock.go], not %q", f.name(), excerpt(text))
	}
	return name
}

// declaredName reads a name of the form "Name" or "Type.Method".
func (p *parser) declaredName(f field) string {
	text := p.scalar(f)
	if !isDeclaredName(text) {
		p.errorf(f.value.pos, "`%s` takes a list of names, such as [OvenTime, Oven.Heat], not %q",
			f.name(), excerpt(text))
	}
	return text
}
