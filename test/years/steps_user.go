package years

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/test/years/operator"
	"github.com/hashdrift/hashdrift/test/years/world"
)

// edit changes the manifest, and the parent if there is one.
func (g *game) edit(db *database, change func(*manifest)) {
	change(&db.manifest)
	if !db.manifest.Autoscaled {
		db.facts.count = 0
	}
	if parent := g.parentOf(db); parent != nil && parent.Spec != db.manifest.Spec {
		world.Change(g.world, "kubectl-edit", parent, func(p *operator.Database) { p.Spec = db.manifest.Spec })
	}
}

func (g *game) toggleSharing(db *database) {
	namespace := g.world.Elsewhere
	if db.manifest.SharedWith != "" {
		namespace = ""
	}
	g.edit(db, func(m *manifest) { m.SharedWith = namespace })
}

// asWritten is the parent as the user's file has it.
func (g *game) asWritten(db *database) *operator.Database {
	labels := map[string]string{operator.DatabaseLabel: db.name}
	meta := metav1.ObjectMeta{Namespace: g.world.Home, Name: db.name, Labels: labels}
	return &operator.Database{ObjectMeta: meta, Spec: db.manifest.Spec}
}

// create first gives an earlier parent that is still being deleted a day to go.
func (g *game) create(db *database) {
	if parent := g.parentOf(db); parent != nil && world.IsTerminating(parent) {
		g.day()
	}
	if g.parentOf(db) != nil {
		return
	}
	if certificate := g.desired(db).Certificate; g.world.State.Like(certificate) == nil {
		certificate.Data = map[string][]byte{corev1.TLSCertKey: []byte(g.unique())}
		world.Must(g.world.Client.Create(g.ctx, certificate))
	}
	db.wasOrphaned = false
	world.Must(g.world.Client.Create(g.ctx, g.asWritten(db)))
}

func (g *game) delete(db *database, propagation metav1.DeletionPropagation) {
	parent := g.livingParentOf(db)
	if parent == nil {
		return
	}
	g.expectDeletion(db, parent, propagation)
	g.world.Delete(parent, client.PropagationPolicy(propagation))
}
