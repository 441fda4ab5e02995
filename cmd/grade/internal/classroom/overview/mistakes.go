package overview

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"example.com/grade/cmd/grade/internal/result"
)

// mistake is one pattern of failures, and everyone who shows it.
type mistake struct {
	// ID follows from the pattern alone, so it is the same in every run with these cases.
	ID string `json:"id"`
	// Clue is the id of the symptom by which to find the mistake once the cases have changed.
	Clue     string   `json:"clue"`
	Symptoms []string `json:"symptoms"` // their ids
	Students []int    `json:"students"` // rows of the table
	Shown    *symptom `json:"shown"`
	// Cases has the case of each symptom, first that of Shown, and Names its case's or subtest's name.
	Cases []int    `json:"cases"`
	Names []string `json:"names"`
}

// A pattern is the failures of some students.
type pattern struct {
	symptoms []*sign      // in the order of the cases
	unknown  map[int]bool // the cases that did not run, and so could hide more
	students []int
}

// sharedMistakes returns the mistakes that two or more students made in exercise e, the most
// common first.
//
// One wrong answer does not make a mistake, since different bugs often give it. Students are
// together only if all their wrong answers are the same. A student is in several groups only for
// what must be several faults: an obstacle, a broken rule, or the sum of other students' patterns.
func sharedMistakes(t table, e int) ([]*mistake, error) {
	var answers, others patterns
	for student, row := range t.rows {
		if !wasGraded(row.results[e]) {
			continue
		}
		wrong, apart, err := patternsOf(row.results[e])
		if err != nil {
			return nil, err
		}
		answers.add(wrong, student)
		for _, p := range apart {
			others.add(p, student)
		}
	}
	all := append(splitSums(answers.list), others.list...)

	uses := map[string]int{}
	for _, p := range all {
		for _, s := range p.symptoms {
			uses[s.id]++
		}
	}
	mistakes := []*mistake{}
	for _, p := range all {
		if len(p.students) < 2 {
			continue
		}
		m, err := p.describe(uses)
		if err != nil {
			return nil, err
		}
		mistakes = append(mistakes, m)
	}
	slices.SortFunc(mistakes, func(a, b *mistake) int {
		return cmp.Or(len(b.Students)-len(a.Students), a.Cases[0]-b.Cases[0], cmp.Compare(a.ID, b.ID))
	})
	return mistakes, nil
}

// patternsOf returns r's wrong answers, and apart from them each obstacle, and the rules that
// each function breaks.
func patternsOf(r *result.Result) (wrong pattern, apart []pattern, err error) {
	whole, err := r.Whole()
	if err != nil {
		return wrong, nil, err
	}

	wrong.unknown = map[int]bool{}
	rules := map[string][]*sign{}
	for i, c := range whole.Cases {
		if c.Status == result.Skipped {
			wrong.unknown[i] = true
		}
		if !isFailure(c) {
			continue
		}

		symptoms := symptomsOf(&whole, i)
		signs := make([]*sign, len(symptoms))
		for k, s := range symptoms {
			signs[k] = new(s.sign)
			signs[k].in = r
		}
		switch {
		case symptoms[0].Blocked:
			wrong.unknown[i] = true
			apart = append(apart, pattern{symptoms: signs})
		case c.Status == result.RuleBroken && symptoms[0].Call == "":
			rules[c.Failure.Function] = append(rules[c.Failure.Function], signs...)
		default:
			wrong.symptoms = append(wrong.symptoms, signs...)
		}
	}
	for _, function := range slices.Sorted(maps.Keys(rules)) {
		apart = append(apart, pattern{symptoms: rules[function]})
	}
	return wrong, apart, nil
}

// patterns collects students by their pattern. The zero value is ready for use.
type patterns struct {
	list []*pattern
	byID map[string]*pattern
}

// add takes students in rising order.
func (ps *patterns) add(p pattern, student int) {
	if len(p.symptoms) == 0 {
		return
	}
	key := p.id() + fmt.Sprint(p.unknown) // a map prints in order
	if ps.byID[key] == nil {
		if ps.byID == nil {
			ps.byID = map[string]*pattern{}
		}
		ps.byID[key], ps.list = &p, append(ps.list, &p)
	}
	if known := ps.byID[key]; len(known.students) == 0 || known.students[len(known.students)-1] != student {
		known.students = append(known.students, student)
	}
}

func (p *pattern) ids() []string {
	ids := make([]string, len(p.symptoms))
	for i, s := range p.symptoms {
		ids[i] = s.id
	}
	return ids
}

