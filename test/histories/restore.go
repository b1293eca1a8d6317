package histories

import (
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// backup is a settled object, and what the oracle knew of it.
type backup struct {
	live  tree
	model model
}

// restore brings back the object as it is now, or as it was, from a copy with no managedFields.
func (g *game) restore(s step) {
	if g.live == nil {
		return
	}
	from := backup{live: g.live, model: g.model}
	switch s.Via {
	case "strip":
		u := wrap(g.stub())
		must(g.admin.Patch(g.ctx, u, client.RawPatch(types.MergePatchType, []byte(`{"metadata":{"managedFields":[{}]}}`))))
		g.restored(u.Object, from.model, s.Via)
	case "kubectl-replace":
		g.undo(g.olderBackup(s.At, from))
	default:
		g.createFrom(g.olderBackup(s.At, from), s.Via)
	}
}

// olderBackup returns the backup that lies so many settled states back, or else the present.
func (g *game) olderBackup(back int, present backup) backup {
	if back == 0 || back >= len(g.backups) {
		return present
	}
	return g.backups[len(g.backups)-1-back]
}

// savedCopy returns the object as a tool saves it, without what ties it to one life on the server.
func (b backup) savedCopy() *unstructured.Unstructured {
	u := wrap(clone(b.live))
	u.SetManagedFields(nil)
	u.SetUID("")
	u.SetResourceVersion("")
	return u
}

// undo writes a backup over the live object, stamp and all, much as kubectl rollout undo does.
func (g *game) undo(from backup) {
	before, u := g.live, from.savedCopy()
	u.SetResourceVersion(wrap(before).GetResourceVersion())
	if g.admin.Update(g.ctx, u, client.FieldOwner("kubectl-replace")) != nil {
		return
	}
	g.live = u.Object
	g.judgeEdit(before, nil, true)
	g.noteUndo(from.model)
}

// createFrom deletes the object, and has the manager create it from a backup.
func (g *game) createFrom(from backup, manager string) {
	g.deleteObject()
	u := from.savedCopy()
	if g.admin.Create(g.ctx, u, client.FieldOwner(manager)) != nil {
		g.forgetObject() // Another Service has taken its address.
		return
	}
	g.restored(u.Object, from.model, manager)
}

func (g *game) restored(live tree, known model, by string) {
	g.live, g.model, g.gitops = live, known.clone(), nil
	g.noteRestore(by)
	g.Count("restores (" + by + ")")
}
