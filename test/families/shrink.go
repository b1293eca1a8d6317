package families

import "slices"

// shrink removes steps, in runs and then singly, for as long as the history still fails.
func shrink(h history, fails func(history) bool) history {
	for run := max(len(h)/3, 1); ; run = max(run/2, 1) {
		before := len(h)
		for end := len(h); end > 0; end -= run {
			if shorter := slices.Concat(h[:max(end-run, 0)], h[end:]); fails(shorter) {
				h = shorter
			}
		}
		if run == 1 && len(h) == before {
			return h
		}
	}
}
