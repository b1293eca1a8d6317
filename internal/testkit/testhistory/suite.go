// Package testhistory plays many random histories at once, groups their failures by cause, shrinks one history
// for each cause, and prints a report. It knows nothing of what a step does.
package testhistory

import "sync"

// History is a list of steps. Any subset of its steps must be a history too.
type History[H any] interface {
	Len() int
	// Without returns a copy that lacks the steps from the first index up to the second.
	Without(from, to int) H
}

// Suite is one sort of history.
type Suite[H History[H]] struct {
	// Name is what the report calls the histories, such as "family histories".
	Name string
	// Workers is how many histories are played at once.
	Workers int
	// Play plays one history. No two calls have the same worker at the same time.
	Play func(worker int, h H) Outcome
	// Replay returns the lines that tell a reader how to play a history again.
	Replay func(H) string
	// Simplifications each take something other than steps out of a history, and say whether it was there.
	Simplifications []func(H) (H, bool)
}

// Run plays the histories.
func (s Suite[H]) Run(histories []H) *Report[H] {
	outcomes := make([]Outcome, len(histories))
	s.inParallel(len(histories), func(worker, i int) { outcomes[i] = s.Play(worker, histories[i]) })
	return newReport(s, histories, outcomes)
}

// inParallel runs the jobs from 0 to n-1, and waits for them.
func (s Suite[H]) inParallel(n int, job func(worker, i int)) {
	jobs := make(chan int)
	var running sync.WaitGroup
	for worker := range s.Workers {
		running.Go(func() {
			for i := range jobs {
				job(worker, i)
			}
		})
	}
	for i := range n {
		jobs <- i
	}
	close(jobs)
	running.Wait()
}
