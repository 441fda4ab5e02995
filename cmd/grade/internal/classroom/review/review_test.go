package review

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"example.com/grade/cmd/grade/internal/classroom/batch"
	"example.com/grade/cmd/grade/internal/classroom/marking"
)

// storedResults are as the first release wrote them, less what does not matter here.
const storedResults = `{"version": 1, "exercises": [{"name": "p", "max_score": 4}],
"students": [{"name": "An", "full_name": "An"}, {"name": "Bo", "full_name": "Bo"}],
"results": [
	{"student": "An", "exercise": "p", "status": "passed", "score": 4, "max_score": 4, "cases": []},
	{"student": "Bo", "exercise": "p", "status": "failed", "score": 3, "max_score": 4, "cases": [],
		"adjustment": {"graded": 1, "points": 3, "reason": "appeal"}}
]}`

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newServer(t *testing.T) (_ *Server, dir string) {
	dir = t.TempDir()
	for name, text := range map[string]string{
		"results.json": storedResults, "grades.csv": "student;p;total\n",
		"gradebook.csv": "Name,Mark (20)\nAn,20\nBo,15\n",
	} {
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
	}
	out, err := batch.NewOutput(batch.Settings{Dir: dir})
	check(t, err)
	t.Cleanup(out.Close)
	run, err := batch.Reopen(out, t.TempDir())
	check(t, err)
	session, err := Open(run, out, "eva")
	check(t, err)
	server, err := Listen(t.Context(), session, 0)
	check(t, err)
	t.Cleanup(func() { _, _ = server.listener.Close(), run.Close() })
	return server, dir
}

func (s *Server) answer(r *http.Request) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	s.ServeHTTP(w, r)
	return w
}

func (s *Server) post(body string) *http.Request {
	return httptest.NewRequestWithContext(context.Background(), http.MethodPost, s.Address()+"edit",
		strings.NewReader(body))
}

func (s *Server) edits(t *testing.T) []*marking.Edit {
	log, err := marking.Read(s.session.dir)
	check(t, err)
	return log.Edits
}

const deduction = `{"students": [0, 1], "kind": "change", "amount": "-0.5", "text": "style"}`

func TestOnlyItsOwnPageIsAnswered(t *testing.T) {
	s, _ := newServer(t)
	if !strings.HasPrefix(s.Address(), "http://127.0.0.1:") {
		t.Errorf("the address is %s", s.Address())
	}
	for name, spoil := range map[string]func(*http.Request){
		"no secret":      func(r *http.Request) { r.URL.Path = "/edit" },
		"half a secret":  func(r *http.Request) { r.URL.Path = "/" + s.secret[:13] + "/edit" },
		"another host":   func(r *http.Request) { r.Host = strings.Replace(r.Host, "127.0.0.1", "grade.example", 1) },
		"another origin": func(r *http.Request) { r.Header.Set("Origin", "http://grade.example") },
		"another port":   func(r *http.Request) { r.Header.Set("Origin", "http://127.0.0.1") },
		"a local file":   func(r *http.Request) { r.Header.Set("Origin", "null") },
	} {
		r := s.post(deduction)
		if spoil(r); s.answer(r).Code != http.StatusForbidden || len(s.edits(t)) > 0 {
			t.Errorf("%s: the request was not refused", name)
		}
	}
	if w := s.answer(s.post(deduction)); w.Code != http.StatusOK || len(s.edits(t)) != 2 {
		t.Errorf("a good request got %d: %s", w.Code, w.Body)
	}
}

func TestBadEditsAreRefused(t *testing.T) {
	s, _ := newServer(t)
	for body, want := range map[string]string{
		`{"students": [0, 2], "kind": "comment", "text": "x"}`:             "no such work",
		`{"students": [0], "kind": "comment", "text": "x", "line": 3}`:     "no such line",
		`{"students": [0], "kind": "comment", "text": " "}`:                "needs a text",
		`{"students": [0], "kind": "change", "amount": "-1"}`:              "needs a reason",
		`{"students": [0], "kind": "change", "amount": "-5", "text": "x"}`: "does not fit",
		`{"students": [0], "kind": "rubric", "criterion": "style"}`:        "has no line",
		`{"text": "` + strings.Repeat("x", maxRequest) + `"}`:              "too large",
	} {
		if w := s.answer(s.post(body)); w.Code != http.StatusBadRequest || !strings.Contains(w.Body.String(), want) {
			t.Errorf("%.80s got %d: %s", body, w.Code, w.Body)
		}
	}
	if edits := s.edits(t); edits != nil {
		t.Errorf("%d edits were saved", len(edits))
	}
}

func TestMarksOfTheFirstReleaseFollow(t *testing.T) {
	s, dir := newServer(t)
	if summary, err := s.session.Finish(t.Context()); summary != nil || err != nil {
		t.Errorf("without an edit, Finish gives %v, %v", summary, err)
	}
	s.answer(s.post(deduction))
	_, err := s.session.Finish(t.Context())
	check(t, err)

	for name, want := range map[string]string{
		"grades.csv": "\nAn;3,5;3,5;", "gradebook.csv": "An,17.5\nBo,12.5\n",
		"feedback/Bo.txt": "+2  your teacher made it 3: appeal",
	} {
		if got, _ := os.ReadFile(filepath.Join(dir, name)); !strings.Contains(string(got), want) {
			t.Errorf("%s lacks %q:\n%s", name, want, got)
		}
	}
}

func TestNoSavedEditIsLost(t *testing.T) {
	s, _ := newServer(t)
	const tabs = 20
	var all sync.WaitGroup
	for i := range tabs {
		all.Go(func() { s.answer(s.post(fmt.Sprintf(`{"students": [0], "kind": "comment", "text": "%d"}`, i))) })
	}
	all.Wait()

	// A folder in the place of the temporary file makes the write fail, as a full disk does.
	check(t, os.Mkdir(filepath.Join(s.session.dir, ".eva.jsonl.tmp"), 0o777))
	if w := s.answer(s.post(deduction)); w.Code != http.StatusInternalServerError {
		t.Errorf("an edit that cannot be written got %d", w.Code)
	}
	if n := len(s.edits(t)); n != tabs {
		t.Errorf("%d edits are left of %d", n, tabs)
	}
}

func TestMaskComments(t *testing.T) {
	v := &view{secrets: []map[string]bool{{"max": true, "dhondt": true}}}
	got := v.maskComments(0, []byte("// Max D’Hondt, maximal\nvar n = max(1, \"// Max\") /* by\nMAX"))
	if want := "// ███ ███, maximal\nvar n = max(1, \"// Max\") /* by\n███"; string(got) != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestClassmatesAreMasked(t *testing.T) {
	v := &view{secrets: []map[string]bool{{"an": true}}, namePairs: map[[2]string]bool{}}
	v.addNamePairs("Max van de Velde")
	got := v.mask(0, "An, with Velde, Max. Max is de grootste van de lijst.")
	if want := "███, with ███, ███. Max is de grootste van de lijst."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
