package gate

// confine sets the limits that macOS honours. Memory is not among them: the
// grader watches that from outside.
func confine() { setLimits() }
