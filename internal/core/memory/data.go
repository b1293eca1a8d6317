package memory

import "time"

// DataWrite is how a tracker has written the data of a ConfigMap or a Secret. Each says more about the pods than the one before.
type DataWrite uint8

const (
	// DataNotWritten means that it has not.
	DataNotWritten DataWrite = iota
	// DataCreated means that it has created the object.
	DataCreated
	// DataReplaced means that it has changed or repaired the data.
	DataReplaced
	// DataRepairedAfterPause means that it has put back an edit which had stood through a pause.
	DataRepairedAfterPause
)

// DataWrites has the latest time of each. It is never changed, and may be nil.
type DataWrites [DataRepairedAfterPause + 1]time.Time

// With returns a copy that has one more write.
func (w *DataWrites) With(how DataWrite, at time.Time) *DataWrites {
	var next DataWrites
	if w != nil {
		next = *w
	}
	next[how] = at
	return &next
}

// Since returns the most telling of the writes after that time.
func (w *DataWrites) Since(at time.Time) DataWrite {
	for how := DataRepairedAfterPause; w != nil && how > DataNotWritten; how-- {
		if w[how].After(at) {
			return how
		}
	}
	return DataNotWritten
}
