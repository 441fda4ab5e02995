// Package cachetest gives all tests of a package one cache, so that the harness
// is compiled once.
package cachetest

import (
	"log"
	"os"

	"example.com/grade/cmd/grade/internal/host/cache"
)

// Open returns an empty cache for a TestMain, and the function that removes it.
// It ends the process if there can be none.
func Open() (c *cache.Cache, remove func()) {
	dir, err := os.MkdirTemp("", "grade-test")
	if err == nil {
		c, err = cache.Open(dir)
	}
	if err != nil {
		log.Fatal(err)
	}
	return c, func() {
		_ = c.Close() // the tests' outcome is known by now
		_ = os.RemoveAll(dir)
	}
}
