// Package gradebook reads the teacher's own files, a gradebook and a list of
// adjustments, and writes the gradebook back with marks.
package gradebook

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/grade/cmd/grade/internal/classroom/roster"
	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/lazyregexp"
)

// Options describe the run that a teacher's file is read for.
type Options struct {
	Exercises []*course.Exercise // those being graded
	Others    []*course.Exercise // the rest of the course; only Name is needed
	// Column is the gradebook's column to fill; "" lets [Read] choose.
	Column string
	// Deadline may be zero. Times without a zone are read in its Location, or
	// without a deadline in the local zone.
	Deadline time.Time
	// Deadlines holds those of a term, by exercise. Each takes the place of Deadline,
	// even if it is zero.
	Deadlines map[string]time.Time
	// Rubrics holds the lines of each exercise's rubric. It may be nil.
	Rubrics map[string][]result.Criterion
}

func (o Options) deadlineOf(exercise string) time.Time {
	if deadline, ok := o.Deadlines[exercise]; ok {
		return deadline
	}
	return o.Deadline
}

// maxScore returns what an exercise is worth, with its rubric.
func (o Options) maxScore(ex *course.Exercise) float64 {
	points := ex.MaxScore()
	for _, c := range o.Rubrics[ex.Name] {
		points = course.AddPoints(points, c.Max)
	}
	return points
}

func (o Options) zone() *time.Location {
	if o.Deadline.IsZero() {
		return time.Local
	}
	return o.Deadline.Location()
}

// Book is a platform's gradebook or a plain roster.
type Book struct {
	Platform roster.Platform
	Roster   []roster.Student // in the file's order
	Warnings []string

	*table
	rowOf   []row // for each of Roster
	targets []target
}

// The headers that say who a row is, the surest first.
const (
	nameHeaders       vocabulary = "fullname volledigenaam studentname studentnaam naamstudent student leerling name naam "
	firstNameHeaders  vocabulary = "firstname givenname forename voornaam roepnaam first "
	infixHeaders      vocabulary = "tussenvoegsel tussenvoegsels voorvoegsel "
	lastNameHeaders   vocabulary = "lastname surname familyname achternaam familienaam last "
	usernameHeaders   vocabulary = "username gebruikersnaam sisloginid login loginid githubusername github user account "
	emailHeaders      vocabulary = "emailaddress emailadres email mail "
	teamHeaders       vocabulary = "group groep team "
	moodleIDHeaders   vocabulary = "identifier identificatie "
	numberHeaders     vocabulary = "sisuserid orgdefinedid idnumber idnummer studentid studentnumber studentnummer studentnr stamnummer rnummer "
	plainIDHeaders    vocabulary = "id identifier "
	identifierHeaders            = nameHeaders + firstNameHeaders + infixHeaders + lastNameHeaders + usernameHeaders +
		emailHeaders + moodleIDHeaders + numberHeaders + plainIDHeaders
)

// Read reads the CSV or .xlsx file at path and chooses the column to fill, so
// that a mistake shows before anyone is graded.
func Read(path string, opts Options) (*Book, error) {
	b, err := readPeople(path, opts)
	if err != nil {
		return nil, err
	}
	if err := b.chooseTargets(opts); err != nil {
		return nil, err
	}
	return b, nil
}

// ReadRoster is like [Read] for a file of which only the rows are wanted.
func ReadRoster(path string, opts Options) (rows []roster.Student, warnings []string, err error) {
	b, err := readPeople(path, opts)
	if err != nil {
		return nil, nil, err
	}
	return b.Roster, b.Warnings, nil
}

func readPeople(path string, opts Options) (*Book, error) {
	t, err := readTable(path, identifierHeaders)
	if err != nil {
		return nil, err
	}
	b := &Book{table: t}
	if t.header.cells == nil && !t.isListOfNames() {
		return nil, fmt.Errorf("%s: no header says who the students are: one column must be called Name, Username, Email or Student ID", path)
	}
	b.Platform = b.detect()
	return b, b.readRoster(opts)
}

func (t *table) isListOfNames() bool {
	_, ragged := t.overflow()
	return !ragged && len(t.rows) > 0 && !slices.ContainsFunc(t.rows, func(r row) bool {
		return strings.ContainsAny(strings.Replace(r.cell(0), ", ", "", 1), ",;\t|")
	})
}

var participant = lazyregexp.New(`^\D+(\d+)$`)

func (b *Book) detect() roster.Platform {
	has := func(v vocabulary) bool { return b.find(v) >= 0 }
	switch {
	case has(moodleIDHeaders) && has("grade cijfer") && has(moodleMaxHeaders+"scale schaal status lastmodifiedgrade laatstgewijzigdbeoordeling"):
		return roster.Moodle
	case b.isCanvas():
		return roster.Canvas
	case has("endoflineindicator"):
		return roster.Brightspace
	case slices.ContainsFunc(b.header.cells, blackboardColumn().MatchString):
		return roster.Blackboard
	}
	return roster.Plain
}

