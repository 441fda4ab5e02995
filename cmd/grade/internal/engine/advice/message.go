package advice

import (
	"cmp"
	"go/ast"
	"go/parser"
	"regexp"
	"slices"
	"strings"
	"sync"
)

const syntaxPrefix = "syntax error: "

// readings returns a compiler's message in a plainer form, in which every type stands
// between ‹ and ›. The message
//
//	cannot use n (variable of type int) as string value in assignment
//
// becomes "cannot use n ‹int› as ‹string› value in assignment". Where the compiler has
// several ways to say that a value has the wrong type, this form is one of the readings.
// So is each order of the two sides of an operator: "s ‹string› + n ‹int›".
func readings(message string) []string {
	for _, prefix := range []string{syntaxPrefix, "invalid operation: ", "invalid argument: "} {
		message = strings.TrimPrefix(message, prefix)
	}
	message = strings.NewReplacer("\n\t", " ", "interface{}", "any", "interface{Error() string}", "error").
		Replace(message)

	if m := cached(`^(.*) \(mismatched types (.*) and (.*)\)$`).FindStringSubmatch(message); m != nil {
		return operatorReadings(m[1], m[2], m[3])
	}
	if m := cached(`^(.*) \((slice|map) can only be compared to nil\)$`).FindStringSubmatch(message); m != nil {
		return operatorReadings(m[1], m[2], m[2])[:1]
	}

	message = markOperands(message)
	message = cached(` as (.+?) value in `).ReplaceAllString(message, " as ‹$1› value in ")
	message = cached(`\(type (?:untyped )?(.+?) has no field`).ReplaceAllString(message, "(type ‹$1› has no field")
	if m := cached(`^cannot convert (.+) to type ([^:]+)`).FindStringSubmatch(message); m != nil {
		return []string{"cannot convert " + m[1] + " to ‹" + m[2] + "›", "cannot use " + m[1] + " as ‹" + m[2] + "›"}
	}
	return []string{message}
}

// operatorReadings returns the readings of an operation whose sides have these types.
func operatorReadings(operation, leftType, rightType string) []string {
	left, op, right := splitOperation(operation)
	leftType, rightType = "‹"+plainType(leftType)+"›", "‹"+plainType(rightType)+"›"
	left, right = left+" "+leftType, right+" "+rightType

	all := []string{left + " " + op + " " + right, "cannot use " + right + " as " + leftType}
	if isAssignment := strings.HasSuffix(op, "=") && !isOneOf(op, "== != <= >="); !isAssignment {
		all = append(all, right+" "+op+" "+left, "cannot use "+left+" as "+rightType)
	}
	return all
}

// splitOperation splits a binary expression, or an assignment such as a += b.
func splitOperation(code string) (left, op, right string) {
	// Three spaces take as many bytes as the "…" that the compiler writes in a literal.
	expr, _ := parser.ParseExpr(strings.ReplaceAll(code, "…", "   "))
	if b, ok := expr.(*ast.BinaryExpr); ok && int(b.Y.Pos()) <= len(code) && int(b.End()) > len(code) {
		return code[:b.X.End()-1], b.Op.String(), code[b.Y.Pos()-1:]
	}
	if m := cached(`^(.+?) ([-+*/%&|^]=) (.+)$`).FindStringSubmatch(code); m != nil {
		return m[1], m[2], m[3]
	}
	return code, "?", code
}

// markOperands replaces each description such as (variable of type int) by ‹int›.
func markOperands(message string) string {
	description := cached(`^\((?:untyped (\w+) (?:constant|value).*|` +
		`(?:variable|value|constant|map index|comma, ok).*? type (.+))\)$`)
	lexemes := lex(message, 0)
	for i, l := range slices.Backward(lexemes) {
		end := closing(lexemes, i)
		if l.text != "(" || l.tight || end < 0 {
			continue
		}
		from, to := l.start, lexemes[end].end
		if m := description.FindStringSubmatch(message[from:min(to, len(message))]); m != nil {
			return markOperands(message[:from] + "‹" + plainType(m[1]+m[2]) + "›" + message[to:])
		}
	}
	return message
}

// plainType returns the type that an untyped constant would get.
func plainType(name string) string {
	if name = strings.TrimPrefix(name, "untyped "); name == "float" {
		return "float64"
	}
	return name
}

// typeClasses are the words that stand for several types in a form.
var typeClasses = strings.NewReplacer(
	"INT", `u?int\d*`,
	"FLOAT", `float\d+`,
	"CHAR", `rune|byte`,
	"NUMBER", `u?int\d*|float\d+|rune|byte|time\.Duration`,
	"SLICE", `\[\][^›]+`,
	"ARRAY", `\[\d+\][^›]+`,
	"MAP", `map\[[^›]+`,
	"POINTER", `\*[^›]+`,
	"FUNC", `func\([^›]+`,
)

// compileForm turns the description of a message into a regular expression. A form
// describes the start of a reading, and is made of:
//
//	text            that same text
//	…               any text
//	$name           any text, or behind a dot one name, which becomes that variable
//	{a|b}           one of these texts, which becomes $op
//	‹int|FLOAT›     one of these types, or of these [typeClasses]
//	‹$t=int|FLOAT›  the same, and the type becomes that variable
//	‹$t› or ‹›      any type
func compileForm(form string) *regexp.Regexp {
	parts := cached(`‹(?:\$(\w+)=?)?([^›]*)›|\$(\w+)|\{([^{}]*\|[^{}]*)\}|…|.`)
	choices := func(list string) string {
		return strings.ReplaceAll(regexp.QuoteMeta(list), `\|`, "|")
	}

	source := "^"
	for _, m := range parts.FindAllStringSubmatch(form, -1) {
		switch part, types := m[0], typeClasses.Replace(choices(m[2])); {
		case strings.HasPrefix(part, "‹"):
			types = cmp.Or(strings.ReplaceAll(types, "…", "[^›]*"), "[^›]+")
			if m[1] != "" {
				types = "?P<" + m[1] + ">" + types
			}
			source += "‹(" + types + ")›"
		case m[3] != "" && strings.HasSuffix(source, `\.`):
			source += "(?P<" + m[3] + `>[\pL\d_]+)`
		case m[3] != "" && strings.HasSuffix(form, part):
			source += "(?P<" + m[3] + ">.+)"
		case m[3] != "":
			source += "(?P<" + m[3] + ">.+?)"
		case m[4] != "":
			source += "(?P<op>" + choices(m[4]) + ")"
		case part == "…":
			source += ".*?"
		default:
			source += regexp.QuoteMeta(part)
		}
	}
	return regexp.MustCompile(source)
}

// matchForm returns the variables that form picks out of a reading, if it fits.
func matchForm(form, reading string) (variables, bool) {
	re := once("form "+form, func() *regexp.Regexp { return compileForm(form) })
	m := re.FindStringSubmatch(reading)
	if m == nil {
		return nil, false
	}

	vars := variables{}
	for i, name := range re.SubexpNames() {
		if name != "" {
			vars[name] = m[i]
		}
	}
	return vars, true
}

// compiled holds the regular expressions that were needed so far. Most programs need none.
var compiled sync.Map

func once(key string, compile func() *regexp.Regexp) *regexp.Regexp {
	re, ok := compiled.Load(key)
	if !ok {
		re, _ = compiled.LoadOrStore(key, compile())
	}
	return re.(*regexp.Regexp)
}

// cached returns a regular expression that is written in this package's source.
func cached(source string) *regexp.Regexp {
	return once(source, func() *regexp.Regexp { return regexp.MustCompile(source) })
}
