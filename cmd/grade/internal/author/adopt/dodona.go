package adopt

import "context"

// findDodona finds the exercises of a Dodona repository.
func findDodona(context.Context, *job) ([]candidate, error) { return nil, nil }
