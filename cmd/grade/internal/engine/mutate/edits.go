package mutate

import (
	"go/ast"
	"go/constant"
	"go/token"
	"strconv"
	"strings"
)

// edits returns the faults that can be made in n itself.
func (w *walker) edits(n, parent ast.Node) []edit {
	switch n := n.(type) {
	case *ast.BinaryExpr:
		return append(w.swap(n.OpPos, n.Op.String()), w.halves(n)...)
	case *ast.UnaryExpr:
		if n.Op == token.NOT || n.Op == token.SUB {
			return replace(w.span(n), w.text(n.X))
		}
	case *ast.Ident:
		if n.Name == "true" || n.Name == "false" {
			return w.swap(n.Pos(), n.Name)
		}
	case *ast.BasicLit:
		if isCharacterSet(n, parent) {
			return replace(w.span(n), subsets(n)...)
		}
		return replace(w.span(n), neighbours(n)...)
	case *ast.CallExpr:
		return w.call(n)
	case *ast.CompositeLit:
		return w.dropEach(n.Elts)
	case *ast.CaseClause:
		if len(n.List) > 1 {
			return w.dropEach(n.List)
		}
	case *ast.IfStmt:
		condition := "(" + w.text(n.Cond) + ")"
		return []edit{
			{w.span(n.Cond), "true", "true || " + condition},
			{w.span(n.Cond), "false", "false && " + condition},
		}
	case *ast.AssignStmt:
		if n.Tok != token.DEFINE {
			return append(w.swap(n.TokPos, n.Tok.String()), w.drop(n, parent)...)
		}
	case *ast.IncDecStmt:
		return append(w.swap(n.TokPos, n.Tok.String()), w.drop(n, parent)...)
	case *ast.BranchStmt:
		return append(w.swap(n.TokPos, n.Tok.String()), w.drop(n, parent)...)
	case *ast.ExprStmt, *ast.SendStmt, *ast.DeferStmt, *ast.GoStmt, *ast.ForStmt, *ast.RangeStmt:
		return w.drop(n, parent)
	}
	return nil
}

// slips lists what people write for what: the first word of a line is replaced
// by each of the others.
const slips = `
+ -
- +
* /
/ *
% /
< <= >
<= < >=
> >= <
>= > <=
== !=
!= ==
&& ||
|| &&
& |
| &
^ |
<< >>
>> <<
+= -= =
-= += =
*= /= =
/= *=
++ --
-- ++
true false
false true
break continue
continue break
min max
max min
Min Max
Max Min
Floor Ceil
Ceil Floor
Round Floor
Index LastIndex
LastIndex Index
HasPrefix HasSuffix
HasSuffix HasPrefix
ToUpper ToLower
ToLower ToUpper
`

// swap replaces the word at pos with its slips.
func (w *walker) swap(pos token.Pos, word string) []edit {
	_, rest, _ := strings.Cut(slips, "\n"+word+" ")
	others, _, _ := strings.Cut(rest, "\n")
	return replace(span{w.offset(pos), w.offset(pos) + len(word)}, strings.Fields(others)...)
}

func replace(s span, texts ...string) (edits []edit) {
	for _, text := range texts {
		edits = append(edits, edit{s, text, text})
	}
	return edits
}

// halves forgets either half of a condition.
func (w *walker) halves(n *ast.BinaryExpr) []edit {
	neutral, ok := map[token.Token]string{token.LAND: "true || ", token.LOR: "false && "}[n.Op]
	if !ok {
		return nil
	}
	only := func(kept, lost ast.Expr) edit {
		return edit{w.span(n), w.text(kept), w.text(kept) + n.Op.String() + "(" + neutral + w.text(lost) + ")"}
	}
	return []edit{only(n.X, n.Y), only(n.Y, n.X)}
}

// neighbours returns constants that are just off.
func neighbours(lit *ast.BasicLit) []string {
	v, one := constant.MakeFromLiteral(lit.Value, lit.Kind, 0), constant.MakeInt64(1)
	if lit.Kind == token.STRING {
		return []string{lit.Value[:1] + "X" + lit.Value[1:]}
	}
	more, less := constant.BinaryOp(v, token.ADD, one), constant.BinaryOp(v, token.SUB, one)
	switch lit.Kind {
	case token.INT:
		if constant.Sign(v) == 0 {
			return []string{"1"}
		}
		return []string{more.ExactString(), less.ExactString()}
	case token.FLOAT:
		f, _ := constant.Float64Val(more)
		text := strconv.FormatFloat(f, 'g', -1, 64)
		if !strings.ContainsAny(text, ".e") {
			text += ".0"
		}
		return []string{text}
	case token.CHAR:
		next, _ := constant.Int64Val(more)
		return []string{strconv.QuoteRune(rune(next))}
	}
	return nil
}

// isCharacterSet reports whether lit is an argument such as the "aeiou" of
// strings.ContainsRune("aeiou", c).
func isCharacterSet(lit *ast.BasicLit, parent ast.Node) bool {
	call, ok := parent.(*ast.CallExpr)
	if !ok || lit.Kind != token.STRING || len(call.Args) != 2 || calledName(call) == nil {
		return false
	}
	switch calledName(call).Name {
	case "ContainsRune", "IndexRune", "IndexByte":
		return call.Args[0] == lit
	case "ContainsAny", "IndexAny", "LastIndexAny", "Trim", "TrimLeft", "TrimRight":
		return call.Args[1] == lit
	}
	return false
}

// subsets forgets each character of a set in turn.
func subsets(lit *ast.BasicLit) (texts []string) {
	set, _ := strconv.Unquote(lit.Value) // it was parsed, so it is well formed
	for i, c := range set {
		if strings.IndexRune(set, c) == i {
			texts = append(texts, strconv.Quote(strings.ReplaceAll(set, string(c), "")))
		}
	}
	return texts
}

func (w *walker) call(n *ast.CallExpr) []edit {
	switch name := calledName(n); {
	case name == nil:
		return nil
	case name.Name == "len":
		return replace(w.span(n), "("+w.text(n)+" - 1)")
	default:
		return w.swap(name.Pos(), name.Name)
	}
}

// calledName returns F for a call of F or of x.F, and otherwise nil.
func calledName(call *ast.CallExpr) *ast.Ident {
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		return selector.Sel
	}
	name, _ := call.Fun.(*ast.Ident)
	return name
}

// dropEach leaves out each entry of a table in turn.
func (w *walker) dropEach(entries []ast.Expr) (edits []edit) {
	for i, entry := range entries {
		s := w.span(entry)
		rest := w.source[s.end:]
		if after, comma := strings.CutPrefix(rest, ","); comma {
			s.end += len(rest) - len(strings.TrimLeft(after, " "))
		} else if i > 0 {
			s.start = w.span(entries[i-1]).end
		}
		edits = append(edits, edit{span: s})
	}
	return edits
}

// drop leaves out a statement that stands on its own.
func (w *walker) drop(n, parent ast.Node) []edit {
	switch parent := parent.(type) {
	case *ast.CommClause:
		if n == parent.Comm {
			return nil
		}
	case *ast.BlockStmt, *ast.CaseClause:
	default:
		return nil
	}
	return []edit{{w.span(n), "", "if false { " + w.text(n) + " }"}}
}
