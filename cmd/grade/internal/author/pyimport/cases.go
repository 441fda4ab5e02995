package pyimport

import (
	"slices"
)

// cases returns the groups of examples that test something, each with its
// steps, and settles what becomes of the examples in the others.
func cases(items []*item) (kept [][]*item) {
	members := map[*group][]*item{}
	var order []*group
	for _, it := range items {
		if root := it.group.root(); it.runs {
			if members[root] = append(members[root], it); len(members[root]) == 1 {
				order = append(order, root)
			}
		}
	}
	for _, root := range order {
		steps := trim(members[root])
		switch exercises := slices.ContainsFunc(steps, func(it *item) bool { return it.Exercises }); {
		case !slices.ContainsFunc(steps, (*item).tests) && (root.spoiler != nil || len(steps) < len(members[root])):
			drop(steps, "it only prepares for what is left over")
		case !exercises:
			drop(steps, "it uses nothing of the exercise's")
		case !slices.ContainsFunc(steps, func(it *item) bool { return it.Expects() || it.Calls && !it.Support }):
			drop(steps, "it tests nothing")
		default:
			kept = append(kept, steps)
		}
	}
	return kept
}

func (it *item) tests() bool { return it.Expects() && it.leftover == "" }

// trim drops the last steps if they are there only for later ones, of which there are none.
func trim(steps []*item) []*item {
	for len(steps) > 0 {
		last := steps[len(steps)-1]
		if !last.Support && last.leftover == "" {
			break
		}
		last.runs, steps = false, steps[:len(steps)-1]
	}
	return steps
}

func drop(steps []*item, reason string) {
	for _, it := range steps {
		if it.runs = false; it.leftover == "" {
			it.skipped = reason
		}
	}
}

// silent reports whether an example is a part of a script that no test needs.
func (it *item) silent() bool { return it.Support && !it.runs && !it.needed }
