// Package planets answers questions about a table in a data file.
package planets

// Rocky returns the names of the rocky planets, in the table's order.
func Rocky(planets []Planet) []string {
	panic("TODO")
}

// Find returns the planet with the name, or nil.
func Find(planets []Planet, name string) *Planet {
	panic("TODO")
}
