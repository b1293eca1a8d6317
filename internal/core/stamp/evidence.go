package stamp

import (
	"slices"
	"time"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// A record leaves 3 KiB for the evidence and for what controllers add. Eight paths with their managers take at most 2.5 KiB.
const (
	mostRepairedPaths   = 8
	longestRepairedPath = 192 // bytes
)

// Evidence returns what a stamp keeps of a repair that makes the changes.
func (l *Live) Evidence(changes []diff.Change, now time.Time) *annotate.Repair {
	repair := &annotate.Repair{Time: now.UTC().Truncate(time.Second), Since: ownership.LastWrite(l.Object, l.Owner)}
	for _, change := range listedChanges(changes) {
		repair.Paths = append(repair.Paths, object.Shorten(change.Path, longestRepairedPath))
		repair.Managers = append(repair.Managers, change.Manager)
	}
	repair.More = len(changes) - len(repair.Paths)
	if distinct := slices.Compact(slices.Clone(repair.Managers)); len(distinct) == 1 {
		repair.Manager, repair.Managers = distinct[0], nil
	}
	return repair
}

// listedChanges returns the changes that there is room for, in their order. The first change
// of each manager is sure of a place, so that one manager's many fields do not hide another's.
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
