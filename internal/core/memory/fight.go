package memory

import (
	"slices"
	"time"
)

const (
	// FightWindow is the time within which repairs count towards one fight.
	FightWindow  = time.Minute
	firstDelay   = 5 * time.Second
	longestDelay = 5 * time.Minute

	// A fight is one field being undone again and again. The higher limit is against a rival that takes a new field each time.
	repairsOfOneField  = 2
	repairsOfOneObject = 10
)

// Fight paces the repairs of one object. The zero Fight is peace. It is a value, and its methods return a new one.
type Fight struct {
	// Rival is the manager behind the last edit that had one.
	Rival string

	repairs []repair      // the latest, oldest first
	delay   time.Duration // between repairs; zero in peace
	next    time.Time     // when the next repair is due
}

type repair struct {
	at    time.Time
	paths []string
}

// Admit returns how long a repair of these paths must wait. A third repair of the same field within
// the window starts a fight, and a whole window of quiet after a repair was due ends it.
func (f Fight) Admit(paths []string, now time.Time) (Fight, time.Duration) {
	if f.delay > 0 && now.Sub(f.next) > FightWindow {
		f = Fight{}
	}
	if f.delay == 0 {
		f.repairs = slices.DeleteFunc(slices.Clone(f.repairs), func(r repair) bool { return now.Sub(r.at) >= FightWindow })
	}
	if !f.isAbout(paths) {
		return f, 0
	}
	if f.delay == 0 {
		f.delay, f.next = firstDelay, now.Add(firstDelay)
	}
	return f, f.Wait(now)
}

// isAbout tells whether a repair of these paths is part of a fight. A repair of other fields alone is made at once.
func (f Fight) isAbout(paths []string) bool {
	if len(f.repairs) >= repairsOfOneObject {
		return true
	}
	return slices.ContainsFunc(orTheStamp(paths), func(path string) bool { return f.repairsOf(path) >= repairsOfOneField })
}

func (f Fight) repairsOf(path string) (count int) {
	for _, r := range f.repairs {
		if slices.Contains(r.paths, path) {
			count++
		}
	}
	return count
}

// orTheStamp lets a repair that changes no field, but only our annotations, count like any other.
func orTheStamp(paths []string) []string {
	const most = 64
	if len(paths) == 0 {
		return []string{""}
	}
	return paths[:min(len(paths), most)]
}

// Wait returns how long it is until the next repair in a fight is due.
func (f Fight) Wait(now time.Time) time.Duration { return max(0, f.next.Sub(now)) }

// Repaired counts a repair that was made.
func (f Fight) Repaired(paths []string, now time.Time) Fight {
	if f.delay > 0 && f.isAbout(paths) {
		f.delay = min(2*f.delay, longestDelay)
		f.next = now.Add(f.delay)
	}
	kept := f.repairs[max(0, len(f.repairs)-repairsOfOneObject+1):]
	f.repairs = append(slices.Clone(kept), repair{now, slices.Clone(orTheStamp(paths))})
	return f
}
