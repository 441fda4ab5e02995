package batch

import (
	"fmt"
	"os"
	"path/filepath"

	"example.com/grade/cmd/grade/internal/classroom/marking"
	"example.com/grade/cmd/grade/internal/host/disk"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// The files of a run.
const (
	resultsFile    = "results.json"
	csvFile        = "grades.csv"
	workbookFile   = "grades.xlsx"
	pageFile       = "index.html"
	feedbackFolder = "feedback"
	moodleFile     = "moodle-feedback.zip"
	gradebookStem  = "gradebook"
	sourcesFile    = "shard-sources.zip"
	keptFile       = ".grade-sources.zip"
)

var ownNames = []string{resultsFile, csvFile, workbookFile, pageFile, feedbackFolder, moodleFile, sourcesFile, marking.Folder}

// Settings say where a run's files go, and in what form.
type Settings struct {
	Dir        string
	Lang       i18n.Lang // of the students' feedback
	Semicolons bool      // and decimal commas, in grades.csv
	Gradebook  string    // the file to write back with marks; may be empty
	Column     string    // the gradebook's column to fill; may be empty
	Export     string    // the folder for a plagiarism detector's input; may be empty
}

// Output is a place that is known to be fit for a run's files, and in which no
// other run writes.
type Output struct {
	Settings
	earlier earlier
	edits   *marking.Log      // those in the folder
	locks   map[string]func() // by folder, what unlocks it
}

// NewOutput locks those of the folders that exist, and reads the results and the
// markers' edits that are there already. It makes no folder. Close the output after use.
func NewOutput(s Settings) (_ *Output, err error) {
	o := &Output{Settings: s, locks: map[string]func(){}}
	if err := o.spare(s.Gradebook); err != nil {
		return nil, err
	}
	for _, dir := range o.folders() {
		info, err := os.Stat(dir)
		switch {
		case err != nil:
			continue
		case info.IsDir():
			err = o.lock(dir)
		default:
			err = fmt.Errorf("%s is a file: a folder is needed to write in", dir)
		}
		if err != nil {
			o.Close()
			return nil, err
		}
	}
	if o.edits, err = marking.Read(filepath.Join(s.Dir, marking.Folder)); err != nil {
		o.Close()
		return nil, err
	}
	o.earlier = readEarlier(filepath.Join(s.Dir, resultsFile))
	return o, nil
}

func (o *Output) folders() []string {
	if o.Export == "" {
		return []string{o.Dir}
	}
	return []string{o.Dir, o.Export}
}

// spare refuses to write over, or among, the teacher's own files.
func (o *Output) spare(inputs ...string) error {
	targets := o.folders()
	for _, name := range ownNames {
		targets = append(targets, filepath.Join(o.Dir, name))
	}
	if o.Gradebook != "" {
		targets = append(targets, filepath.Join(o.Dir, gradebookStem+bookExtension(o.Gradebook)))
	}
	for _, input := range inputs {
		for _, target := range targets {
			if disk.Same(input, target) {
				return fmt.Errorf("%s would be both read and written: let the output go to another folder", input)
			}
		}
	}
	return nil
}

// tryWriting makes the folders, so that one that cannot be written shows before
// the work rather than after it.
func (o *Output) tryWriting() error {
	if err := o.claim(); err != nil {
		return err
	}
	for _, dir := range o.folders() {
		f, err := openFolder(dir)
		if err != nil {
			return err
		}
		if err := f.ledger.Close(); err != nil {
			return cannotWrite(dir, err)
		}
	}
	return nil
}
