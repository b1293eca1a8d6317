package memory

import (
	"time"

	"k8s.io/apimachinery/pkg/util/cache"

	"github.com/hashdrift/hashdrift/hash"
)

// Comebacks paces the pruning of children that someone keeps creating again. It is apart
// from the notes, because those go with their objects. It is safe for concurrent use.
type Comebacks struct{ prunings *cache.Expiring }

// NewComebacks returns one that knows of no pruning.
func NewComebacks() Comebacks { return Comebacks{cache.NewExpiring()} }

// pruning is a child's name together with the version of the parent that did not want it.
// A parent that has changed may well have asked for the child again, so that is no fight.
type pruning struct {
	child  Key
	parent hash.Sum
}

func (c Comebacks) fightOver(p pruning) Fight {
	known, _ := c.prunings.Get(p)
	fight, _ := known.(Fight)
	return fight
}

// Admit returns how long the deletion of a child must wait.
func (c Comebacks) Admit(child Key, parent hash.Sum, now time.Time) time.Duration {
	p := pruning{child, parent}
	fight, wait := c.fightOver(p).Admit(nil, now)
	if wait > 0 {
		c.prunings.Set(p, fight, wait+fightWindow)
	}
	return wait
}

// Pruned counts a deletion.
func (c Comebacks) Pruned(child Key, parent hash.Sum, now time.Time) {
	p := pruning{child, parent}
	fight, _ := c.fightOver(p).Admit(nil, now)
	fight = fight.Repaired(nil, now)
	c.prunings.Set(p, fight, fight.Wait(now)+fightWindow)
}
