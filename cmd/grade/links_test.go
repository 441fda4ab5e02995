package main

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	fencedBlock = regexp.MustCompile("(?ms)^````.*?^````$|^```.*?^```$")
	pageLink    = regexp.MustCompile(`\]\(([^):\s]+)\)`) // without a colon, so not to a website
	pageHeading = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor = regexp.MustCompile(`\]\(.*?\)|[^\pL\pN _-]`)
)

// TestManualLinks checks that the README links to every page, and that every
// link within the repository leads to a file and a heading that exist.
func TestManualLinks(t *testing.T) {
	root := os.DirFS("../..")
	pages, err := fs.Glob(root, "docs/*.md")
	if err != nil || len(pages) == 0 {
		t.Fatalf("found no pages: %v", err)
	}

	prose := map[string]string{}
	for _, page := range append(pages, "README.md") {
		data, err := fs.ReadFile(root, page)
		if err != nil {
			t.Fatal(err)
		}
		prose[page] = fencedBlock.ReplaceAllString(strings.ReplaceAll(string(data), "\r\n", "\n"), "")
	}

	for _, page := range pages {
		if !strings.Contains(prose["README.md"], "("+page+")") {
			t.Errorf("the README does not link to %s", page)
		}
	}

	for page, text := range prose {
		for _, link := range pageLink.FindAllStringSubmatch(text, -1) {
			file, anchor, _ := strings.Cut(link[1], "#")
			target := page
			if file != "" {
				target = path.Join(path.Dir(page), file)
			}
			if _, err := fs.Stat(root, target); err != nil {
				t.Errorf("%s links to %s: %v", page, link[1], err)
			} else if anchor != "" && !slices.Contains(anchors(prose[target]), anchor) {
				t.Errorf("%s links to %s, which is no heading", page, link[1])
			}
		}
	}
}

// anchors returns the names that GitHub gives to the headings of a page.
func anchors(page string) (names []string) {
	for _, heading := range pageHeading.FindAllStringSubmatch(page, -1) {
		name := notInAnchor.ReplaceAllString(strings.ToLower(heading[1]), "")
		names = append(names, strings.ReplaceAll(name, " ", "-"))
	}
	return names
}