// isCanvas also recognises an export with split names, and one from which columns were removed.
func (b *Book) isCanvas() bool {
	has := func(v vocabulary) bool { return b.find(v) >= 0 }
	if b.pointsPossible().cells != nil {
		return has("id sisuserid sisloginid")
	}
	return has("id") && has("section") && has("student sisuserid sisloginid")
}

// pointsPossible returns Canvas's row of maximums, or a row without cells.
func (b *Book) pointsPossible() row {
	const early = 5
	for _, r := range b.rows[:min(len(b.rows), early)] {
		if slices.ContainsFunc(r.cells, vocabulary("pointspossible").has) {
			return r
		}
	}
	return row{}
}

func (b *Book) readRoster(opts Options) error {
	who, maximums := b.identityColumns(), b.pointsPossible()
	lineOf := map[roster.Student]int{}
	for _, r := range b.rows {
		s := who.student(r, b.Platform)
		if b.isNobody(s) || r.line == maximums.line {
			continue
		}
		if first, repeated := lineOf[s]; repeated && s.Handle() != "" {
			return b.errorf(r, "%s is on line %d too: remove one of the rows", cmp.Or(s.FullName, s.Handle()), first)
		}
		lineOf[s] = r.line
		s.Submitted = b.submitted(r, who.submitted, opts)
		b.Roster, b.rowOf = append(b.Roster, s), append(b.rowOf, r)
	}
	if len(b.Roster) == 0 {
		return fmt.Errorf("%s: there is no student below the header", b.path)
	}
	roster.Distinguish(b.Roster)
	return nil
}

// isNobody reports whether s is a row that a platform adds for itself.
func (b *Book) isNobody(s roster.Student) bool {
	testStudent := s.FullName == "Student, Test" || s.FullName == "Test Student"
	return s.Name == "" || b.Platform == roster.Canvas && (s.Handle() == "" || testStudent)
}

func (b *Book) submitted(r row, column int, opts Options) time.Time {
	text := r.cell(column)
	if !strings.ContainsAny(text, "0123456789") {
		return time.Time{}
	}
	t, err := b.parseCellTime(text, opts.zone())
	if err != nil && !opts.Deadline.IsZero() {
		b.Warnings = append(b.Warnings, b.errorf(r, "the deadline is not applied to this student: %v", err).Error())
	}
	return t
}

// identity holds the columns that say who a row is; -1 for those absent.
type identity struct {
	name, first, infix, last, id, number, username, email, team, submitted int
}

func (b *Book) identityColumns() identity {
	who := identity{
		name: b.find(nameHeaders), first: b.find(firstNameHeaders), infix: b.find(infixHeaders), last: b.find(lastNameHeaders),
		number: b.find(numberHeaders + plainIDHeaders), username: b.find(usernameHeaders), email: b.find(emailHeaders),
		team: b.find(teamHeaders), id: -1, submitted: -1,
	}
	if who.first >= 0 && who.last < 0 { // "Naam" beside "Voornaam"
		who.last = b.find("name naam")
	}
	if who.first >= 0 && who.last >= 0 && (who.name == who.last || b.find("fullname volledigenaam") < 0) {
		who.name = -1
	}
	switch b.Platform {
	case roster.Moodle:
		who.id, who.number = b.find(moodleIDHeaders), b.find(numberHeaders)
		who.submitted = b.find("lastmodifiedsubmission laatstgewijzigdinzending")
	case roster.Canvas:
		who.id, who.number = b.find("id"), b.find(numberHeaders)
	default:
		if b.header.cells == nil {
			who.name = 0
		}
	}
	return who
}

func (who identity) student(r row, platform roster.Platform) roster.Student {
	s := roster.Student{
		Platform: platform,
		FullName: cmp.Or(r.cell(who.name), r.cell(who.first)+" "+r.cell(who.infix)+" "+r.cell(who.last)),
		ID:       r.cell(who.id),
		Number:   strings.TrimPrefix(r.cell(who.number), "#"),
		Username: strings.TrimPrefix(r.cell(who.username), "#"),
		Email:    r.cell(who.email),
		Team:     r.cell(who.team),
	}
	s.FullName = strings.Join(strings.Fields(s.FullName), " ")
	if m := participant().FindStringSubmatch(s.ID); m != nil && platform == roster.Moodle {
		s.ID = m[1]
	}
	s.Name = cmp.Or(s.FullName, s.Handle())
	return s
}
