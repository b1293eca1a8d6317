package testhistory

// mostReplays bounds the work of shrinking one history.
const mostReplays = 200

// Failure is a history with one of its findings. It ends at the step of that finding.
type Failure[H History[H]] struct {
	History H
	Finding Finding
}

func newFailure[H History[H]](h H, f Finding) Failure[H] {
	return Failure[H]{h.Without(min(f.Step+1, h.Len()), h.Len()), f}
}

// shrink removes steps, in runs and then singly, for as long as the history fails for the same cause.
// It then tries the suite's simplifications.
func (s Suite[H]) shrink(worker int, smallest Failure[H]) Failure[H] {
	replays := 0
	try := func(smaller H) {
		replays++
		if replays > mostReplays {
			return
		}
		outcome := s.Play(worker, smaller)
		if f, stillFails := outcome.find(smallest.Finding.Cause); stillFails {
			smallest = newFailure(smaller, f)
		}
	}
	length := func() int { return smallest.History.Len() }

	for run := max(length()/3, 1); ; run = max(run/2, 1) {
		before := length()
		for end := length(); end > 0; end = min(end-run, length()) {
			try(smallest.History.Without(max(end-run, 0), end))
		}
		if run == 1 && length() == before {
			break
		}
	}
	for _, simplify := range s.Simplifications {
		if simpler, isSimpler := simplify(smallest.History); isSimpler {
			try(simpler)
		}
	}
	return smallest
}
