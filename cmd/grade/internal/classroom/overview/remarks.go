package overview

import (
	"slices"
	"strconv"
	"strings"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

// remarkKind is a kind of thing to know about a mark.
type remarkKind string

const (
	flagError     remarkKind = "error"
	flagMissing   remarkKind = "missing"
	flagLate      remarkKind = "late"
	flagAdjusted  remarkKind = "adjusted"
	flagHardCoded remarkKind = "hardcoded"
	flagAttention remarkKind = "attention"
	flagChecked   remarkKind = "checked"  // an attention that a marker has let stand
	flagUnmarked  remarkKind = "unmarked" // the rubric is not filled in

	flagUncompiled remarkKind = "uncompiled" // code that a case needs does not compile
)

const timeLayout = "2006-01-02 15:04 -07:00"

// remark is something that goes wherever a mark goes.
type remark struct {
	flag remarkKind
	text i18n.Text
}

func remarksOn(r *result.Result) []remark {
	if r == nil {
		return nil
	}
	var remarks []remark
	if r.Status == result.StatusError {
		remarks = append(remarks, remark{flagError, because(i18n.T("the grader failed", "het nakijken is mislukt"), r.Reason)})
	}
	if r.Status == result.StatusMissing {
		remarks = append(remarks, remark{flagMissing, because(i18n.T("missing", "ontbreekt"), r.Reason)})
	}
	if r.Late {
		remarks = append(remarks, remark{flagLate, because(lateness(r), lateCost(r.Breakdown))})
	}
	if a := r.Adjustment; a != nil && (a.Points != nil || !a.Extension.IsZero()) {
		remarks = append(remarks, remark{flagAdjusted, because(adjustment(r), i18n.Verbatim(a.Reason))})
	}
	if r.Breakdown != nil {
		for _, c := range r.Breakdown.Changes {
			text := i18n.T("changed by %s", "aangepast met %s", points(c.Points))
			remarks = append(remarks, remark{flagAdjusted, because(text, i18n.Verbatim(c.Reason))})
		}
	}
	if r.AwaitsRubric() {
		remarks = append(remarks,
			remark{flagUnmarked, i18n.T("the rubric is not filled in yet", "de rubric is nog niet ingevuld")})
	}
	return remarks
}

// remarksForTeacher adds the result's attention to the remarks that its student gets too.
func remarksForTeacher(r *result.Result) []remark {
	remarks := remarksOn(r)
	if r != nil {
		flag := flagChecked
		if r.NeedsAttention() {
			flag = flagAttention
		}
		for _, text := range r.Attention {
			remarks = append(remarks, remark{flag, text})
		}
	}
	return remarks
}

func because(what, why i18n.Text) i18n.Text {
	if why.IsZero() {
		return what
	}
	return i18n.T("%s (%s)", "%s (%s)", what, why)
}

func lateness(r *result.Result) i18n.Text {
	if r.Submitted.IsZero() {
		return i18n.T("handed in late", "te laat ingeleverd")
	}
	return i18n.T("handed in late, on %s", "te laat ingeleverd, op %s", r.Submitted.Format(timeLayout))
}

// lateCost says what lateness cost under a term's rule. It is zero without one.
func lateCost(b *result.Breakdown) i18n.Text {
	switch {
	case b == nil || b.DaysLate == 0:
		return i18n.Text{}
	case b.Refused:
		return i18n.T("too late to earn points", "te laat om punten op te leveren")
	case b.SlipDays == 0:
		return i18n.T("%s%% off", "%s%% eraf", points(b.PenaltyPercent))
	}
	return i18n.T("slip days used: %d, %s%% off", "jokerdagen gebruikt: %d, %s%% eraf", b.SlipDays,
		points(b.PenaltyPercent))
}

func adjustment(r *result.Result) i18n.Text {
	a := r.Adjustment
	text := i18n.T("adjusted", "aangepast")
	switch {
	case a.Points != nil && r.Status == result.StatusError:
		text = i18n.T("mark set to %s", "score vastgesteld op %s", points(*a.Points))
	case a.Points != nil:
		text = i18n.T("mark adjusted from %s to %s", "score aangepast van %s naar %s",
			points(a.Graded), points(*a.Points))
	}
	if a.Extension.IsZero() {
		return text
	}
	extension := i18n.T("extension until %s", "uitstel tot %s", a.Extension.Format(timeLayout))
	if a.Points == nil {
		return extension
	}
	return i18n.T("%s, %s", "%s, %s", text, extension)
}

func decimal(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

func decimalComma(x float64) string { return strings.Replace(decimal(x), ".", ",", 1) }

func points(x float64) i18n.Text { return i18n.Text{EN: decimal(x), NL: decimalComma(x)} }

// notes is every remark on a row, for the teacher, on one line.
func (r row) notes() string {
	var notes []string
	for _, res := range r.results {
		for _, remark := range remarksForTeacher(res) {
			if remark.flag == flagAttention || remark.flag == flagChecked {
				remark.text.EN = string(remark.flag) + ": " + remark.text.EN
			}
			notes = append(notes, res.Exercise+": "+remark.text.EN)
		}
	}
	return strings.Join(strings.Fields(strings.Join(notes, " | ")), " ")
}

// needsNotes reports whether there is more to tell than the marks' own cells can.
func (t table) needsNotes() bool {
	for _, row := range t.rows {
		for _, r := range row.results {
			if slices.ContainsFunc(remarksForTeacher(r), func(one remark) bool { return one.flag != flagMissing }) {
				return true
			}
		}
	}
	return false
}
