package review

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"example.com/grade/cmd/grade/internal/classroom/overview"
)

// maxRequest is far more than an edit for every student of a large class takes.
const maxRequest = 1 << 20

// A Server is a session's place on the loopback interface.
type Server struct {
	session  *Session
	listener net.Listener
	secret   string // the first element of every path
	routes   *http.ServeMux
}

// Listen reserves a port of 127.0.0.1 for s. Port 0 is any that is free.
func Listen(ctx context.Context, s *Session, port int) (*Server, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp4", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return nil, err
	}

	server := &Server{session: s, listener: listener, secret: rand.Text(), routes: http.NewServeMux()}
	for folder, v := range map[string]*view{"/": plainView(s.run), "/hidden/": hiddenView(s.run)} {
		for route, answer := range map[string]func(*view, *http.Request) ([]byte, error){
			"GET %s{$}":   s.page,
			"GET %sstate": s.state,
			"GET %swork":  s.work,
			"GET %ssheet": s.sheet,
			"POST %sedit": s.edit,
		} {
			pattern := fmt.Sprintf(route, "/"+server.secret+folder)
			server.routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
				body, err := answer(v, r)
				respond(w, r, body, err)
			})
		}
	}
	return server, nil
}

// Address returns what to open in a browser. Whoever knows it can read and change every mark.
func (s *Server) Address() string {
	return "http://" + s.listener.Addr().String() + "/" + s.secret + "/"
}

// Serve answers requests, and keeps the class's files up to date, until ctx ends.
func (s *Server) Serve(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	server := &http.Server{Handler: s, ReadHeaderTimeout: time.Minute}
	var background sync.WaitGroup
	background.Go(func() { s.session.keepWriting(ctx) })
	background.Go(func() {
		<-ctx.Done()
		// A browser's idle connections would hold up a graceful end. No edit is half saved.
		_ = server.Close()
	})

	err := server.Serve(s.listener)
	stop()
	background.Wait()
	if errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return err
}

// ServeHTTP refuses a request that lacks the secret, that names another host, as after a
// rebinding of DNS, or that another site's page has made.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	for name, value := range map[string]string{
		"Cache-Control":                "no-store",
		"Content-Security-Policy":      "frame-ancestors 'none'",
		"Cross-Origin-Resource-Policy": "same-origin",
		"Referrer-Policy":              "same-origin",
		"X-Content-Type-Options":       "nosniff",
	} {
		w.Header().Set(name, value)
	}

	_, port, _ := net.SplitHostPort(s.listener.Addr().String())
	secret, _, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	switch origin := r.Header.Get("Origin"); {
	case r.Host != "127.0.0.1:"+port && r.Host != "localhost:"+port, origin != "" && origin != "http://"+r.Host:
		http.Error(w, "grade review answers only its own page.", http.StatusForbidden)
	case subtle.ConstantTimeCompare([]byte(secret), []byte(s.secret)) != 1:
		http.Error(w, "Open the whole address that grade review printed. It is new at each start.",
			http.StatusForbidden)
	default:
		r.Body = http.MaxBytesReader(w, r.Body, maxRequest)
		s.routes.ServeHTTP(w, r)
	}
}

// A refusal is an error in a request, as opposed to one of the machine's.
type refusal struct{ cause error }

func (r refusal) Error() string { return r.cause.Error() }

func refuse(format string, args ...any) error { return refusal{fmt.Errorf(format, args...)} }

// respond sends an error as plain text, for the page to show.
func respond(w http.ResponseWriter, r *http.Request, body []byte, err error) {
	if _, refused := errors.AsType[refusal](err); refused {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	} else if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}

	if w.Header().Set("Content-Type", "application/json"); strings.HasSuffix(r.URL.Path, "/") {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
	}
	_, _ = w.Write(body) // the browser has gone
}

func (s *Session) page(v *view, _ *http.Request) ([]byte, error) {
	now, err := s.current()
	if err != nil {
		return nil, err
	}
	var page bytes.Buffer
	err = overview.WritePage(&page, v.report(now.run), v.page(now.run))
	return page.Bytes(), err
}

// A state is what every tab asks for again and again.
type state struct {
	Revision int    `json:"revision"`
	Marker   string `json:"marker"`
	Written  bool   `json:"written"`           // the class's files show this revision
	Problem  string `json:"problem,omitempty"` // why they cannot be written
	// The rest is left out for a tab that has this revision already.
	Summary json.RawMessage `json:"summary,omitempty"`
	Phrases []phrase        `json:"phrases,omitempty"`
}

func (s *Session) state(v *view, r *http.Request) ([]byte, error) {
	now, err := s.current()
	if err != nil {
		return nil, err
	}
	s.mutex.Lock()
	answer := state{Revision: now.revision, Marker: s.marker, Written: s.written == now.revision}
	if s.writeError != nil {
		answer.Problem = s.writeError.Error()
	}
	s.mutex.Unlock()

	if r.FormValue("revision") != strconv.Itoa(now.revision) {
		answer.Phrases = phrasesIn(now.edits)
		if answer.Summary, err = v.page(now.run).MarshalSummary(v.report(now.run)); err != nil {
			return nil, err
		}
	}
	return json.Marshal(answer)
}

// index returns a parameter of r that must be below n.
func index(r *http.Request, name string, n int) (int, error) {
	i, err := strconv.Atoi(r.FormValue(name))
	if err != nil || i < 0 || i >= n {
		return 0, refuse("there is no such %s", name)
	}
	return i, nil
}

func (s *Session) work(v *view, r *http.Request) ([]byte, error) {
	student, err := index(r, "student", len(v.rows))
	if err != nil {
		return nil, err
	}
	now, err := s.current()
	if err != nil {
		return nil, err
	}
	return v.page(now.run).MarshalWork(v.shown(now.run, student))
}
