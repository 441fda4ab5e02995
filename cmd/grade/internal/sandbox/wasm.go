package sandbox

import (
	"context"
	"errors"
)

// ServeIfChild turns this process into the host of a module if it was started
// as one.
func ServeIfChild() {}

func startWasm(context.Context, Spec) (*Process, error) {
	return nil, errors.New("not available yet")
}
