package lms

import (
	"slices"
	"strings"

	"example.com/grade/cmd/grade/internal/engine/submission/filename"
)

// isHiddenFolder reports whether n is litter that someone may have put work in.
func isHiddenFolder(n *node) bool {
	return n.kind == folderNode && isLitter(n.name) && !slices.Contains([]string{".git", "__macosx"}, strings.ToLower(n.name))
}

// holdsGo looks so many folders deep for a Go file.
func holdsGo(folder *node, depth int) bool {
	return depth > 0 && slices.ContainsFunc(folder.visible(), func(n *node) bool { return n.is(filename.Go) || holdsGo(n, depth-1) })
}

// withoutLitter lists a folder of students. It keeps one who is called vendor,
// and warns of other Go source that it leaves out.
func (e *Export) withoutLitter(folder *node) []*node {
	children, _ := folder.list() // an unreadable one was reported, or has no students
	return slices.DeleteFunc(slices.Clone(children), func(n *node) bool {
		if !isHiddenFolder(n) || !holdsGo(n, maxDepth) {
			return isLitter(n.name)
		}
		if !strings.ContainsAny(n.name[:1], ".~$") && len(e.solved(n)) > 0 {
			return false
		}
		e.warnf("%s holds Go source, but was skipped for its name; rename it if it is a student's", n.name)
		return true
	})
}
