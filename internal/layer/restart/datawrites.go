package restart

import (
	"context"
	"time"

	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/engine"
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
	// edited is the whole config, a Secret's values included, as the latest repair after a pause found it. And
	// earlierRepair is the time of the one before.
	edited        object.Object
	earlierRepair time.Time
	// beforeRepair is the whole config before the latest write, if that was a repair.
	beforeRepair object.Object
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
	next.latest[how], next.beforeRepair = at, nil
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

// EditedSince returns the config as it stood through a pause, if just one such edit has been put back after that time.
// Otherwise it returns nil.
func (w *DataWrites) EditedSince(at time.Time) object.Object {
	if w.Since(at) != DataRepairedAfterPause || w.earlierRepair.After(at) {
		return nil
	}
	return w.edited
}

// Writes is the layer that remembers how a config's data was written, and when a workload's pods last started. It is on
// each call for either, since a later call may be the first with RollOn.
type Writes struct {
	engine.Base
	*Shared
	Source *read.Source
}

// Perform implements [engine.Layer].
func (l *Writes) Perform(ctx context.Context, o *engine.Object, s engine.Step, next engine.Next) (engine.Result, error) {
	if !s.Verb.Writes() {
		return next.Do(ctx, s)
	}
	how, before := DataReplaced, o.Live()
	if known := l.known.Load(o.Key); s.Cause.IsRepair() && known.WasPostponed(memory.Paused) && known.HasSeen(before) {
		how = DataRepairedAfterPause
	}
	r, err := next.Do(ctx, s)
	if r.Action == engine.Created || r.Action == engine.Recreated {
		how = DataCreated
	}
	switch {
	case !r.Settled() || r.IsDiscarded:
	case IsConfig(o.GVK) && (how == DataCreated || ChangesData(r.Changes)):
		writes := l.writes.Load(o.Key).With(how, before, time.Now())
		// The fake client, which gives no uid, counts the versions of each object apart.
		if r.Action == engine.Repaired && l.usesRollOn.Load() && before.GetUID() != "" {
			writes.beforeRepair = before
		}
		l.writes.Store(o.Key, l.Source, writes)
	case !IsConfig(o.GVK) && (r.Action == engine.Created || r.Rolls): // The pods start on all that we have written.
		l.remember(o, l.Source, func(m *podsMemory) { m.configsCheckedAt, m.rolledVersion = o.Now, o.Live().GetResourceVersion() })
	}
	return r, err
}
