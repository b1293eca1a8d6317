package histories

import (
	"cmp"
	"slices"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

// checkAdditions requires that what others added survives, unless it went with something of ours or the server would not have it back.
func (g *game) checkAdditions(live, want leaves) {
	for _, path := range sortedKeys(g.theirs) {
		value := g.theirs[path]
		if live[path] == value {
			continue
		}
		l := loss{g: g, path: path, value: value, gone: outermostMissing(path, live), live: live, want: want}
		if !l.isExcused() && l.serverTakesItBack() {
			cause := "lost: another manager's addition" + cmp.Or(g.afterRestore(), ", at "+generic(l.gone))
			g.fail(cause, "%s was %s, and is %s", path, value, cmp.Or(live[path], "gone"))
		}
		g.allowed[path] = value
	}
}

// loss is another manager's addition that is gone, or has another value.
type loss struct {
	g           *game
	path, value string
	// gone is the outermost container that went with it, or else the path.
	gone       string
	live, want leaves
}

func outermostMissing(path string, live leaves) string {
	for _, container := range ancestors(path) {
		if !live.within(container) {
			return container
		}
	}
	return path
}

func (l loss) isExcused() bool {
	switch {
	case l.value == emptyObject, l.value == allocatedValue:
		return true // Nobody chose a value.
	case l.isOverwritten(), l.wentWithOurItem():
		return true
	case l.clearsOurFamilyPolicy(), l.wentWithOurBehavior(), l.wentWithOurServiceType():
		return true
	}
	return false
}

// isOverwritten tells whether desired sets something beneath the path, or sets a container around it as one value.
func (l loss) isOverwritten() bool {
	return l.want.within(l.path) || slices.ContainsFunc(ancestors(l.path), func(container string) bool {
		return l.want.at(container) && l.want[container] != emptyObject
	})
}

// wentWithOurItem tells whether the addition was in a list item that we had sent and have removed.
func (l loss) wentWithOurItem() bool {
	return strings.HasSuffix(l.gone, "]") && l.g.everSent.within(l.gone)
}

// clearsOurFamilyPolicy tells whether the server would take "type: ExternalName" back only by dropping our ipFamilyPolicy.
func (l loss) clearsOurFamilyPolicy() bool {
	return l.value == `"ExternalName"` && l.want.within("spec.ipFamilyPolicy")
}

// wentWithOurBehavior tells whether the field was in an autoscaler's behavior, which the server had filled in around ours.
func (l loss) wentWithOurBehavior() bool {
	const behavior = "spec.behavior"
	return under(l.path, behavior) && !l.live.within(behavior) && l.g.everSent.within(behavior)
}

// wentWithOurServiceType tells whether the field is a node port, and desired sets a type that has none.
func (l loss) wentWithOurServiceType() bool {
	hasNodePorts := slices.Contains([]string{`"NodePort"`, `"LoadBalancer"`}, l.want["spec.type"])
	return strings.HasSuffix(l.path, ".nodePort") && l.want.at("spec.type") && !hasNodePorts
}

// serverTakesItBack asks, by a dry run, whether the addition could have stayed, with the other additions that went with it.
func (l loss) serverTakesItBack() bool {
	g := l.g
	again := wrap(clone(g.live))
	for _, path := range sortedKeys(g.theirs) {
		if under(path, l.gone) {
			put(again.Object, path, parse(g.theirs[path]), true)
		}
	}
	if g.admin.Update(g.ctx, again, client.DryRunAll) != nil {
		return false
	}
	return g.view(again.Object).leaves[l.path] == l.value
}
