package batch

import (
	"encoding/json"
	"unique"

	"example.com/grade/cmd/grade/internal/result"
)

// A shelf keeps the details of results in a store, so that a run's memory does not depend on
// what the class prints. It is safe for concurrent use.
type shelf struct{ store *store }

// put returns r with its details shelved. They can be read back until the store is closed.
func (s shelf) put(r result.Result) (result.Result, error) {
	r, details := r.Split()
	for i := range r.Cases {
		c := &r.Cases[i] // a whole class has the same ones
		c.Name, c.Status = unique.Make(c.Name).Value(), unique.Make(c.Status).Value()
	}
	if details == nil {
		return r, nil
	}

	data, err := json.Marshal(details)
	if err != nil {
		return r, err
	}
	hash, err := s.store.put(data)
	r.Shelved = func() (kept result.Details, err error) {
		data, err := s.store.get(hash)
		if err == nil {
			err = json.Unmarshal(data, &kept)
		}
		return kept, err
	}
	return r, err
}
