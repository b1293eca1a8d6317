package years

import (
	"maps"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// verb is one sort of step. A step that finds nothing to act on does nothing, so any subset of a history is one too.
type verb struct {
	arguments []string
	take      func(g *game, argument string)
}

var verbs = map[string]verb{
	// Time
	"pass":   alone((*game).pass),
	"moment": alone((*game).moment),
	"day":    alone((*game).day),

	// The user
	"scale":             onManifest((*manifest).scale),
	"add-shard":         onManifest((*manifest).addShard),
	"remove-shard":      onManifest((*manifest).removeShard),
	"grow":              onManifest((*manifest).grow),
	"shrink":            onManifest((*manifest).shrink),
	"upgrade":           onManifest((*manifest).upgrade),
	"mistype":           onManifest((*manifest).mistype),
	"upgrade-badly":     onManifest((*manifest).upgradeBadly),
	"roll-back":         onManifest((*manifest).rollBack),
	"correct":           onManifest((*manifest).correct),
	"partition":         onManifest(func(m *manifest) { m.Partition = 1 }),
	"lift":              onManifest(func(m *manifest) { m.Partition = 0 }),
	"buffers":           onManifest(func(m *manifest) { m.Buffers++ }),
	"log-level":         onManifest(func(m *manifest) { m.LogLevel++ }),
	"autoscaling":       onManifest(func(m *manifest) { m.Autoscaled = !m.Autoscaled }),
	"archive":           onManifest(func(m *manifest) { m.Archived = !m.Archived }),
	"delete-disks":      onManifest(func(m *manifest) { m.DeleteDisks = !m.DeleteDisks }),
	"sharing":           onDatabase((*game).toggleSharing),
	"delete":            deletion(metav1.DeletePropagationBackground),
	"delete-foreground": deletion(metav1.DeletePropagationForeground),
	"delete-orphan":     deletion(metav1.DeletePropagationOrphan),
	"create":            onDatabase((*game).create),

	// The platform
	"drain":          {[]string{"0", "1"}, (*game).drain},
	"strand":         onDatabase((*game).strand),
	"uncordon":       alone(func(g *game) { g.world.Node.Cordoned, g.world.Node.Stranded = nil, nil }),
	"autoscale":      onDatabase((*game).autoscale),
	"renew":          onDatabase((*game).renew),
	"window":         {[]string{"open", "shut"}, func(g *game, state string) { g.windowIsShut = state == "shut" }},
	"replace":        onDatabase((*game).replace),
	"backup":         onDatabase((*game).backUp),
	"restore":        onDatabase((*game).restore),
	"snapshots":      onDatabase((*game).askForSnapshots),
	"fail-migration": alone(func(g *game) { g.world.Node.FailsMigration = true }),
	"months":         alone((*game).months),

	// On call
	"pause":       onDatabase((*game).pause),
	"set-image":   onDatabase((*game).setImage),
	"edit-config": onDatabase((*game).editConfig),
	"scale-down":  onDatabase((*game).scaleDown),
	"adopt":       onManifest((*manifest).adoptHotfix),
	"resume":      onDatabase((*game).resume),

	// The operator
	"release":     {[]string{"sidecar", "selector", "password"}, (*game).upgradeOperator},
	"restart":     alone((*game).restart),
	"kill-before": obstruction(obstacle{answer: testcluster.LoseRequest, kills: true}),
	"kill-after":  obstruction(obstacle{kills: true}),
	"throttle":    obstruction(obstacle{answer: testcluster.Faults["throttle"]}),
	"lose-reply":  obstruction(obstacle{}),
	"lag":         {slices.Sorted(maps.Keys(laggards)), (*game).lag},
	"catch-up":    alone(func(g *game) { g.process.cache.Thaw() }),
}

func alone(take func(*game)) verb {
	return verb{[]string{""}, func(g *game, _ string) { take(g) }}
}

func onDatabase(take func(*game, *database)) verb {
	return verb{databaseNames, func(g *game, name string) { take(g, g.databases[name]) }}
}

func onManifest(change func(*manifest)) verb {
	return onDatabase(func(g *game, db *database) { g.edit(db, change) })
}

func deletion(propagation metav1.DeletionPropagation) verb {
	return onDatabase(func(g *game, db *database) { g.delete(db, propagation) })
}

func obstruction(o obstacle) verb {
	return verb{obstacleTargets(), func(g *game, target string) { g.obstacles = append(g.obstacles, o.at(target)) }}
}

// take takes one step, and lets Kubernetes' controllers react to it.
func (g *game) take(step string) {
	g.tracef("%s", step)
	verb, argument, _ := strings.Cut(step, ":")
	verbs[verb].take(g, argument)
	g.settle()
}
