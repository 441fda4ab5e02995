package grader

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"fmt"

	"example.com/grade/cmd/grade/internal/course"
	"example.com/grade/cmd/grade/internal/host/cache"
	"example.com/grade/cmd/grade/internal/result"
)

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

func (e *Exercise) resultKey(s course.Submission) cache.Key {
	o := e.options
	parts := []string{e.Name, e.Digest, fmt.Sprint(e.Limits, o.Sandbox, o.Seed, o.Cases, o.FailFast, o.Transcript, o.NoShrink, o.LinkApart, o.NoBundles, o.FreshProcesses), s.Dir, s.Refusal.EN}
	for _, file := range s.Files {
		parts = append(parts, file.Name, string(file.Data))
	}
	return e.key("result", parts...)
}

// Recall returns the result for s if an earlier run has left it in the cache.
func (e *Exercise) Recall(s course.Submission) (r result.Result, ok bool) {
	if !e.options.Remember {
		return r, false
	}
	data, ok := e.cache.Get(e.resultKey(s))
	ok = ok && json.Unmarshal(data, &r) == nil
	r.Notes = s.Notes
	return r, ok
}

// remember returns r as Recall will, so that a rerun writes the same bytes.
func (e *Exercise) remember(s course.Submission, r result.Result) result.Result {
	if !e.options.Remember || r.Status == result.StatusError {
		return r
	}
	data, err := json.Marshal(r)
	if err == nil {
		err = e.cache.Put(e.resultKey(s), data)
	}
	var recalled result.Result
	if err == nil {
		err = json.Unmarshal(data, &recalled)
	}
	if err != nil {
		return e.failed(s, err)
	}
	return recalled
}
