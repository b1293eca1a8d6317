package record

import "slices"

// maxRemoved is how many removed values a record notes. The oldest are forgotten.
const maxRemoved = 64

// HasRemoved tells whether one of our writes has removed the value that is spelt so.
func (r *Record) HasRemoved(value string) bool { return slices.Contains(r.body.Removed, digest(value)) }

// removedDigests returns those of this write's removals, and then those of the earlier writes.
func (w Write) removedDigests() []string {
	var earlier, latest []string
	if w.Previous != nil {
		earlier = w.Previous.body.Removed
	}
	for _, value := range w.Removed {
		if d := digest(value); !slices.Contains(earlier, d) {
			latest = append(latest, d)
		}
	}
	all := slices.Concat(latest, earlier)
	return all[:min(len(all), maxRemoved)]
}
