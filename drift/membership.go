package drift

import (
	"errors"

	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/hashdrift/hashdrift/internal/core/memory"
)

// membership says whether the object was last ensured in its parent's set or outside it. Pruning goes by that as well as by the inventory.
func (c *call) membership(result Result) memory.Membership {
	switch {
	case !c.defaults.inventory, c.isAnothersChild(result):
		return c.notes.Membership
	case c.wantsItOutsideASet():
		return memory.Membership{OutsideASet: true}
	case c.keepsItInTheSet():
		return memory.Membership{InSetOf: c.set.parent.ID()}
	}
	return c.notes.Membership
}

// isAnothersChild also looks at the object itself, since the call may have failed before it came to the parent.
func (c *call) isAnothersChild(result Result) bool {
	if _, isOwned := errors.AsType[*controllerutil.AlreadyOwnedError](result.err); isOwned {
		return true
	}
	return c.in.Live != nil && c.checkParentOf(c.in.Live) != nil
}

// wantsItOutsideASet counts a rehearsal only if that names a parent, as one does that goes on to observe a child.
func (c *call) wantsItOutsideASet() bool {
	isPreview := c.reportOnly && c.controlledBy == nil
	return c.set == nil && !isPreview
}

// keepsItInTheSet does not count a single rehearsal, which must not make an object the set's to prune.
func (c *call) keepsItInTheSet() bool {
	if c.set == nil || c.in.Live == nil {
		return false
	}
	isSingleRehearsal := c.reportOnly && !c.defaults.reportOnly
	return c.set.parent.Has(c.in.Live) && !isSingleRehearsal
}
