package planets

import (
	"os"
	"strings"
)

// Planet is a row of the table.
type Planet struct{ Name, Kind string }

// Load reads a table with a line "name,kind" for each planet.
func Load(path string) ([]Planet, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var planets []Planet
	for _, line := range strings.Fields(string(data)) {
		name, kind, _ := strings.Cut(line, ",")
		planets = append(planets, Planet{name, kind})
	}
	return planets, nil
}
