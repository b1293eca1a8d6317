package restart

import (
	"slices"
	"time"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// entry is what one config means for the note.
type entry struct {
	// digest is noted once the pods have restarted, and whileHeld until then. Either is empty if there is nothing to note.
	digest, whileHeld string
	restarts          bool
	// obstacle says why new pods should not start on this config as it is.
	obstacle string
}

// noteIsInDoubt has the rules by which pods restart although the note has nothing against a config. A new rule goes here.
var noteIsInDoubt = []func(Config, pods) bool{
	Config.changedBeforeItWasNoted,
	Config.changedWhileItWasNotedWhole,
	Config.editStoodThroughAPause,
	Config.editWasHiddenFromOurRoll,
	Config.writtenAfterOthersRestart,
	Config.repairedAfterOthersRestart,
	Config.wouldChange,
}

func (c Config) entry(p pods) (entry, error) {
	noted := digestIn(p.note, c.key())
	if c.Stored == nil && !p.takeAsOptional(c) {
		return entry{digest: noted, whileHeld: noted, obstacle: c.String() + " does not exist"}, nil
	}
	digest, err := c.digest()
	switch {
	case err != nil:
		return entry{}, err
	case noted == "" || noted == digest:
	case c.awaitsRepair(p.target.Owner):
		return entry{digest: noted, whileHeld: noted, obstacle: c.String() + " has an edit that is still to be put back"}, nil
	case !p.restartedByOthersAt().IsZero(): // The pods may be on the new data already, so a change back has to restart them too.
		return entry{digest: digest, whileHeld: unknownDigest, restarts: true}, nil
	default:
		return entry{digest: digest, whileHeld: noted, restarts: true}, nil
	}
	if p.workload != nil && slices.ContainsFunc(noteIsInDoubt, func(rule func(Config, pods) bool) bool { return rule(c, p) }) {
		return entry{digest: digest, whileHeld: unknownDigest, restarts: true}, nil
	}
	return entry{digest: digest, whileHeld: digest}, nil
}

// awaitsRepair tells whether the config's data has an edit that this operator will put back.
func (c Config) awaitsRepair(owner string) bool {
	if c.Stored == nil || !c.IsKeptByUs || c.Rehearsal == DataWouldStay {
		return false
	}
	if _, paused := object.PauseOf(c.Stored, owner); paused {
		return false
	}
	o, err := stamp.Decode(c.Stored, c.GVK, owner)
	switch {
	case err != nil, o.IsCopy(): // A person's copy of our config has our stamp, but nobody repairs it.
		return false
	case o.LostOurStamp():
		return true
	}
	found := o.Verify()
	if len(found.Edits) == 0 {
		return found.State == stamp.Edited // An object with no record cannot say where the edit is.
	}
	return ChangesData(found.Edits)
}

// changedBeforeItWasNoted is for the release that first uses RollOn, and also changes the config.
func (c Config) changedBeforeItWasNoted(p pods) bool {
	return c.Written >= DataReplaced && digestIn(p.note, c.key()) == ""
}

// changedWhileItWasNotedWhole keeps a move from RollOn to RollOnPart from losing a restart that was due.
func (c Config) changedWhileItWasNotedWhole(p pods) bool {
	if c.Part == nil {
		return false
	}
	whole := c
	whole.Part = nil
	noted := digestIn(p.note, whole.key())
	if noted == "" || digestIn(p.note, c.key()) != "" {
		return false
	}
	digest, _ := whole.digest() // Config.entry has reported any error.
	return digest != noted
}

// editStoodThroughAPause restarts the pods because any that was evicted during the pause has started on the edit.
func (c Config) editStoodThroughAPause(p pods) bool {
	return c.Written == DataRepairedAfterPause && c.editCounts(c.Edited, p)
}

// editWasHiddenFromOurRoll is for pods that we have started on an edit, because the cache did not show it yet.
func (c Config) editWasHiddenFromOurRoll(p pods) bool {
	return c.EditedAtOurRoll != nil && c.editCounts(c.EditedAtOurRoll, p)
}

// editCounts is false of an edit that is known to have left the part alone.
func (c Config) editCounts(edited object.Object, p pods) bool {
	if c.Part == nil || edited == nil {
		return true
	}
	c.Stored = edited
	digest, err := c.digest()
	return err != nil || digest != digestIn(p.note, c.key())
}

// writtenAfterOthersRestart is for pods that someone has restarted, on whatever the config held then.
// It leaves out a config with a part, most writes to which are meant to restart nothing.
func (c Config) writtenAfterOthersRestart(p pods) bool {
	return c.Written != DataNotWritten && c.Part == nil && !p.restartedByOthersAt().IsZero()
}

// repairedAfterOthersRestart needs no memory, and so holds after a crash between the repair and the restart.
func (c Config) repairedAfterOthersRestart(p pods) bool {
	restart := p.restartedByOthersAt()
	if restart.IsZero() || c.Stored == nil {
		return false
	}
	s, _ := annotate.Get(c.Stored, p.target.Owner) // A damaged stamp has no repair.
	repair := s.Repair
	if repair == nil || repair.Since.IsZero() || !slices.ContainsFunc(repair.Paths, isInData) {
		return false
	}
	return !restart.Before(repair.Since) && c.isLater(repair.Time, restart, p)
}

// isLater tells whether the config's repair came after the restart. Times are whole seconds. Within
// one, the resourceVersions decide, which a server with one etcd counts up across all kinds.
func (c Config) isLater(repair, restart time.Time, p pods) bool {
	if repair.Equal(restart) {
		return object.IsOlder(p.workload.GetResourceVersion(), c.Stored.GetResourceVersion())
	}
	return repair.After(restart)
}

func (c Config) wouldChange(pods) bool { return c.Rehearsal == DataWouldChange }