// id does not depend on the order of the cases.
func (p *pattern) id() string { return digest(slices.Sorted(slices.Values(p.ids()))...) }

// splitSums returns the patterns that no others explain. The students of the rest are added to
// those that explain theirs.
func splitSums(all []*pattern) (simple []*pattern) {
	slices.SortStableFunc(all, func(a, b *pattern) int {
		return cmp.Or(len(a.unknown)-len(b.unknown), len(a.symptoms)-len(b.symptoms))
	})
	byID, bySymptom := map[string]*pattern{}, map[string][]*pattern{}
	for _, p := range all {
		parts := p.parts(bySymptom)
		if same := byID[p.id()]; same != nil {
			parts = []*pattern{same}
		}
		for _, part := range parts {
			part.students = append(part.students, p.students...)
		}
		if parts == nil {
			simple, byID[p.id()] = append(simple, p), p
			for _, s := range p.symptoms {
				bySymptom[s.id] = append(bySymptom[s.id], p)
			}
		}
	}
	for _, p := range simple {
		slices.Sort(p.students)
	}
	return simple
}

// parts returns the known patterns that add up to exactly p, in the cases that ran. It returns
// nil if they leave a symptom out, or if one of them is not needed, which would make it a guess.
func (p *pattern) parts(bySymptom map[string][]*pattern) (parts []*pattern) {
	explained := map[string]int{} // for each of p's symptoms, by how many parts
	for _, s := range p.symptoms {
		explained[s.id] = 0
	}
	contradicts := func(s *sign) bool {
		_, shown := explained[s.id]
		return !shown && !p.unknown[s.inCase]
	}

	tried := map[*pattern]bool{}
	for _, s := range p.symptoms {
		for _, known := range bySymptom[s.id] {
			if !tried[known] && !slices.ContainsFunc(known.symptoms, contradicts) {
				parts = append(parts, known)
			}
			tried[known] = true
		}
	}
	// Where one bug has all the symptoms of another, the student has the larger.
	parts = slices.DeleteFunc(slices.Clone(parts), func(part *pattern) bool {
		return slices.ContainsFunc(parts, func(other *pattern) bool { return p.shownOf(other).exceeds(p.shownOf(part)) })
	})

	for _, part := range parts {
		for id := range p.shownOf(part) {
			explained[id]++
		}
	}
	isNeedless := func(part *pattern) bool {
		return !slices.ContainsFunc(part.symptoms, func(s *sign) bool { return explained[s.id] == 1 })
	}
	if slices.Contains(slices.Collect(maps.Values(explained)), 0) || slices.ContainsFunc(parts, isNeedless) {
		return nil
	}
	return parts
}

// symptomSet holds the ids of symptoms.
type symptomSet map[string]bool

// shownOf returns the symptoms of part in the cases that ran for p.
func (p *pattern) shownOf(part *pattern) symptomSet {
	set := symptomSet{}
	for _, s := range part.symptoms {
		if !p.unknown[s.inCase] {
			set[s.id] = true
		}
	}
	return set
}

// exceeds reports whether s has all of other, and more.
func (s symptomSet) exceeds(other symptomSet) bool {
	for id := range other {
		if !s[id] {
			return false
		}
	}
	return len(s) > len(other)
}

// describe tells p by the symptom that sets it apart best, among those closest to its cause.
// uses counts each symptom's patterns.
func (p *pattern) describe(uses map[string]int) (*mistake, error) {
	rarer := func(a, b *sign) int { return uses[a.id] - uses[b.id] }
	rarest := func(avoid func(*sign) bool) *sign {
		if rest := slices.DeleteFunc(slices.Clone(p.symptoms), avoid); len(rest) > 0 {
			return slices.MinFunc(rest, rarer)
		}
		return slices.MinFunc(p.symptoms, rarer)
	}
	shown := rarest(func(s *sign) bool { return s.indirect })
	clue := rarest(func(s *sign) bool { return s.generated }) // another seed gives other inputs

	whole, err := shown.symptom()
	if err != nil {
		return nil, err
	}
	m := &mistake{ID: p.id(), Clue: clue.id, Symptoms: p.ids(), Students: p.students, Shown: whole}
	m.Cases, m.Names = []int{shown.inCase}, []string{shown.name}
	for _, s := range p.symptoms {
		if s != shown {
			m.Cases, m.Names = append(m.Cases, s.inCase), append(m.Names, s.name)
		}
	}
	return m, nil
}
