// Package planets answers questions about a table in a data file.
package planets

// Rocky returns the names of the rocky planets, in the table's order.
func Rocky(planets []Planet) []string {
	var names []string
	for _, p := range planets {
		if p.Kind == "rock" {
			names = append(names, p.Name)
		}
	}
	return names
}

// Find returns the planet with the name, or nil.
func Find(planets []Planet, name string) *Planet {
	for i := range planets {
		if planets[i].Name == name {
			return &planets[i]
		}
	}
	return nil
}
