package years

// This file finds a database's objects in the cluster.

import (
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/test/years/operator"
	"github.com/hashdrift/hashdrift/test/years/world"
)

var databaseNames = []string{"a", "b"}

// database outlives the parents that the user creates and deletes under its name.
type database struct {
	name     string
	manifest manifest
	facts    facts
	backup   *backup
	// wasOrphaned is set from a deletion with --cascade=orphan until the next parent.
	wasOrphaned bool
}

func (g *game) parentOf(db *database) *operator.Database {
	return world.Get[*operator.Database](g.world.State, db.name)
}

// livingParentOf returns nil also for a parent that is being deleted.
func (g *game) livingParentOf(db *database) *operator.Database {
	if parent := g.parentOf(db); parent != nil && !world.IsTerminating(parent) {
		return parent
	}
	return nil
}

// desired returns the children for the user's manifest, which is also the spec of the parent on the server.
func (g *game) desired(db *database) operator.Children {
	return operator.ChildrenOf(g.asWritten(db), g.release)
}

// wanted returns the desired form of an object, or nil if no parent wants it.
func (g *game) wanted(db *database, obj client.Object) client.Object {
	all := g.desired(db).All()
	i := slices.IndexFunc(all, func(child client.Object) bool { return world.IsSame(child, obj) })
	if i < 0 || g.livingParentOf(db) == nil {
		return nil
	}
	return all[i]
}

// isCopy tells whether the object is the copy that a replacement keeps.
func isCopy(obj client.Object) bool { return strings.HasPrefix(obj.GetName(), "hashdrift-") }

// databaseOf goes by the label. A copy has none, and belongs to the database whose pass made it.
func (g *game) databaseOf(obj client.Object) *database {
	if isCopy(obj) {
		return g.copies[obj.GetName()]
	}
	return g.databases[obj.GetLabels()[operator.DatabaseLabel]]
}

// objectsOf returns all that the cluster has of a database, with its parent, its pods and the user's certificate.
func (g *game) objectsOf(db *database) []client.Object {
	isAnothers := func(obj client.Object) bool { return g.databaseOf(obj) != db }
	return slices.DeleteFunc(world.All[client.Object](g.world.State), isAnothers)
}

func (g *game) objectsAtHome(db *database) []client.Object {
	return slices.DeleteFunc(g.objectsOf(db), func(obj client.Object) bool { return obj.GetNamespace() != g.world.Home })
}

// serversOf returns the database's StatefulSets, wanted or not, unless they are being deleted.
func (g *game) serversOf(db *database) []*appsv1.StatefulSet {
	return slices.DeleteFunc(world.All[*appsv1.StatefulSet](g.world.State), func(s *appsv1.StatefulSet) bool {
		return g.databaseOf(s) != db || world.IsTerminating(s)
	})
}

// workloadsNow returns the StatefulSets and the Deployments of all databases.
func (g *game) workloadsNow() []client.Object {
	isOther := func(obj client.Object) bool { return templateOf(obj) == nil }
	return slices.DeleteFunc(world.All[client.Object](g.world.State), isOther)
}

// templateOf returns nil for anything but a StatefulSet or a Deployment.
func templateOf(obj client.Object) *corev1.PodTemplateSpec {
	switch obj := obj.(type) {
	case *appsv1.StatefulSet:
		return &obj.Spec.Template
	case *appsv1.Deployment:
		return &obj.Spec.Template
	}
	return nil
}

// messagesOf returns what the conditions of a database's parent tell a person.
func (g *game) messagesOf(db *database) string {
	parent := g.parentOf(db)
	if parent == nil {
		return ""
	}
	var text strings.Builder
	for _, c := range parent.Status.Conditions {
		fmt.Fprintf(&text, "[%s=%s %s] ", c.Type, c.Status, c.Message)
	}
	return text.String()
}

func (g *game) conditions() string {
	var text strings.Builder
	for _, name := range databaseNames {
		text.WriteString(name + ": " + g.messagesOf(g.databases[name]))
	}
	return text.String()
}
