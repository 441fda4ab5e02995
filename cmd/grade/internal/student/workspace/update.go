package workspace

import (
	_ "embed"
	"encoding/json"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/text/i18n"
)

// tasksFile gives Visual Studio Code a task that checks the exercise of the open file, and reads
// the report format "editor" into its list of problems.
const tasksFile = ".vscode/tasks.json"

//go:embed tasks.json
var tasks []byte

// A Change is what an update did to one exercise.
type Change struct {
	New, Updated bool
	// CodeDiffers means that the skeleton has changed, and the student's code was left alone.
	CodeDiffers bool
	// Backup is the folder with the edited files that had to give way, if any.
	Backup string
}

// A Destination is a folder that is or may become a workspace or a handout.
type Destination struct {
	folder   folder
	manifest *Manifest
}

// Open refuses a folder that holds a course of its own. It writes nothing.
func Open(dir string) (*Destination, error) {
	m, err := ReadManifest(dir)
	if err != nil {
		return nil, err
	}
	d := &Destination{folder(dir), m}
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return nil, i18n.Errorf("%s is a file: name a folder", "%s is een bestand: geef een map op", dir)
	}
	cases, _ := os.ReadDir(d.folder.path("cases"))
	if d.folder.has("reference") || m == nil && len(cases) > 0 {
		return nil, i18n.Errorf("%s holds a course of its own, which this would overwrite: name a new folder",
			"in %s staat zelf een cursus, en die zou overschreven worden: geef een nieuwe map op", dir)
	}
	if m == nil {
		d.manifest = &Manifest{}
	}
	if d.manifest.Exercises == nil {
		d.manifest.Exercises = map[string]map[string]string{}
	}
	return d, nil
}

// Names lists the exercises that d got before.
func (d *Destination) Names() []string { return d.manifest.Names() }

// Init makes d a workspace with these parcels, beside those that it has, and
// returns a change for each. Code that a student has edited stays as it is.
// The origin is as in [Manifest], and goVersion as in a go.mod.
func (d *Destination) Init(parcels []*Parcel, origin, goVersion string) ([]Change, error) {
	d.manifest.Origin = origin
	hasGoMod := slices.ContainsFunc(parcels, func(p *Parcel) bool { return p.files["go.mod"] != nil })
	if err := d.furnish(goVersion, hasGoMod); err != nil {
		return nil, err
	}
	changes := make([]Change, len(parcels))
	for i, p := range parcels {
		var err error
		if changes[i], err = d.update(p); err != nil {
			return nil, err
		}
	}
	return changes, nil
}

// furnish writes what belongs to no exercise. The manifest comes first, so
// that a folder left half written is still known for ours. With hasGoMod, the course's
// own go.mod is about to take the place of the plain one.
func (d *Destination) furnish(goVersion string, hasGoMod bool) error {
	if err := d.saveManifest(); err != nil {
		return err
	}
	goMod, _ := os.ReadFile(d.folder.path("go.mod"))
	if isPlain := plainGoMod().Match(goMod); hasGoMod && isPlain {
		if err := d.folder.remove("go.mod"); err != nil {
			return err
		}
	}
	if !hasGoMod && !d.folder.has("go.mod") {
		if err := d.folder.write("go.mod", []byte("module workspace\n\ngo "+goVersion+"\n")); err != nil {
			return err
		}
	}
	if !d.folder.has(tasksFile) {
		if err := d.folder.write(tasksFile, tasks); err != nil {
			return err
		}
	}
	const binaryAnswers = "*.answers binary"
	attributes, _ := os.ReadFile(d.folder.path(".gitattributes"))
	if !strings.Contains(string(attributes), binaryAnswers) {
		text := strings.TrimLeft(strings.TrimRight(string(attributes), "\r\n")+"\n", "\n") + binaryAnswers + "\n"
		if err := d.folder.write(".gitattributes", []byte(text)); err != nil {
			return err
		}
	}
	return d.folder.mkdir("cases")
}

// plainGoMod matches the go.mod that furnish writes.
func plainGoMod() *regexp.Regexp { return regexp.MustCompile(`^module workspace\s+go [\d.]+\s*$`) }

func (d *Destination) saveManifest() error {
	data, err := json.MarshalIndent(d.manifest, "", "  ")
	if err != nil {
		return err
	}
	return d.folder.write(manifestFile, append(data, '\n'))
}

// update brings one exercise in line with p. A parcel without files removes it.
func (d *Destination) update(p *Parcel) (Change, error) {
	before, after := d.manifest.Exercises[p.Name], map[string]string{}
	for file, data := range p.files {
		after[file] = checksum(data)
	}
	change := Change{New: before == nil}
	started := d.started(p.Name, before)
	if d.manifest.Exercises[p.Name] = after; len(after) == 0 {
		delete(d.manifest.Exercises, p.Name)
	}
	saved := &backup{folder: d.folder, exercise: p.Name}
	for _, file := range union(before, after) {
		if isCode(p.Name, file) && !isShared(file) && started {
			change.CodeDiffers = change.CodeDiffers || !change.New && before[file] != after[file]
			continue
		}
		now, err := d.folder.checksum(file)
		if err != nil {
			return change, err
		}
		if now == after[file] || after[file] == "" && d.manifest.lists(file) {
			continue
		}
		if isShared(file) && now != "" && before[file] == after[file] && strings.HasPrefix(file, "exercises/") {
			continue // an edit stays until the teacher has a newer version
		}
		change.Updated = true
		if now != "" && now != before[file] {
			err = saved.take(file)
		}
		if err == nil && after[file] == "" {
			err = d.folder.remove(file)
		} else if err == nil {
			err = d.folder.write(file, p.files[file])
		}
		if err != nil {
			return change, err
		}
	}
	change.Backup = saved.place()
	return change, d.saveManifest()
}

// started reports whether the exercise's folder has Go other than what was written.
func (d *Destination) started(exercise string, written map[string]string) bool {
	return slices.ContainsFunc(d.folder.code(exercise), func(file string) bool {
		now, err := d.folder.checksum(file)
		given := isShared(file) && written[file] != ""
		return err != nil || now != written[file] && !given
	})
}

func union(a, b map[string]string) []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(names)
	return slices.Compact(names)
}
