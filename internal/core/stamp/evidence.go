package stamp

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/record"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// A record leaves 3 KiB for the evidence and for what controllers add. Eight paths with their managers take at most
// 2.5 KiB, and the values get what they leave of that.
const (
	mostRepairedPaths    = 8
	longestRepairedPath  = 192 // bytes
	longestRepairedValue = 512
	longestEvidence      = 2560
)

// Evidence returns what a stamp keeps of a repair that makes the changes. That of an earlier deletion stays.
func (l *Live) Evidence(changes []diff.Change, now time.Time) *annotate.Repair {
	repair := &annotate.Repair{Time: now.UTC().Truncate(time.Second), Since: ownership.LastWrite(l.Object, l.Owner)}
	if l.Stamp.Repair != nil {
		repair.Deletion = l.Stamp.Repair.Deletion
	}
	listed := listedChanges(changes)
	for _, change := range listed {
		repair.Paths = append(repair.Paths, object.Shorten(change.Path, longestRepairedPath))
		repair.Managers = append(repair.Managers, change.Manager)
	}
	repair.More = len(changes) - len(repair.Paths)
	if distinct := slices.Compact(slices.Clone(repair.Managers)); len(distinct) == 1 {
		repair.Manager, repair.Managers = distinct[0], nil
	}
	l.addValues(repair, listed)
	return repair
}

// WithDeletion returns the evidence that someone had deleted an object, added to the earlier evidence, which may be nil.
func WithDeletion(earlier *annotate.Repair, now time.Time) *annotate.Repair {
	now = now.UTC().Truncate(time.Second)
	repair := annotate.Repair{Time: now, Paths: []string{}}
	if earlier != nil && len(earlier.Paths) > 0 {
		repair = *earlier
	}
	repair.Deletion = now
	return &repair
}

// addValues adds the edited values, as far as a record would keep them and as there is room.
func (l *Live) addValues(repair *annotate.Repair, changes []diff.Change) {
	write := record.Write{GVK: l.GVK, ParentKey: annotate.ParentKey(l.Owner)}
	for i, change := range changes {
		kept := write.Kept(change.Path, change.Live)
		if _, isUnknown := kept.(record.Placeholder); isUnknown || change.Live == nil {
			continue
		}
		value, _ := json.Marshal(kept) // it was decoded from JSON
		longer := *repair
		longer.Values = make([]string, len(changes))
		copy(longer.Values, repair.Values)
		longer.Values[i] = object.Shorten(string(value), longestRepairedValue)
		if text, _ := json.Marshal(longer); len(text) <= longestEvidence {
			*repair = longer
		}
	}
}

// listedChanges returns the changes that there is room for, in their order. The first change
// of each manager is always listed, so that one manager's many fields do not hide another's.
func listedChanges(changes []diff.Change) (listed []diff.Change) {
	var firsts, others []int
	seen := map[string]bool{}
	for i, change := range changes {
		if seen[change.Manager] {
			others = append(others, i)
		} else {
			firsts = append(firsts, i)
		}
		seen[change.Manager] = true
	}
	chosen := append(firsts, others...)[:min(len(changes), mostRepairedPaths)]
	for _, i := range slices.Sorted(slices.Values(chosen)) {
		listed = append(listed, changes[i])
	}
	return listed
}

// RepairOf returns the evidence in an object's stamp, or nil. It parses no stamp that has none.
func RepairOf(obj object.Object, owner string) *annotate.Repair {
	if check, _ := object.Annotation(obj, annotate.LiveCheckKey(owner)); !strings.Contains(check, `"repair"`) {
		return nil
	}
	s, _ := annotate.Get(obj, owner) // A damaged stamp has no evidence.
	return s.Repair
}
