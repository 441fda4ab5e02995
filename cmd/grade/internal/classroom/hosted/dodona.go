package hosted

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"time"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/submission"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// dodonaExercise is an exercise's config.json.
type dodonaExercise struct {
	Type        string `json:"type"`
	Language    string `json:"programming_language"`
	Access      string `json:"access"`
	Description struct {
		Names map[string]string `json:"names"`
	} `json:"description"`
	Evaluation struct {
		Handler string `json:"handler"`
	} `json:"evaluation"`
}

// finishDodona adds a folder for each exercise, whose evaluation/ is a course of one.
func finishDodona(_ context.Context, setup *Setup, s Settings) error {
	for _, ex := range s.Exercises {
		config := dodonaExercise{Type: "exercise", Language: "go", Access: "private"}
		config.Description.Names = map[string]string{"en": ex.Title, "nl": ex.Title}
		config.Evaluation.Handler = "go"
		text, err := json.MarshalIndent(config, "", "  ")
		if err != nil {
			return err
		}
		dir := path.Join("exercises", ex.Name)
		setup.add(dir+"/config.json", append(text, '\n'))
		setup.add(dir+"/description/description.nl.md", []byte(ex.Statement))
		setup.add(dir+"/description/description.en.md", []byte(ex.Statement))
		setup.addCourse(dir+"/evaluation", s.Files[ex.Name])
		if len(ex.Skeleton) == 1 {
			setup.add(dir+"/description/boilerplate/boilerplate", ex.Skeleton[0].Data)
		} else {
			setup.warn("%s gets no starting code: its skeleton has %d files, and Dodona takes one", ex.Name, len(ex.Skeleton))
		}
	}
	return nil
}

// DodonaJob reads the settings that Dodona gives a judge.
func DodonaJob(stdin io.Reader) (Job, error) {
	var in struct {
		Memory    int64   `json:"memory_limit"`
		Seconds   float64 `json:"time_limit"`
		Language  string  `json:"natural_language"`
		Resources string  `json:"resources"`
		Source    string  `json:"source"`
	}
	err := json.NewDecoder(stdin).Decode(&in)
	if err == nil && (in.Resources == "" || in.Source == "") {
		err = errors.New("resources or source is missing")
	}
	if err != nil {
		return Job{}, fmt.Errorf("reading Dodona's settings from standard input: %w", err)
	}
	job := Job{Course: in.Resources, Time: time.Duration(in.Seconds * float64(time.Second)), Memory: in.Memory}
	if lang, err := i18n.Parse(in.Language); err == nil {
		job.Lang = &lang
	}
	job.find = func(_ context.Context, exercises []*course.Exercise) ([]work, error) {
		if len(exercises) != 1 {
			return nil, fmt.Errorf("the folder evaluation must hold one exercise, not %d", len(exercises))
		}
		// The file is called "source"; messages should name a Go file.
		source, err := os.ReadFile(in.Source)
		files := []course.File{{Name: "submission.go", Data: source}}
		return []work{{Submission: submission.Files("", files, exercises[0].Limits)}}, err
	}
	return job, nil
}
