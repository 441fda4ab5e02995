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
	form
}

func (g *grading) newPart(positions []int) (*part, error) {
	everyone, err := json.Marshal(studentsOf(g.people))
	if err != nil {
		return nil, err
	}
	p := &part{
		Shard: g.Shard, ClassSize: len(g.people), Class: hashOf(everyone), Positions: positions, form: g.run.form,
	}
	if g.Adjust != "" {
		p.Adjustments = digestOf(g.adjustments)
	}
	return p, nil
}

func digestOf(adjustments roster.Adjustments) string {
	var lines []string
	for slot, a := range adjustments {
		points := ""
		if a.Points != nil {
			points = fmt.Sprint(*a.Points)
		}
		fields := []string{slot.Student, slot.Exercise, points, a.Extension.UTC().Format(time.RFC3339), a.Reason}
		for _, c := range a.Criteria {
			fields = append(fields, fmt.Sprintf("%q %v %q", c.Name, *c.Points, c.Reason))
		}
		for _, c := range a.Changes {
			fields = append(fields, fmt.Sprintf("%v %v%% %q", c.Points, c.Percent, c.Reason))
		}
		lines = append(lines, fmt.Sprintf("%q", fields))
	}
	slices.Sort(lines)
	return cache.NewKey(lines...).String()
}
