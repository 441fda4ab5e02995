package harness

// lifted is the panic that carries a call's error out of its step.
type lifted struct{ err error }

// Error lets the runtime say what happened if the call was in another goroutine.
func (l lifted) Error() string { return l.err.Error() }

// Lift0 ends the step with err, as [wire.Errored], unless err is nil. The
// planner wraps the Lift functions around calls whose error no code handles.
func Lift0(err error) {
	if err != nil {
		panic(lifted{err})
	}
}

// Lift1 returns a if err is nil, and otherwise ends the step as [Lift0] does.
func Lift1[A any](a A, err error) A {
	Lift0(err)
	return a
}

// Lift2 is [Lift1] for two values.
func Lift2[A, B any](a A, b B, err error) (A, B) {
	Lift0(err)
	return a, b
}

// Lift3 is [Lift1] for three values.
func Lift3[A, B, C any](a A, b B, c C, err error) (A, B, C) {
	Lift0(err)
	return a, b, c
}

// Lift4 is [Lift1] for four values.
func Lift4[A, B, C, D any](a A, b B, c C, d D, err error) (A, B, C, D) {
	Lift0(err)
	return a, b, c, d
}

// Lift5 is [Lift1] for five values.
func Lift5[A, B, C, D, E any](a A, b B, c C, d D, e E, err error) (A, B, C, D, E) {
	Lift0(err)
	return a, b, c, d, e
}

// Lift6 is [Lift1] for six values.
func Lift6[A, B, C, D, E, F any](a A, b B, c C, d D, e E, f F, err error) (A, B, C, D, E, F) {
	Lift0(err)
	return a, b, c, d, e, f
}
