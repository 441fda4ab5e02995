package rules

import (
	"go/types"
	"slices"
)

// cycle is a set of functions that can all reach each other.
type cycle struct {
	members []*function
	calls   []*call // from one member to another
}

// owns reports whether a member of c declares v.
func (c *cycle) owns(v *types.Var) bool {
	return slices.ContainsFunc(c.members, func(f *function) bool { return f.owns(v) })
}

// findCycles returns the cycle of each function that is in one, by Tarjan's
// algorithm.
func findCycles(calls []*call) map[*function]*cycle {
	t := tarjan{from: map[*function][]*call{}, order: map[*function]int{}, component: map[*function]*cycle{}}
	for _, c := range calls {
		t.from[c.fn] = append(t.from[c.fn], c)
	}
	for _, c := range calls {
		if t.order[c.fn] == 0 {
			t.visit(c.fn)
		}
	}

	cycles := map[*function]*cycle{}
	for _, c := range calls {
		if shared := t.component[c.fn]; shared == t.component[c.callee] {
			shared.calls = append(shared.calls, c)
			cycles[c.fn] = shared
		}
	}
	return cycles
}

// tarjan holds the state of Tarjan's algorithm for strongly connected components.
type tarjan struct {
	from      map[*function][]*call
	order     map[*function]int
	stack     []*function
	component map[*function]*cycle
}

// visit returns the earliest unfinished function that f can reach.
func (t *tarjan) visit(f *function) (earliest int) {
	earliest = len(t.order) + 1
	t.order[f] = earliest
	depth := len(t.stack)
	t.stack = append(t.stack, f)

	for _, c := range t.from[f] {
		if t.order[c.callee] == 0 {
			earliest = min(earliest, t.visit(c.callee))
		} else if t.component[c.callee] == nil {
			earliest = min(earliest, t.order[c.callee])
		}
	}

	if earliest == t.order[f] {
		found := &cycle{members: slices.Clone(t.stack[depth:])}
		for _, member := range found.members {
			t.component[member] = found
		}
		t.stack = t.stack[:depth]
	}
	return earliest
}

// recursiveCalls returns those of the calls that together close a cycle.
func recursiveCalls(calls []*call) []*call {
	cycles := findCycles(calls)
	return keep(calls, func(c *call) bool { return cycles[c.fn] != nil && cycles[c.fn] == cycles[c.callee] })
}

// keep returns a new list of the items for which wanted holds.
func keep[T any](list []T, wanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return !wanted(item) })
}
