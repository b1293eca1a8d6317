package years

// This file is what the oracle remembers, and how the steps tell it what people have done.

import (
	"maps"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/hashdrift/hashdrift/test/years/operator"
	"github.com/hashdrift/hashdrift/test/years/world"
)

// facts are what the oracle knows of one database. A restore brings back those of its backup.
type facts struct {
	// password is the last version of its Secret, unless the user has given that up.
	password *corev1.Secret
	// count is the one that the autoscaler has set, or zero if it need not stay.
	count int32
	// migrated has the images whose migration has completed, and setByHand those that a person has put on the servers.
	migrated, setByHand map[string]bool
	// written has the image that the operator last gave each workload. agreed has one on which the workload and the
	// spec have agreed since, if the operator may have missed that. A repair may go back to either.
	written, agreed map[string]string
}

func newFacts() facts {
	return facts{
		migrated: map[string]bool{}, setByHand: map[string]bool{},
		written: map[string]string{}, agreed: map[string]string{},
	}
}

func (f facts) clone() facts {
	f.migrated, f.setByHand = maps.Clone(f.migrated), maps.Clone(f.setByHand)
	f.written, f.agreed = maps.Clone(f.written), maps.Clone(f.agreed)
	return f
}

// ledger is what the oracle knows of single objects.
type ledger struct {
	// workloads, copies and configs are by name. The last has what a pod would start on.
	workloads map[string]*workload
	copies    map[string]*database
	configs   map[string]string

	// givenUp has the objects that a person has deleted, or whose parent they have. evicted has such pods.
	givenUp, evicted map[types.UID]bool
	// strays has the children that the operator may have lost sight of, each with the reason.
	strays map[types.UID]exception
	// unlisted has those that only the running process knows of.
	unlisted map[types.UID]bool

	// startedOn has the configs that each pod has read.
	startedOn map[types.UID]string
	// restored has the objects that a restore has created.
	restored map[types.UID]bool
	// migrating has the pods of the migrations that run.
	migrating map[types.UID]*corev1.Pod
	// survivors has, by name, the pods whose StatefulSet the operator has replaced around them.
	survivors map[string]*corev1.Pod
}

// workload is what the oracle knows of a StatefulSet or a Deployment, also while there is none of that name.
type workload struct {
	last client.Object
	// hasNewConfig is set from a change to one of its configs until the operator has rolled it for that.
	hasNewConfig bool
	// isRolling is set from a roll that needed a place until the workload is ready.
	isRolling bool
	// isBeingReplaced is set until the successor is created. wasLeftMidway is set instead if the parent is deleted.
	isBeingReplaced, wasLeftMidway bool
}

func newLedger() ledger {
	return ledger{
		workloads: map[string]*workload{}, copies: map[string]*database{}, configs: map[string]string{},
		givenUp: map[types.UID]bool{}, evicted: map[types.UID]bool{},
		strays: map[types.UID]exception{}, unlisted: map[types.UID]bool{},
		startedOn: map[types.UID]string{}, migrating: map[types.UID]*corev1.Pod{}, restored: map[types.UID]bool{},
		survivors: map[string]*corev1.Pod{},
	}
}

// expectDeletion comes before the user deletes a parent.
func (g *game) expectDeletion(db *database, parent *operator.Database, propagation metav1.DeletionPropagation) {
	db.wasOrphaned = propagation == metav1.DeletePropagationOrphan
	proxy := g.world.State.Like(g.desired(db).Proxy)
	if proxyStays := db.wasOrphaned && proxy != nil && !world.IsTerminating(proxy); !proxyStays {
		db.facts.count = 0
	}
	g.forgetReplacements(db)
	if db.wasOrphaned {
		g.expectStrays(db, orphanedByTheUser)
		return
	}
	for _, obj := range g.objectsOf(db) {
		if world.IsOwnedBy(obj, parent.UID) {
			g.givenUp[obj.GetUID()] = true
		} else if obj.GetNamespace() != g.world.Home && !controllerutil.ContainsFinalizer(parent, operator.Finalizer) {
			g.strays[obj.GetUID()] = deletedWithNoFinalizer
		}
	}
	if password := db.facts.password; password != nil && world.IsOwnedBy(password, parent.UID) {
		g.givenUp[password.UID], db.facts.password = true, nil
	}
}

func (g *game) forgetReplacements(db *database) {
	for _, w := range g.workloads {
		if g.databaseOf(w.last) == db {
			w.isBeingReplaced, w.wasLeftMidway = false, w.wasLeftMidway || w.isBeingReplaced
		}
	}
	maps.DeleteFunc(g.survivors, func(_ string, pod *corev1.Pod) bool { return g.databaseOf(pod) == db })
}

// forgetRolls comes before all of a database's workloads are lost.
func (g *game) forgetRolls(db *database) {
	g.forgetReplacements(db)
	maps.DeleteFunc(g.workloads, func(_ string, w *workload) bool { return g.databaseOf(w.last) == db })
}

// expectRestored follows a restore. Each Secret has a new uid, which is a cause for one restart.
func (g *game) expectRestored(db *database) {
	g.expectStrays(db, lostItsOwnerInARestore)
	for _, obj := range g.objectsOf(db) {
		if templateOf(obj) != nil {
			g.followed(obj).hasNewConfig = true
		}
	}
}

func (g *game) expectStrays(db *database, reason exception) {
	for _, obj := range g.objectsOf(db) {
		g.strays[obj.GetUID()] = reason
	}
}

// expectWipedInventory comes before kubectl replace.
func (g *game) expectWipedInventory(db *database) {
	for _, obj := range g.objectsOf(db) {
		if uid := obj.GetUID(); g.process.ensured[uid] {
			g.unlisted[uid] = true
		} else {
			g.addStray(uid, droppedFromAWipedInventory)
		}
	}
}

// expectForgetting comes before a restart.
func (g *game) expectForgetting() {
	for uid := range g.unlisted {
		g.addStray(uid, droppedFromAWipedInventory)
	}
	clear(g.unlisted)
}

func (g *game) addStray(uid types.UID, reason exception) {
	if _, isKnown := g.strays[uid]; !isKnown {
		g.strays[uid] = reason
	}
}

// expectHotfix comes before a pass, which may find that a person's image has been moved into the spec.
func (g *game) expectHotfix(db *database) {
	for _, servers := range g.serversOf(db) {
		if image := imageOf(servers); g.wanted(db, servers) != nil && image == operator.ImagePrefix+db.manifest.Version {
			db.facts.agreed[servers.Name] = image
		}
	}
}

// creditPass follows a pass that has seen all and has met no error. That has put every child back into the inventory.
func (g *game) creditPass(db *database, parent *operator.Database) {
	for _, obj := range g.objectsOf(db) {
		uid := obj.GetUID()
		delete(g.unlisted, uid)
		if g.wanted(db, obj) == nil {
			continue
		}
		g.process.ensured[uid] = true
		if isTied(obj, parent) {
			delete(g.strays, uid)
		}
		if _, isShard := obj.(*appsv1.StatefulSet); isShard && imageOf(obj) == db.facts.agreed[obj.GetName()] {
			db.facts.written[obj.GetName()] = imageOf(obj)
		}
	}
}

func imageOf(workload client.Object) string { return world.Image(&templateOf(workload).Spec) }
