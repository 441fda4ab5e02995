package grader

import (
	"go/ast"
	"go/types"
	"math"
	"slices"

	"example.com/grade/cmd/grade/internal/result"
)

// A spectrum tells how the cases fared that could run each function.
type spectrum struct {
	reached        map[int][]string // by case: what it calls, and what those functions lead to
	passed, failed map[string]int   // the cases that reach a function
	failsAlone     map[string]bool  // a case that calls the function itself has failed
}

// nameSuspects gives each wrong answer in r its [result.Failure.Suspect]. A wrong answer shows
// in the last call of a case, but its cause is often in an earlier call, or in a callee.
func (x explainer) nameSuspects(r *result.Result) {
	isUnplaced := func(c result.Case) bool {
		return c.Status == result.Wrong && c.Failure != nil && c.Failure.Trace == nil
	}
	if !slices.ContainsFunc(r.Cases, isUnplaced) {
		return
	}

	s := x.spectrumOf(r)
	for i, c := range r.Cases {
		if !isUnplaced(c) || len(s.reached[i]) == 0 {
			continue
		}
		x.program = x.footprints[i].program
		if name := s.suspect(i, x.footprints[i], c.Failure); name != "" && name != c.Failure.Function {
			if at := x.traceAt(x.program.Source.Declaration(name).Name.Pos(), name); at != nil {
				c.Failure.Suspect = &at[0]
			}
		}
	}
}

func (x explainer) spectrumOf(r *result.Result) spectrum {
	s := spectrum{map[int][]string{}, map[string]int{}, map[string]int{}, map[string]bool{}}
	leadsTo := map[*ast.FuncDecl][]string{}
	for i, c := range r.Cases {
		left, ran := x.footprints[i]
		if !ran ||
			c.Status == result.CompileError || c.Status == result.NotImplemented || c.Status == result.RuleBroken {
			continue
		}

		var reached []string
		for _, name := range left.called {
			decl := left.program.Source.Declaration(name)
			if decl == nil {
				continue
			}
			if leadsTo[decl] == nil {
				leadsTo[decl] = functionsFrom(left.program.Source, decl)
			}
			reached = append(reached, leadsTo[decl]...)
			s.failsAlone[name] = s.failsAlone[name] || c.Status != result.Passed
		}
		slices.Sort(reached)
		s.reached[i] = slices.Compact(reached)

		for _, name := range s.reached[i] {
			if c.Status == result.Passed {
				s.passed[name]++
			} else {
				s.failed[name]++
			}
		}
	}
	return s
}

// suspect returns the function that case i reaches whose cases fail most and pass least, by
// the Ochiai measure. A callee that passes all its own cases is cleared. It returns "" for a tie.
func (s spectrum) suspect(i int, left footprint, f *result.Failure) (suspect string) {
	gaveError := f.Got != nil && f.Got.Aspect == result.AspectError
	highest := 0.0
	for _, name := range s.reached[i] {
		source := left.program.Source
		if !s.failsAlone[name] || source.Declaration(name) == nil || gaveError && !returnsError(source.Lookup(name)) {
			continue
		}
		switch score := float64(s.failed[name]) / math.Sqrt(float64(s.failed[name]+s.passed[name])); {
		case score > highest:
			suspect, highest = name, score
		case score == highest:
			suspect = ""
		}
	}
	return suspect
}

func returnsError(function types.Object) bool {
	results := function.Type().(*types.Signature).Results()
	return results.Len() > 0 && results.At(results.Len()-1).Type().String() == "error"
}
