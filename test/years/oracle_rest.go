package years

// At rest there is no API call, and the audit finds nothing.

import (
	"net/http"
	"slices"
	"strings"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/core/inventory"
	"github.com/hashdrift/hashdrift/test/years/operator"
	"github.com/hashdrift/hashdrift/test/years/world"
)

func (g *game) judgeRest() {
	g.Count(judgedRests)
	for _, name := range databaseNames {
		db := g.databases[name]
		for _, obj := range g.unwanted(db) {
			g.allow(g.reasonToStay(db, obj))
		}
		g.judgeCalls(db, "", nil)
		g.audit(db)
	}
	g.take("restart")
	for _, name := range databaseNames {
		db := g.databases[name]
		g.judgeCalls(db, ", after a restart", g.readsForRetained(db))
		g.judgeCalls(db, ", in the second pass after a restart", nil)
	}
}

// readsForRetained returns the ends of the paths that a new process may read to see why an unwanted child stays.
func (g *game) readsForRetained(db *database) (paths []string) {
	for _, obj := range g.unwanted(db) {
		paths = append(paths, "/"+obj.GetName(), "/databases/"+db.name, "/persistentvolumeclaims")
	}
	return paths
}

func (g *game) judgeCalls(db *database, when string, mayBeRead []string) {
	requests := g.reconcile(db)
	for _, request := range requests {
		isIt := func(path string) bool { return strings.HasSuffix(request, path) }
		if !strings.HasPrefix(request, http.MethodGet) || !slices.ContainsFunc(mayBeRead, isIt) {
			g.blame("rest: a pass calls the server"+when, "%q; %s", requests, g.messagesOf(db))
		}
		g.allow(retainedChildIsRead)
	}
}

// audit does what kubectl drift audit does: it verifies each child, and looks for those that the inventory lists.
// Only here is a stamp read, and what the library makes of it is then what is being judged.
func (g *game) audit(db *database) {
	parent := g.parentOf(db)
	for _, obj := range g.objectsOf(db) {
		if isMadeByAController(obj) {
			continue
		}
		verdict, err := drift.Verify(obj, operator.Owner)
		world.Must(err)
		isWanted := g.wanted(db, obj) != nil
		switch {
		case verdict.State == drift.Intact, verdict.State == drift.Unstamped && !isWanted:
		case !isWanted:
			g.allow(unwantedChildIsNotRepaired)
		default:
			g.blame("audit: a "+world.KindOf(obj)+" is "+string(verdict.State), "%s: %s", obj.GetName(), verdict)
		}
	}
	if parent != nil {
		g.auditInventory(db, parent)
	}
}

func (g *game) auditInventory(db *database, parent *operator.Database) {
	list, err := inventory.Read(parent, operator.DatabaseKind.GroupKind(), operator.Owner)
	world.Must(err)
	listed := map[string]bool{}
	for child := range list {
		listed[child.Kind+" "+child.Name] = true
	}
	for _, obj := range g.objectsOf(db) {
		isRetained := world.IsSame(obj, g.desired(db).Password) && !db.manifest.DeleteDisks
		if g.wanted(db, obj) != nil && !isRetained && isTied(obj, parent) && !listed[world.NameOf(obj)] {
			g.blame("audit: the inventory lacks a child", "%s", world.NameOf(obj))
		}
		delete(listed, world.NameOf(obj))
	}
	for name := range listed {
		g.blame("audit: a child that the inventory lists is Missing", "%s", name)
	}
}
