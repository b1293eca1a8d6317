package audit

import (
	"slices"
	"testing"
	"time"
)

func TestLastStamp(t *testing.T) {
	minute := func(n int) time.Time { return time.Unix(int64(60*n), 0) }
	for _, c := range []struct {
		why string
		// history has a letter for the template of each revision, and one minute passes between two.
		// Each template has the stamp of its letter, except that an edit, x, has the stamp a.
		history string
		// lastWrite is the revision during which the owner last wrote, counted from 1.
		lastWrite int
		want      string
		certain   bool
	}{
		{"one undo", "aba", 2, "b", true},
		{"two undos, each further back", "abcba", 3, "c", true},
		{"a second undo goes back to the last stamp", "abab", 2, "b", true},
		{"the owner has repaired an undo, and someone has made it again", "ababa", 4, "b", true},
		{"an edit after the undo makes a newer ReplicaSet with the older stamp", "abax", 2, "b", true},
		{"the owner has gone back to its first template", "abcac", 4, "a", false},
		{"the newer ReplicaSet has been deleted", "a", 2, "", false},
	} {
		var all []revision
		for i, template := range c.history {
			at := slices.IndexFunc(all, func(r revision) bool { return r.name == string(template) })
			if at < 0 {
				at, all = len(all), append(all, revision{name: string(template), hash: string(template), created: minute(i + 1), firstNumber: i + 1})
			}
			if template == 'x' {
				all[at].hash = "a"
			}
			all[at].lastNumber = i + 1
		}
		current := slices.MaxFunc(all, func(a, b revision) int { return a.lastNumber - b.lastNumber }).hash
		if last, certain := lastStamp(all, current, minute(c.lastWrite)); last.hash != c.want || certain != c.certain {
			t.Errorf("%s: got %q, certain %t", c.why, last.hash, certain)
		}
	}
}
