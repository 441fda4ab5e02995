package observed

// End is how a step ended. The order of the values means nothing: ask the
// methods what an ending implies.
type End uint8

// The ways in which a step can end. Stored answers hold these numbers, so a new
// one goes just before endCount. It also needs a line in the table of classes,
// and an explanation in package judge.
const (
	Returned      End = iota // it ran to its end
	Errored                  // it returned an error that is not nil, whose text is in Message
	Panicked                 // it called panic, with the text in Message
	Faulted                  // it hit a run-time error, such as an index out of range
	Broken                   // it reached a function that does not compile, named in Message
	Changed                  // it changed an argument; Value is a Tuple of before and after
	BadArgument              // data sent with the step does not fit its Go type
	Goexit                   // it called runtime.Goexit
	Exited                   // by os.Exit, or a signal named in Message
	Abandoned                // a panic that nothing could recover, as in another goroutine
	Fatal                    // the runtime gave up, for the reason in Message
	Garbled                  // it wrote into the conversation with the grader
	OutOfTime                // it used up the time for one case
	Blocked                  // it kept waiting, far past that time
	Deadlock                 // all its goroutines were waiting
	StackOverflow            // its recursion went too deep
	OutOfMemory              // it passed the limit on memory
	TooMuchOutput            // it passed the limit on output
	FolderFull               // it filled its working folder
	OutOfTotal               // the limit for all cases together was used up
	DataRace                 // the race detector reported a race, which Accesses describes

	endCount
)

// class is what an ending implies for the step's process.
type class uint8

const (
	unclassified class = iota
	deliberate         // the code chose to end this way, and the process goes on
	recovered          // something went wrong, but the process goes on
	died               // the process is gone
	timedOut           // the process is gone, because a clock ran out
)

// classes has an entry for every ending.
var classes = map[End]class{
	Returned: deliberate,
	Errored:  deliberate,
	Panicked: deliberate,

	Faulted:     recovered,
	Broken:      recovered,
	Changed:     recovered,
	BadArgument: recovered,

	Goexit:        died,
	Exited:        died,
	Abandoned:     died,
	Fatal:         died,
	Garbled:       died,
	Deadlock:      died,
	StackOverflow: died,
	OutOfMemory:   died,
	TooMuchOutput: died,
	FolderFull:    died,
	DataRace:      died,

	OutOfTime:  timedOut,
	Blocked:    timedOut,
	OutOfTotal: timedOut,
}

// Ends returns every ending, so that a test can check that none is forgotten.
func Ends() []End {
	ends := make([]End, endCount)
	for i := range ends {
		ends[i] = End(i)
	}
	return ends
}

// Deliberate reports whether the step ended as its code chose to: it returned,
// with or without an error, or it called panic.
func (e End) Deliberate() bool { return classes[e] == deliberate }

// Fatal reports whether the process did not outlive the step.
func (e End) Fatal() bool { return classes[e] == died || classes[e] == timedOut }

// Late reports whether the step was stopped by a clock, which a second run
// might not repeat. Such an ending is also fatal.
func (e End) Late() bool { return classes[e] == timedOut }
