package workspace

import (
	"fmt"
	"maps"
	"slices"
)

// Handout makes d hold these parcels and no other exercise. It refuses if a
// file was edited there: to keep it might give away a solution or a hidden
// case, and to replace it would lose the edit.
func (d *Destination) Handout(parcels []*Parcel, goVersion string) error {
	if d.folder.has(backupsDir) {
		return fmt.Errorf("%s holds somebody's work: remove it, or hand out to a new folder", d.folder.path(backupsDir))
	}
	parcels = slices.Clone(parcels)
	for _, name := range d.Names() {
		if !slices.ContainsFunc(parcels, func(p *Parcel) bool { return p.Name == name }) {
			parcels = append(parcels, &Parcel{Name: name})
		}
	}
	for _, p := range parcels {
		if err := d.requireUnedited(p); err != nil {
			return err
		}
	}
	_, err := d.Init(parcels, "", goVersion)
	return err
}

func (d *Destination) requireUnedited(p *Parcel) error {
	written := d.manifest.Exercises[p.Name]
	for _, file := range slices.Concat(d.folder.code(p.Name), slices.Sorted(maps.Keys(written)), slices.Sorted(maps.Keys(p.files))) {
		now, err := d.folder.checksum(file)
		if err != nil {
			return err
		}
		if data, packed := p.files[file]; now != "" && now != written[file] && (!packed || now != checksum(data)) {
			return fmt.Errorf("%s is not as it was handed out, and may give something away: remove it, or hand out to a new folder", d.folder.path(file))
		}
	}
	return nil
}
