package cli

import (
	"context"
	goversion "go/version"
	"path/filepath"
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/course/store"
	"example.com/grade/cmd/grade/internal/host/disk"
	"example.com/grade/cmd/grade/internal/student/workspace"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// destination opens the folder for a workspace or handout of c.
func destination(c *store.Course, dir string) (*workspace.Destination, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if dir == "" || disk.Same(absolute, c.Dir) {
		return nil, i18n.Errorf("%q is the course itself: name a new folder", "%q is de cursus zelf: geef een nieuwe map op", dir)
	}
	for at := absolute; c.Dir != "" && at != filepath.Dir(at); at = filepath.Dir(at) {
		if disk.Same(filepath.Dir(at), c.Dir) && slices.Contains([]string{"cases", "exercises", "reference"}, filepath.Base(at)) {
			return nil, i18n.Errorf("%s would be inside the course's own folder %s: name a folder elsewhere",
				"%s zou in de map %s van de cursus zelf staan: kies een andere plaats", dir, filepath.Base(at))
		}
	}
	return workspace.Open(dir)
}

// pack returns what students may have of the named exercises, and the version for their go.mod.
func (a *app) pack(ctx context.Context, c *store.Course, names []string, engine *engineFlags) ([]*workspace.Parcel, string, error) {
	exercises, err := c.Load(names)
	if err != nil {
		return nil, "", err
	}
	g, err := a.grader(ctx, engine, ownCode)
	if err != nil {
		return nil, "", err
	}
	prepared, err := a.prepare(ctx, g, exercises)
	if err != nil {
		return nil, "", err
	}
	parcels := make([]*workspace.Parcel, len(prepared))
	for i, e := range prepared {
		if parcels[i], err = workspace.Pack(ctx, c.FS, e); err != nil {
			return nil, "", err
		}
		if !parcels[i].HasCases {
			a.warn(i18n.T("%s has only hidden cases, so it comes with its statement and skeleton alone",
				"%s heeft alleen verborgen tests, dus je krijgt enkel de opgave en de startcode", e.Spec.Name))
		}
	}
	return parcels, languageVersion(g.Toolchain().Version()), nil
}

// languageVersion turns "go1.26.3" into "1.26".
func languageVersion(toolchain string) string {
	for word := range strings.FieldsSeq(toolchain) {
		if lang := goversion.Lang(word); lang != "" {
			return strings.TrimPrefix(lang, "go")
		}
	}
	return "1.26"
}
