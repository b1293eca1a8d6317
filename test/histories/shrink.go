package histories

import "slices"

// mostReplays bounds the work of shrinking one history.
const mostReplays = 120

// shrink removes steps, in runs and then singly, and then the cache and the option, for as long as
// the history fails for the same cause. It returns the smallest such history, with its finding.
func shrink(example failure, play func(history) []finding) failure {
	replays := 0
	try := func(smaller history) {
		replays++
		if replays > mostReplays {
			return
		}
		for _, f := range play(smaller) {
			if f.cause == example.finding.cause {
				example = failure{history: smaller.upTo(f.step), finding: f}
			}
		}
	}
	length := func() int { return len(example.history.Steps) }

	for run := max(length()/3, 1); ; run = max(run/2, 1) {
		before := length()
		for end := length(); end > 0; end = min(end-run, length()) {
			smaller := example.history
			smaller.Steps = slices.Concat(smaller.Steps[:max(end-run, 0)], smaller.Steps[end:])
			try(smaller)
		}
		if run == 1 && length() == before {
			break
		}
	}
	if plainer := example.history; plainer.Cache != "" {
		plainer.Cache = ""
		try(plainer)
	}
	if plainer := example.history; plainer.Option != "" {
		plainer.Option = ""
		try(plainer)
	}
	return example
}
