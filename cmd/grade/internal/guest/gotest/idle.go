package gotest

import (
	"errors"
	"io"
	"reflect"
	"time"
)

// Idle has the methods that package testing demands besides those of [Hooks], and that only
// profiles, coverage and fuzzing need. Those of go test bring in so many packages that a
// program takes far longer to link. Each method does nothing, or reports that it cannot.
type Idle struct{}

// CorpusEntry is the type that package testing gives an input of a Fuzz function.
type CorpusEntry = struct {
	Parent, Path string
	Data         []byte
	Values       []any
	Generation   int
	IsSeed       bool
}

//revive:disable:exported The type's comment specifies them all.

func (Idle) ImportPath() string                          { return "" }
func (Idle) ModulePath() string                          { return "" }
func (Idle) StartCPUProfile(io.Writer) error             { return errors.ErrUnsupported }
func (Idle) StopCPUProfile()                             {}
func (Idle) WriteProfileTo(string, io.Writer, int) error { return errors.ErrUnsupported }
func (Idle) StartTestLog(io.Writer)                      {}
func (Idle) StopTestLog() error                          { return nil }
func (Idle) RunFuzzWorker(func(CorpusEntry) error) error { return errors.ErrUnsupported }
func (Idle) CheckCorpus([]any, []reflect.Type) error     { return errors.ErrUnsupported }
func (Idle) ResetCoverage()                              {}
func (Idle) SnapshotCoverage()                           {}

func (Idle) ReadCorpus(string, []reflect.Type) ([]CorpusEntry, error) {
	return nil, errors.ErrUnsupported
}

func (Idle) CoordinateFuzzing(
	time.Duration, int64, time.Duration, int64, int, []CorpusEntry, []reflect.Type, string, string,
) error {
	return errors.ErrUnsupported
}

func (Idle) InitRuntimeCoverage() (string, func(string, string) (string, error), func() float64) {
	return "", nil, nil
}
