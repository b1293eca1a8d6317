package sets

import (
	"time"

	"k8s.io/apimachinery/pkg/util/cache"

	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/core/memory"
)

// comebacks paces a write that someone keeps undoing: the pruning of a child, or a change to an inventory. It is apart
// from the rest of memory, because that goes with its object. It is safe for concurrent use.
type comebacks struct{ prunings *cache.Expiring }

// newComebacks returns one that knows of no pruning.
func newComebacks() comebacks { return comebacks{cache.NewExpiring()} }

// pruning is a child's name together with the version of the parent that did not want it.
// A parent that has changed may well have asked for the child again, so that is no fight.
type pruning struct {
	child  memory.Key
	parent hash.Sum
}

func (c comebacks) fightOver(p pruning) memory.Fight {
	known, _ := c.prunings.Get(p)
	fight, _ := known.(memory.Fight)
	return fight
}

// Admit returns how long the deletion of a child must wait.
func (c comebacks) Admit(child memory.Key, parent hash.Sum, now time.Time) time.Duration {
	p := pruning{child, parent}
	fight, wait := c.fightOver(p).Admit(nil, now)
	if wait > 0 {
		c.prunings.Set(p, fight, wait+memory.FightWindow)
	}
	return wait
}

// Count counts a deletion.
func (c comebacks) Count(child memory.Key, parent hash.Sum, now time.Time) {
	p := pruning{child, parent}
	fight, _ := c.fightOver(p).Admit(nil, now)
	fight = fight.Repaired(nil, now)
	c.prunings.Set(p, fight, fight.Wait(now)+memory.FightWindow)
}
