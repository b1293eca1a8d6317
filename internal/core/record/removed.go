package record

import "slices"

// maxRemoved is how many removed values a record lists. The oldest are forgotten.
const maxRemoved = 64

// Removals is what a write does to the list of values that an undo could bring back. Each is given as the text path=value.
type Removals struct {
	// Made are the fields that this write removes. Stayed are those which an undo has brought back, and which it has left in place.
	Made, Stayed []string
	// Previous is the record that this one replaces, if any. What that has listed is carried on.
	Previous *Record
	// NewRevision is set if the write gives the workload another pod template, and HistoryLimit is how many old ones it keeps.
	// A value is forgotten after more new templates than that, because its digest confirms a guess at it, and it may be a password.
	// A return to an earlier template counts too, although the old revision with the value then stays for longer.
	NewRevision  bool
	HistoryLimit int
}

// HasRemoved tells whether one of our writes has removed the field with that text.
func (r *Record) HasRemoved(field string) bool { return slices.Contains(r.body.Removed, digest(field)) }

// digests returns those of this write's removals and then those of the earlier writes, each with the number of revisions since.
func (r Removals) digests() (digests []string, ages []int) {
	leftOut := map[string]bool{}
	for _, field := range r.Stayed {
		leftOut[digest(field)] = true
	}
	add := func(d string, age int) {
		isForgotten := age > r.HistoryLimit || len(digests) == maxRemoved
		if leftOut[d] || isForgotten {
			return
		}
		leftOut[d] = true
		digests, ages = append(digests, d), append(ages, age)
	}
	for _, field := range r.Made {
		add(digest(field), 0)
	}
	if r.Previous != nil {
		for i, d := range r.Previous.body.Removed {
			add(d, r.ageOf(i))
		}
	}
	if !slices.ContainsFunc(ages, func(age int) bool { return age > 0 }) {
		ages = nil
	}
	return digests, ages
}

// ageOf returns the age that an entry of the previous record has after this write.
func (r Removals) ageOf(index int) (age int) {
	if ages := r.Previous.body.Ages; index < len(ages) {
		age = ages[index]
	}
	if r.NewRevision {
		age++
	}
	return age
}
