package years

import (
	"runtime"
	"strings"
	"time"

	"github.com/hashdrift/hashdrift/internal/testkit/testhistory"
)

// longestSilence is how long a Reconcile may go on without a request. It needs a few milliseconds.
const longestSilence = time.Minute

// watchOver gives the operator longestSilence to return or to make a request. Nothing can stop one that hangs,
// so its history is then reported and left behind.
func (g *game) watchOver() {
	hang := testhistory.Finding{Cause: "hang: a Reconcile does not return", Step: g.step}
	g.watchdog = time.AfterFunc(longestSilence, func() {
		hang.Detail = busyLibraryFunctions()
		g.ended <- testhistory.Outcome{Findings: []testhistory.Finding{hang}}
	})
}

// busyLibraryFunctions returns the innermost function of the library in each goroutine that is using the processor.
func busyLibraryFunctions() string {
	dump := make([]byte, 1<<22)
	var functions []string
	for stack := range strings.SplitSeq(string(dump[:runtime.Stack(dump, true)]), "\n\n") {
		state, calls, _ := strings.Cut(stack, "\n")
		_, innermost, isInLibrary := strings.Cut(calls, "\ngithub.com/hashdrift/hashdrift/internal/")
		if isInLibrary && strings.Contains(state, "[runnable") {
			function, _, _ := strings.Cut(innermost, "\n")
			functions = append(functions, function)
		}
	}
	return strings.Join(functions, ", ")
}
