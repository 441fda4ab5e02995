package lms

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

type nodeKind uint8

const (
	fileNode nodeKind = iota
	folderNode
	linkNode // or a device or pipe: anything that is never opened
)

// node is a file or folder on disk, in an archive or in a commit.
// It does not change once built, so goroutines can share it.
type node struct {
	name string // valid UTF-8, composed
	kind nodeKind
	disk string // its path, if it is on disk
	// skip is [Options.Skip], for a folder on disk.
	skip func(dir string) bool

	children []*node                       // of a folder that is not on disk
	content  func() (io.ReadCloser, error) // of a file that is not on disk
}

// list returns a folder's entries, sorted by name.
func (n *node) list() ([]*node, error) {
	if n.disk == "" {
		return n.children, nil
	}
	entries, err := os.ReadDir(n.disk)
	if err != nil {
		return nil, err
	}
	children := make([]*node, 0, len(entries))
	for _, entry := range entries {
		child := &node{name: decodeName(entry.Name()), kind: linkNode, disk: filepath.Join(n.disk, entry.Name())}
		if entry.IsDir() {
			if n.skip != nil && n.skip(child.disk) {
				continue
			}
			child.kind, child.skip = folderNode, n.skip
		} else if isOrdinary(entry.Type()) {
			child.kind = fileNode
		} else if target := fileWithin(n.disk, entry.Name()); target != "" {
			child.kind, child.disk = fileNode, target
		}
		children = append(children, child)
	}
	sortNodes(children)
	return children, nil
}

// isOrdinary reports whether a file can be read without harm. To Windows, a file in
// OneDrive may be irregular.
func isOrdinary(mode fs.FileMode) bool { return mode.Type()&^fs.ModeIrregular == 0 }

// fileWithin returns the real path of the ordinary file that a link in dir leads to, if
// that lies in or below dir. Otherwise it returns "".
func fileWithin(dir, link string) string {
	dir, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return ""
	}
	target, err := filepath.EvalSymlinks(filepath.Join(dir, link))
	if err != nil || !strings.HasPrefix(target, dir+string(filepath.Separator)) {
		return ""
	}
	if info, err := os.Lstat(target); err != nil || !isOrdinary(info.Mode()) {
		return ""
	}
	return target
}

// visible returns a folder's entries less the litter, or nothing if it can't be
// listed. It serves guesses; whoever loads the folder reports the error.
func (n *node) visible() []*node {
	if n.kind != folderNode {
		return nil
	}
	children, _ := n.list()
	return withoutLitter(children)
}

func withoutLitter(nodes []*node) []*node {
	return slices.DeleteFunc(slices.Clone(nodes), func(n *node) bool { return isLitter(n.name) })
}

// read returns the first limit bytes of a file, and whether there are more.
func (n *node) read(limit int64) (data []byte, cut bool, err error) {
	var r io.ReadCloser
	if n.disk != "" {
		r, err = os.Open(n.disk)
	} else {
		r, err = n.content()
	}
	if err != nil {
		return nil, false, err
	}
	data, err = io.ReadAll(io.LimitReader(r, limit+1))
	closeErr := r.Close()
	if int64(len(data)) > limit {
		return data[:limit], true, nil
	}
	if err == nil {
		err = closeErr
	}
	return data, false, err
}

func sortNodes(nodes []*node) {
	slices.SortStableFunc(nodes, func(a, b *node) int { return strings.Compare(a.name, b.name) })
}

func child(nodes []*node, name string) *node {
	if i := slices.IndexFunc(nodes, func(n *node) bool { return strings.EqualFold(n.name, name) }); i >= 0 {
		return nodes[i]
	}
	return nil
}

// upwards stands for ".." in an archive: an ordinary folder, which leads nowhere.
const upwards = "__"

// tree builds folders from a flat list of paths.
type tree struct {
	root    *node
	folders map[treeKey]*node
}

type treeKey struct {
	parent *node
	name   string
}

func newTree(name string) *tree {
	return &tree{root: &node{name: name, kind: folderNode}, folders: map[treeKey]*node{}}
}

func (t *tree) add(path string, kind nodeKind, content func() (io.ReadCloser, error)) {
	if strings.HasSuffix(path, `\`) {
		kind = folderNode
	}
	names := slices.DeleteFunc(splitPath(path), func(name string) bool { return name == "." })
	if len(names) > maxDepth+2 { // still too deep to be read, but cheap to hold
		names = append(names[:maxDepth+1], names[len(names)-1])
	}
	parent := t.root
	for i, name := range names {
		if name = decodeName(name); name == ".." {
			name = upwards
		}
		if i == len(names)-1 && kind != folderNode {
			parent.children = append(parent.children, &node{name: name, kind: kind, content: content})
			return
		}
		key := treeKey{parent, name}
		if t.folders[key] == nil {
			t.folders[key] = &node{name: name, kind: folderNode}
			parent.children = append(parent.children, t.folders[key])
		}
		parent = t.folders[key]
	}
}

// splitPath returns the names in an archive's path, which Windows may have written.
func splitPath(path string) []string {
	return strings.FieldsFunc(path, func(r rune) bool { return r == '/' || r == '\\' })
}

func (t *tree) finish() *node {
	sortNodes(t.root.children)
	for _, folder := range t.folders {
		sortNodes(folder.children)
	}
	return t.root
}
