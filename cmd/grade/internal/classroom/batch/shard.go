package batch

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// maxShards is far past any scheduler's array.
const maxShards = 1_000_000

// A Shard is one of Count parts of a class. The zero Shard is the whole class.
type Shard struct {
	Index int `json:"index"` // from 1
	Count int `json:"count"`
}

// ParseShard reads I/N. The empty text is the whole class.
func ParseShard(text string) (Shard, error) {
	if text == "" {
		return Shard{}, nil
	}
	index, count, _ := strings.Cut(text, "/")
	i, errIndex := strconv.Atoi(index)
	n, errCount := strconv.Atoi(count)
	if s := (Shard{i, n}); errIndex == nil && errCount == nil && s.valid() {
		return s, nil
	}
	return Shard{}, fmt.Errorf("--shard takes I/N with I from 1 to N, such as 1/4, not %q", text)
}

func (s Shard) valid() bool { return 1 <= s.Index && s.Index <= s.Count && s.Count <= maxShards }

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

// holds goes by the name alone, so that a late student moves nobody else to
// another machine, away from their cached result.
func (s Shard) holds(student string) bool {
	if s.Count == 0 {
		return true
	}
	sum := sha256.Sum256([]byte(student))
	return binary.BigEndian.Uint64(sum[:])%uint64(s.Count) == uint64(s.Index-1)
}

// A part is what a shard's record holds for the sake of merging.
type part struct {
	Shard
	ClassSize   int    `json:"class_size"`
	Class       string `json:"class"`                 // a digest of all its students
	Positions   []int  `json:"positions"`             // of this shard's students among them
	Adjustments string `json:"adjustments,omitempty"` // a digest, if --adjust was given

	Gradebook  string    `json:"gradebook,omitempty"` // its hash among the sources
	Extension  string    `json:"gradebook_extension,omitempty"`
	Column     string    `json:"column,omitempty"`
	Others     []string  `json:"other_exercises,omitempty"`
	Lang       i18n.Lang `json:"language"`
	Semicolons bool      `json:"semicolons,omitempty"`
}

func (g *grading) newPart(positions []int) (*part, error) {
	everyone, err := json.Marshal(g.export.Students)
	if err != nil {
		return nil, err
	}
	p := &part{
		Shard: g.Shard, ClassSize: len(g.export.Students), Class: hashOf(everyone), Positions: positions,
		Column: g.out.Column, Lang: g.out.Lang, Semicolons: g.out.Semicolons,
	}
	for _, other := range g.Others {
		p.Others = append(p.Others, other.Name)
	}
	if g.Adjust != "" {
		p.Adjustments = digestOf(g.adjustments)
	}
	if g.book != nil {
		p.Extension = g.run.bookExt
		p.Gradebook, err = g.run.keepFile(g.out.Gradebook)
	}
	return p, err
}

func digestOf(adjustments roster.Adjustments) string {
	var lines []string
	for slot, a := range adjustments {
		points := ""
		if a.Points != nil {
			points = fmt.Sprint(*a.Points)
		}
		lines = append(lines, fmt.Sprintf("%q", []string{slot.Student, slot.Exercise, points, a.Extension.UTC().Format(time.RFC3339), a.Reason}))
	}
	slices.Sort(lines)
	return cache.NewKey(lines...).String()
}
