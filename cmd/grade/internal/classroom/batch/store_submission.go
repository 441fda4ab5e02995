package batch

import (
	"strconv"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/result"
)

// A storedSubmission is a submission whose files are in a store.
type storedSubmission struct {
	rest  course.Submission // without its files
	lists [][]result.File   // in the order of listsOf
}

func listsOf(s *course.Submission) []*[]course.File {
	return []*[]course.File{&s.Files, &s.Packages, &s.Tests, &s.Testdata}
}

// putSubmission stores the files of sub.
func (s *store) putSubmission(sub course.Submission) (stored storedSubmission, err error) {
	for _, files := range listsOf(&sub) {
		kept, err := s.putFiles(*files)
		if err != nil {
			return stored, err
		}
		stored.lists, *files = append(stored.lists, kept), nil
	}
	stored.rest = sub
	return stored, nil
}

// getSubmission brings back what putSubmission was given.
func (s *store) getSubmission(stored storedSubmission) (course.Submission, error) {
	sub := stored.rest
	for i, files := range listsOf(&sub) {
		for _, file := range stored.lists[i] {
			data, err := s.get(file.SHA256)
			if err != nil {
				return sub, err
			}
			*files = append(*files, course.File{Name: file.Path, Data: data})
		}
	}
	return sub, nil
}

// identity is the same only for submissions that are alike in every name and byte.
func (s storedSubmission) identity() []string {
	parts := []string{s.rest.Dir, s.rest.Refusal.EN, string(s.rest.GoMod)}
	for _, files := range s.lists {
		parts = append(parts, strconv.Itoa(len(files)))
		for _, file := range files {
			parts = append(parts, file.Path, file.SHA256)
		}
	}
	return parts
}
