package repair

import (
	"go/token"
	"maps"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/engine/gosrc"
	"example.com/grade/cmd/grade/internal/engine/plan"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// ForPackage returns a repairer for the package in one of ex's folders, which gets the given
// name. It demands no API, since Go tests and other packages say for themselves what they
// need, and it leaves out the skeleton's files that do not parse.
func ForPackage(ex *course.Exercise, folder, name string, checker TypeChecker) (*Repairer, error) {
	one := *ex
	one.Skeleton = slices.DeleteFunc(course.PackageFiles(ex.SkeletonSubmission().Source(), folder),
		func(file course.File) bool { return (&gosrc.File{Text: file.Data}).Parse(token.NewFileSet()) != nil })
	if folder != "" {
		one.Protected, one.Declares = nil, nil
		for _, protected := range ex.Protected {
			if rest, ok := strings.CutPrefix(protected.Text, folder+"/"); ok {
				one.Protected = append(one.Protected, course.Name{Text: rest})
			}
		}
	}

	r, err := New(&one, &plan.Plan{Package: name}, checker)
	if err == nil {
		r.exercise, r.noAPI = ex, true
	}
	return r, err
}

// mendOthers has the files that were compiled beside s edited, if none of the compiler's
// messages is about s itself. It reports whether that was done.
func (s *Source) mendOthers(rejection *Rejection) bool {
	aboutSource := func(m Message) bool { return s.fileOf(m) != nil }
	return rejection.Mend != nil && !slices.ContainsFunc(rejection.Messages, aboutSource) && rejection.Mend()
}

// courseImport reports whether path is not a standard package, but one of the submission or
// its course. If it may not be imported, refusal says why.
func (s *Source) courseImport(path string) (refusal i18n.Text, ok bool) {
	ex := s.repairer.exercise
	if _, own := ex.Module.FolderOf(path, s.Submission); own {
		return i18n.Text{}, true
	}
	shared := ex.Module.Shared[path] != nil
	if !shared && !ex.Module.Provides(path) {
		return i18n.Text{}, false
	}

	given := shared && slices.Contains(gosrc.Imports(ex.SkeletonSubmission().Source()), path)
	if s.author == Student && !given && longestCover(path, ex.Imports.Allow) <= longestCover(path, ex.Imports.Deny) {
		refusal = notAllowed(path)
	}
	return refusal, true
}

// courseImports returns the course's modules and packages that s may import, sorted.
func (s *Source) courseImports() (paths []string) {
	ex := s.repairer.exercise
	candidates := slices.Concat(ex.Module.Requires, ex.Imports.Allow, slices.Collect(maps.Keys(ex.Module.Shared)))
	for _, path := range candidates {
		_, own := ex.Module.FolderOf(path, s.Submission)
		if refusal, ok := s.courseImport(path); ok && refusal.IsZero() && !own {
			paths = append(paths, path)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(paths)))
}

func notAllowed(path string) i18n.Text {
	return i18n.T("the import of %q is not allowed in this exercise",
		"de import van %q is niet toegelaten in deze oefening", path)
}
