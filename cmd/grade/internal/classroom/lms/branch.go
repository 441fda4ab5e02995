package lms

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"example.com/grade/cmd/grade/internal/engine/submission"
	"example.com/grade/cmd/grade/internal/engine/submission/filename"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// clone is a repository in a hand-in.
type clone struct {
	git   *node // its .git folder
	place place // of the folder around that
}

// branch is one that is not checked out, and is not at the same commit.
type branch struct {
	name string // as git shows it, such as "origin/master"
	// news holds the files whose content the graded history never had. It is nil if the
	// branch could not be read.
	news *snapshot
}

// onOtherBranches returns an attention for each branch that holds work on ex which was
// not graded. graded is nil if nothing was. A branch that was merged, also by squashing,
// holds no such work. One that cannot be read counts only if no work was found elsewhere.
func (l *loader) onOtherBranches(ctx context.Context, snap *snapshot, ex *submission.Exercise,
	graded *submission.Choice,
) (attention []i18n.Text) {
	if l.pointed {
		return nil
	}
	if !snap.branchesRead {
		snap.branchesRead = true
		for _, c := range snap.clones {
			snap.branches = append(snap.branches, l.readBranches(ctx, c, snap.asOf)...)
		}
	}

	var unread []string
	for _, b := range snap.branches {
		if b.news == nil {
			unread = append(unread, b.name)
			continue
		}
		work := b.news.upload.Choose(ex, graded == nil && len(l.catalog.Asked) == 1)
		if work != nil && !work.IsUntouched() && (graded == nil || !graded.Covers(work)) {
			attention = append(attention, i18n.T(
				"the branch %s has work in %s that was not graded, because only the checked-out branch is",
				"op de branch %s staat werk in %s dat niet is nagekeken, want alleen de uitgecheckte branch telt",
				b.name, work.Main().Path))
		}
	}
	if len(unread) > 0 && (graded == nil || graded.IsUntouched()) {
		attention = append(attention, i18n.T(
			"there may be work on a branch that could not be read: %s",
			"er staat misschien werk op een branch die niet gelezen kon worden: %s", filename.ListSome(unread)))
	}
	return attention
}

// readBranches reads the other branches of c as they were at asOf, which may be zero.
func (l *loader) readBranches(ctx context.Context, c clone, asOf time.Time) (branches []branch) {
	const maxBranches = 50
	tips := otherBranches(c.git)
	for _, name := range slices.Sorted(maps.Keys(tips)) {
		branches = append(branches, branch{name: name})
	}
	if len(branches) == 0 || c.git.disk == "" {
		return branches
	}
	repo, err := openRepository(c.git.disk)
	if err != nil {
		return branches
	}
	defer repo.close()
	graded, err := repo.history(ctx, asOf)
	if err != nil {
		return branches
	}

	left := fullAllowance()
	for i, b := range branches[:min(len(branches), maxBranches)] {
		root, err := repo.news(ctx, tips[b.name], asOf, graded)
		w := newWalker(l.catalog, &left, time.Time{})
		if err == nil && w.walkFolder(ctx, root, c.place) == nil && len(w.failures) == 0 {
			branches[i].news = w.snapshot
		}
	}
	return branches
}

// otherBranches returns the commit of each local and remote branch in a .git folder, by
// name. It leaves out those at the commit that is checked out, and gives one name for each
// other commit.
func otherBranches(git *node) map[string]string {
	children, _ := git.list() // what cannot be listed has no branches to name
	refs := map[string]string{}
	for line := range strings.Lines(textOf(child(children, "packed-refs"))) {
		hash, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		refs[name] = hash
	}
	if loose := child(children, "refs"); loose != nil {
		readLooseRefs(loose, "refs", refs)
	}

	head := textOf(child(children, "HEAD"))
	if name, symbolic := strings.CutPrefix(head, "ref: "); symbolic {
		head = refs[name]
	}
	tips, seen := map[string]string{}, map[string]bool{head: true}
	for _, ref := range slices.Sorted(maps.Keys(refs)) {
		name, ok := strings.CutPrefix(ref, "refs/heads/")
		if !ok {
			name, ok = strings.CutPrefix(ref, "refs/remotes/")
		}
		if hash := refs[ref]; ok && objectName().MatchString(hash) && !seen[hash] {
			tips[decodeName(name)], seen[hash] = hash, true
		}
	}
	return tips
}

// readLooseRefs adds to refs the file n, or those in the folder n, whose name is ref.
func readLooseRefs(n *node, ref string, refs map[string]string) {
	const maxRefs = 1000
	if n.kind == fileNode {
		refs[ref] = textOf(n)
		return
	}
	children, _ := n.list()
	for _, c := range children {
		if c.kind != linkNode && len(refs) < maxRefs && ref+"/"+c.name != "refs/tags" {
			readLooseRefs(c, ref+"/"+c.name, refs)
		}
	}
}

// textOf returns the start of one of git's own files, or "" if n is nil or no file.
func textOf(n *node) string {
	const limit = 1 << 20
	if n == nil || n.kind != fileNode {
		return ""
	}
	data, _, _ := n.read(limit) // a damaged one names no commit
	return strings.TrimSpace(string(data))
}
