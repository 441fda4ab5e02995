package compile

import (
	"cmp"
	"go/token"
	"go/types"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/engine/repair"
	"example.com/grade/cmd/grade/internal/engine/suite"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/diag"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// A Program is what came of building one submission: the grader's own failure
// (Err), a refusal of the submission (Refused), or else an executable (File).
type Program struct {
	// Err is the grader's own failure, which must not cost a mark. If it is set,
	// nothing else is.
	Err error

	// Refused means that no case can run. Reason, Diagnostics or both say why.
	Refused bool
	Reason  i18n.Text
	// Diagnostics says what is wrong with the source. A program that runs can
	// have some too, since faulty functions are repaired.
	Diagnostics []result.Diagnostic

	File  string // the executable
	Index int    // the submission's place among those in File
	Path  string // the submission's import path in File
	// Shared means that other submissions are linked into File. A failure that
	// they may have caused must not count: build it again with [Apart].
	Shared bool
	// SelfContained means that the submission keeps state only in its own
	// variables, so that cases which leave those alone can share a process.
	SelfContained bool
	Route         Route
	// Race means that File has the race detector in it.
	Race bool

	// Source is the submission as it was repaired, with its own names.
	Source gosrc.Checked
	// Unread, if not nil, says that the submission is in a newer Go than this program
	// can read. Source is then an empty package.
	Unread error
	// Broken holds the functions that are missing or do not compile, by their
	// names: "Name" or "Type.Method".
	Broken map[string]bool
	// DroppedSteps holds, by shape, the compiler's reason why a step does not
	// compile with this submission. Such a step must not be run.
	DroppedSteps map[int]string

	repaired *repair.Source
	tree     *tree             // nil for a submission that was renamed
	tests    *suite.Tests      // for a program of Go tests
	shownAs  map[string]string // as in compiled
}

// A Route is the way in which a program was built.
type Route string

// The routes. The package's documentation describes them.
const (
	RouteSolo       Route = "solo"
	RouteBundled    Route = "bundled"
	RouteSharedLink Route = "shared link"
	RouteApart      Route = "apart"
)

// Submission returns what p was built from.
func (p *Program) Submission() course.Submission {
	if p.tree != nil {
		return p.tree.submission
	}
	return p.repaired.Submission
}

// Altered returns the protected declarations that the student has changed, and that were put back.
func (p *Program) Altered() (altered []repair.Alteration) {
	if p.tree == nil {
		return p.repaired.Altered
	}
	for _, n := range p.tree.nodes() {
		altered = append(altered, n.source.Altered...)
	}
	return altered
}

// Locate returns the student's file and line for a place in a compiled file, as
// a traceback names it. It is the zero Location for code that the grader added.
func (p *Program) Locate(pos diag.Pos) result.Location {
	source, shownAs := p.repaired, p.shownAs
	if number, file, ok := strings.Cut(pos.File, "/"); ok && p.tree != nil {
		for _, n := range p.tree.packages {
			if n.number == number {
				source, shownAs, pos.File = n.source, n.shownAs, file
			}
		}
	}
	for file, shown := range shownAs {
		if shown == pos.File {
			pos.File = file
			return source.Locate(pos)
		}
	}
	if _, file, renamed := strings.Cut(pos.File, plan.BundleSeparator); renamed {
		pos.File = file
	}
	return source.Locate(pos)
}

// LocatePos is [Program.Locate] for a position in p.Source.
func (p *Program) LocatePos(pos token.Pos) result.Location { return p.repaired.LocatePos(pos) }

// BrokenFrom returns a broken function that the named one can lead to, or "".
func (p *Program) BrokenFrom(function string) string { return p.repaired.BrokenFrom(function) }

// LostChange explains that one of the named methods changes only a copy of its
// receiver, where the skeleton has a pointer. It is zero if none does.
func (p *Program) LostChange(methods []string) i18n.Text { return p.repaired.LostChange(methods) }

// refused returns the Program of a submission for which no case can run.
func refused(p *compiled, reason i18n.Text) *Program {
	program := p.program()
	program.Refused, program.Reason = true, reason
	return program
}

// program returns what is known of p before it is linked.
func (p *compiled) program() *Program {
	source, diagnostics := p.source.Checked, p.source.Diagnostics
	if p.source.Unread != nil || p.source.Failed {
		source = gosrc.Checked{Fset: source.Fset, Pkg: types.NewPackage(p.source.Path, ""), Info: gosrc.NewInfo()}
	}
	if p.tree != nil {
		diagnostics = p.tree.diagnostics()
	}
	return &Program{
		Diagnostics: diagnostics, Path: p.path, SelfContained: p.selfContained, Source: source, Unread: p.source.Unread,
		Broken: p.source.Broken, repaired: p.source, tree: p.tree, shownAs: p.shownAs,
	}
}

// linked returns the Program of p, which is at index in file.
func linked(p *compiled, file string, index int, shared bool, dropped map[int]string) *Program {
	for shape, reason := range dropped {
		dropped[shape] = p.source.Unqualified(reason)
	}
	route := RouteApart
	if shared {
		route = RouteSharedLink
	}

	program := p.program()
	program.File, program.Index, program.Shared = file, index, shared
	program.Route, program.DroppedSteps = cmp.Or(p.route, route), dropped
	return program
}
