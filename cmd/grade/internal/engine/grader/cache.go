package grader

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"fmt"
	"slices"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/host/sandbox"
	"example.com/grade/cmd/grade/internal/result"
)

// key names a cache entry that depends on this build of grade, its toolchain, the
// target and parts.
func (g *Grader) key(kind string, parts ...string) cache.Key {
	common := []string{kind, cache.BuildID(), g.tools.ID(), fmt.Sprint(g.config.Sandbox == sandbox.Wasm)}
	return cache.NewKey(append(common, parts...)...)
}

// cached returns what is kept under key, or else computes and keeps it.
func cached[T any](c *cache.Cache, key cache.Key, compute func() (T, error)) (T, error) {
	var kept T
	if data, ok := c.Get(key); ok && gob.NewDecoder(bytes.NewReader(data)).Decode(&kept) == nil {
		return kept, nil
	}

	fresh, err := compute()
	if err != nil {
		return fresh, err
	}
	var data bytes.Buffer
	if err := gob.NewEncoder(&data).Encode(fresh); err != nil {
		return fresh, err
	}
	return fresh, c.Put(key, data.Bytes())
}

// resultKey names the cached result of s. It depends on every setting; see options.go.
func (e *Exercise) resultKey(s course.Submission, o Options) (cache.Key, error) {
	settings, err := json.Marshal(struct {
		Config  Config
		Options Options
		Limits  course.Limits
	}{e.Grader.config, o, e.Spec.Limits})

	parts := []string{e.Spec.Name, e.Spec.Digest, string(settings), s.Dir, s.Refusal.EN, string(s.GoMod)}
	parts = append(parts, fmt.Sprint(s.IsReference))
	for _, file := range slices.Concat(s.Source(), s.Tests, s.Testdata) {
		parts = append(parts, file.Name, string(file.Data))
	}
	return e.Grader.key("result", parts...), err
}

// Recall returns the result for s, if o.Remember is set and an earlier call with
// the same settings has left it in the cache.
func (e *Exercise) Recall(s course.Submission, o Options) (r result.Result, ok bool) {
	if !o.Remember {
		return r, false
	}
	key, err := e.resultKey(s, o)
	if err != nil {
		return r, false
	}
	data, ok := e.Grader.cache.Get(key)
	ok = ok && json.Unmarshal(data, &r) == nil
	return withRemarks(s, r), ok
}

// remember keeps r in the cache if o asks for that. It returns r as it comes back
// from there, so that a rerun writes the same bytes.
func (e *Exercise) remember(s course.Submission, o Options, r result.Result) (recalled result.Result, err error) {
	if !o.Remember || r.Status == result.StatusError {
		return r, nil
	}
	key, err := e.resultKey(s, o)
	if err != nil {
		return r, err
	}
	data, err := json.Marshal(r)
	if err != nil {
		return r, err
	}
	if err := e.Grader.cache.Put(key, data); err != nil {
		return r, err
	}
	err = json.Unmarshal(data, &recalled)
	return recalled, err
}
