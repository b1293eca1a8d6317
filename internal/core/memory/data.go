package memory

import (
	"time"

	"github.com/hashdrift/hashdrift/internal/model/object"
)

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
type DataWrites struct {
	latest [DataRepairedAfterPause + 1]time.Time
	// edited is the whole config, a Secret's values included, as the latest repair after a pause found it. And earlierRepair is the time of the one before.
	edited        object.Object
	earlierRepair time.Time
}

// With returns a copy that has one more write, before which the config was as given.
func (w *DataWrites) With(how DataWrite, before object.Object, at time.Time) *DataWrites {
	var next DataWrites
	if w != nil {
		next = *w
	}
	if how == DataRepairedAfterPause {
		next.edited, next.earlierRepair = before, next.latest[how]
	}
	next.latest[how] = at
	return &next
}

// Since returns the most telling of the writes after that time.
func (w *DataWrites) Since(at time.Time) DataWrite {
	for how := DataRepairedAfterPause; w != nil && how > DataNotWritten; how-- {
		if w.latest[how].After(at) {
			return how
		}
	}
	return DataNotWritten
}

// EditedSince returns the config as it stood through a pause, if just one such edit has been put back after that time. Otherwise it returns nil.
func (w *DataWrites) EditedSince(at time.Time) object.Object {
	if w.Since(at) != DataRepairedAfterPause || w.earlierRepair.After(at) {
		return nil
	}
	return w.edited
}
