package gotest

import (
	"flag"
	"runtime"
	"strconv"
	"strings"
	"testing"
)

// flags holds the flags that package testing obeys. Were they in flag.CommandLine, any
// code could set -test.short, or add -test.list to os.Args.
var flags = privateFlags()

func privateFlags() *flag.FlagSet {
	public, private := flag.CommandLine, flag.NewFlagSet("", flag.ContinueOnError)
	flag.CommandLine = private
	testing.Init()
	flag.CommandLine = public

	if private.Lookup("test.run") == nil {
		return public // one of the course's modules has called testing.Init already
	}

	// Some libraries look for these flags to tell that they run in a test.
	private.VisitAll(func(f *flag.Flag) {
		switch {
		case f.Name == "test.benchtime" || f.Name == "test.benchmem":
			flag.Var(f.Value, f.Name, f.Usage)
		case f.DefValue == "false":
			flag.Bool(f.Name, false, f.Usage)
		default:
			flag.String(f.Name, f.DefValue, f.Usage)
		}
	})
	return private
}

// configure makes package testing run only the named test, without some of its subtests.
func configure(name string, without []string) {
	skip := make([]string, len(without))
	for i := range without {
		skip[i] = pattern(without[i])
	}
	// Once a subtest has ended a process, it must be clear which one does so next.
	parallel := runtime.GOMAXPROCS(0)
	if len(without) > 0 {
		parallel = 1
	}

	for name, value := range map[string]string{
		"test.run": pattern(name), "test.skip": strings.Join(skip, "|"),
		"test.parallel": strconv.Itoa(parallel), "test.paniconexit0": "true",
	} {
		if err := flags.Set(name, value); err != nil {
			panic(err)
		}
	}
}
