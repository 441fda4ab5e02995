package report

import (
	"encoding/xml"
	"fmt"
	"io"
	"path/filepath"

	"example.com/grade/cmd/grade/internal/result"
	"example.com/grade/cmd/grade/internal/text/escape"
	"example.com/grade/cmd/grade/internal/text/i18n"
)

type junitSuite struct {
	XMLName    xml.Name        `xml:"testsuite"`
	Name       string          `xml:"name,attr"`
	Tests      int             `xml:"tests,attr"`
	Failures   int             `xml:"failures,attr"`
	Errors     int             `xml:"errors,attr"`
	Skipped    int             `xml:"skipped,attr"`
	Properties []junitProperty `xml:"properties>property"`
	Cases      []junitCase     `xml:"testcase"`
}

type junitProperty struct {
	Name  string `xml:"name,attr"`
	Value string `xml:"value,attr"`
}

// junitCase is one testcase element. It has no system-out, because CI servers would obey a
// student's "[[ATTACHMENT|path]]" there.
type junitCase struct {
	Name      string        `xml:"name,attr"`
	Classname string        `xml:"classname,attr"`
	File      string        `xml:"file,attr,omitempty"`
	Failure   *junitProblem `xml:"failure"`
	Error     *junitProblem `xml:"error"`
	Skipped   *struct{}     `xml:"skipped"`
}

// junitProblem is a failure or an error element. Its text repeats the message, because GitLab
// shows only the text.
type junitProblem struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr"`
	Text    string `xml:",cdata"`
}

// writeJUnit writes JUnit XML, with a test suite for each result.
func writeJUnit(w io.Writer, r *result.Report, o Options) error {
	counts, total := countStates(r.Results)
	fmt.Fprintf(w, "%s<testsuites tests=\"%d\" failures=\"%d\" errors=\"%d\">\n",
		xml.Header, total, counts[stateFailed], counts[stateUngraded])

	taken := map[string]bool{}
	err := eachWhole(r, func(res result.Result) error {
		suite := newJUnitSuite(unique(escape.Line(shortTitle(res)), taken), res, o)
		encoded, err := xml.MarshalIndent(suite, "  ", "  ")
		fmt.Fprintf(w, "%s\n", encoded)
		return err
	})
	if err == nil {
		fmt.Fprintln(w, "</testsuites>")
	}
	return err
}

func newJUnitSuite(name string, r result.Result, o Options) junitSuite {
	suite := junitSuite{Name: name, Properties: []junitProperty{{"status", string(r.Status)}}}
	if r.Status != result.StatusError {
		suite.Properties = append(suite.Properties,
			junitProperty{"score", Points(i18n.English, r.Score)},
			junitProperty{"max_score", Points(i18n.English, r.MaxScore)})
	}

	for _, v := range verdicts(r, o) {
		c := junitCase{Name: v.name, Classname: name}
		if at, ok := locate(v.Failure); ok {
			c.File = escape.Line(filepath.ToSlash(at.File))
		}
		problem := &junitProblem{Message: v.message, Type: v.status, Text: v.detail}
		switch v.state {
		case statePassed:
		case stateFailed:
			c.Failure = problem
			suite.Failures++
		case stateUngraded:
			c.Error = problem
			suite.Errors++
		case stateSkipped:
			c.Skipped = &struct{}{}
			suite.Skipped++
		}
		suite.Tests++
		suite.Cases = append(suite.Cases, c)
	}
	return suite
}
