package memory

import (
	"sync"
	"sync/atomic"
)

// Table is one layer's own memory, with a row for each object. It is safe for concurrent use.
type Table[Row comparable] struct {
	// OnChange, if set, is told of each row that has changed or was dropped.
	OnChange func(key Key, was Row)

	memory *Memory
	rows   sync.Map // Key to *Row
	// isInUse is set by the first row. Until then, a feature that the operator does not use costs no lookup.
	isInUse atomic.Bool
}

// NewTable returns an empty table. All tables must be made before the memory is first used.
func NewTable[Row comparable](m *Memory) *Table[Row] {
	t := &Table[Row]{memory: m}
	m.tables = append(m.tables, t.drop)
	return t
}

// Load returns an object's row, which is zero if it has none.
func (t *Table[Row]) Load(key Key) (row Row) {
	if !t.isInUse.Load() {
		return row
	}
	if stored, ok := t.rows.Load(key); ok {
		return *stored.(*Row)
	}
	return row
}

// Store replaces an object's row. A zero row takes no room.
func (t *Table[Row]) Store(key Key, kind Kind, row Row) {
	var zero Row
	switch was := t.Load(key); row {
	case was:
	case zero:
		t.drop(key)
	default:
		t.isInUse.Store(true)
		t.rows.Store(key, new(row))
		t.changed(key, was)
		t.memory.track(key, kind)
	}
}

func (t *Table[Row]) drop(key Key) {
	if was, ok := t.rows.LoadAndDelete(key); ok {
		t.changed(key, *was.(*Row))
	}
}

func (t *Table[Row]) changed(key Key, was Row) {
	if t.OnChange != nil {
		t.OnChange(key, was)
	}
}
