package record

import "slices"

// maxRemoved is how many removed values a record notes. The oldest are forgotten.
const maxRemoved = 64

// HasRemoved tells whether one of our writes has removed the field with that text. See [Write.Removed].
func (r *Record) HasRemoved(field string) bool { return slices.Contains(r.body.Removed, digest(field)) }

// removedDigests returns those of this write's removals, and then those of the earlier writes.
func (w Write) removedDigests() (digests []string) {
	var all []string
	for _, field := range w.Removed {
		all = append(all, digest(field))
	}
	if w.Previous != nil {
		all = append(all, w.Previous.body.Removed...)
	}
	leftOut := map[string]bool{}
	for _, field := range w.Stayed {
		leftOut[digest(field)] = true
	}
	for _, d := range all {
		if !leftOut[d] && len(digests) < maxRemoved {
			digests = append(digests, d)
		}
		leftOut[d] = true
	}
	return digests
}
