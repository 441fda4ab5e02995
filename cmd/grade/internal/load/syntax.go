package load

import "gopkg.in/yaml.v3"

func (p *parser) explainSyntax(src *source, err error) (*source, []*yaml.Node) {
	p.errorf(src.origin, "%v", err)
	return src, nil
}
