package histories

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// checkContent requires that the live object is the fresh one, plus what others added, and nothing else.
func (g *game) checkContent(want, fresh content) {
	live := g.view(g.live)
	for path := range want.leaves {
		delete(g.theirs, path) // It is ours now.
	}
	for _, path := range changed(fresh.leaves, live.leaves) {
		difference{g: g, path: path, want: want.leaves, fresh: fresh.leaves, live: live.leaves}.judge()
	}
	g.checkOrder(want, live)
	g.checkAdditions(live.leaves, want.leaves)
	g.noteSettled(want, live.leaves, fresh.leaves)
}

// checkOrder requires that our items of each keyed list are in the order of desired.
func (g *game) checkOrder(want, live content) {
	for list, items := range want.order {
		if list == orderless || g.allowed.at(list) {
			continue
		}
		if got := among(live.order[list], items); !slices.Equal(got, among(items, got)) {
			g.fail("wrong: order"+g.afterRestore(), "%v", got)
		}
	}
}

// difference is a path at which the live object differs from a fresh one.
type difference struct {
	g                 *game
	path              string
	want, fresh, live leaves
}

// judge goes by the first rule that applies. A rule with no call of fail excuses the difference.
func (d difference) judge() {
	g, path := d.g, d.path
	switch {
	case d.isLeftToOthers(), d.isFilledObject(), d.isVoided():
	case d.didNotLand():
		d.fail("wrong: desired did not land at " + generic(path) + g.afterRestore())
	case d.isTheirs():
	case d.live[path] == emptyObject:
		// An empty object says nothing, so it is only counted.
		if !d.inTheirContainer() && !d.fresh.within(path) {
			g.Count("empty structs left behind")
		}
	case d.isDefaultInTheirContainer(), d.isDerivedAway():
	case d.isAdditionUnderExact():
		d.fail("exact: an addition stays" + g.afterRestore())
	case d.isOldPullPolicy():
		d.fail("default: differs from a fresh object's, at " + generic(path))
	case d.isTheirReplicaCount():
		d.allowFromNowOn()
	case d.whyItStays() != "":
		d.fail("stays: " + d.whyItStays())
	case g.derived(path):
	default:
		d.fail("default: differs from a fresh object's, at " + generic(path))
	}
}

// fail reports the difference, and keeps it from being reported again at every later step.
func (d difference) fail(cause string) {
	d.g.fail(cause, "%s is %s, and in a fresh object %s", d.path, cmp.Or(d.live[d.path], "absent"), cmp.Or(d.fresh[d.path], "absent"))
	d.allowFromNowOn()
}

func (d difference) allowFromNowOn() { d.g.allowed[d.path] = cmp.Or(d.live[d.path], anyValue) }

func (d difference) present() bool { return d.live.at(d.path) }

// isLeftToOthers tells whether the path is ignored, or was edited where we do not watch.
func (d difference) isLeftToOthers() bool {
	return d.g.ignored(d.path) || d.g.allowed[d.path] == anyValue
}

// isFilledObject tells whether an object that would be empty has content. That content is judged by itself.
func (d difference) isFilledObject() bool {
	return d.fresh[d.path] == emptyObject && !d.present() && d.live.within(d.path)
}

// isVoided tells whether the server has dropped the field because of a value that is left to others.
func (d difference) isVoided() bool { return !d.present() && d.g.voided(d.path) }

// didNotLand tells whether desired sets the path. An empty object that a create would drop may be there or not.
func (d difference) didNotLand() bool {
	onlyEmpty := !d.fresh.at(d.path) && d.live[d.path] == emptyObject
	return d.want.at(d.path) && !onlyEmpty
}

// isTheirs tells whether another manager added the field, which checkAdditions judges, or may keep this value.
func (d difference) isTheirs() bool {
	if d.g.theirs.at(d.path) {
		return true
	}
	return d.present() && d.g.allowed[d.path] == d.live[d.path]
}

// inTheirContainer tells whether the path lies in an object or item that is there only for another manager's sake.
func (d difference) inTheirContainer() bool {
	return slices.ContainsFunc(ancestors(d.path), func(container string) bool {
		heldByOthers := d.g.theirs.within(container) || d.g.allowed.within(container)
		return heldByOthers && !d.want.within(container)
	})
}

// isDefaultInTheirContainer tells whether the server filled in the field, as it does a sidecar's terminationMessagePath.
func (d difference) isDefaultInTheirContainer() bool {
	return (!d.g.everSent.at(d.path) || d.isDefaultBehavior()) && d.inTheirContainer()
}

// isDefaultBehavior tells whether a part of an autoscaler's behavior that we once sent has gone back to its default.
func (d difference) isDefaultBehavior() bool {
	value := d.live[d.path]
	return strings.HasPrefix(d.path, "spec.behavior") && (value == "0" || value != d.g.everSent[d.path])
}

// isDerivedAway tells whether a default is missing because of a field that another manager has set.
func (d difference) isDerivedAway() bool { return !d.present() && d.g.derived(d.path) }

func (d difference) isAdditionUnderExact() bool {
	return d.present() && d.g.exact(d.path) && !d.g.everSent.at(d.path)
}

// isOldPullPolicy tells whether the pull policy is the default of an earlier image, and not a value that we sent.
func (d difference) isOldPullPolicy() bool {
	ours := d.g.notes.at(d.path) || d.live[d.path] == d.g.everSent[d.path]
	return strings.HasSuffix(d.path, ".imagePullPolicy") && !ours
}

// isTheirReplicaCount tells whether another manager holds the count. Removing it would scale the workload to 1.
func (d difference) isTheirReplicaCount() bool {
	heldByOthers := d.g.notes.at(d.path) || d.g.restoredBy != ""
	return d.path == "spec.replicas" && d.present() && heldByOthers
}

// whyItStays says what happened to a field that should have gone with one of ours. It is empty for any other field.
func (d difference) whyItStays() string {
	g := d.g
	switch {
	case !d.present():
		return ""
	case g.everSent.at(d.path) && g.notes.at(d.path):
		return g.notes[d.path]
	case d.nearbyNote() != "":
		return d.nearbyNote()
	case !g.everSent.at(d.path):
		return ""
	case g.restoredBy != "":
		return "dropped from desired long after a restore (" + g.restoredBy + ")"
	}
	return "dropped from desired, at " + generic(d.path)
}

// nearbyNote returns the note on a field that keeps an unwanted container around the path in place.
func (d difference) nearbyNote() string {
	for _, container := range ancestors(d.path) {
		if d.want.within(container) {
			continue
		}
		for _, noted := range sortedKeys(d.g.notes) {
			if under(noted, container) {
				return d.g.notes[noted]
			}
		}
	}
	return ""
}

var particulars = regexp.MustCompile(`^spec.(jobTemplate.spec.)?template.spec|\[[^\]]*\]`)

// generic shortens a path so that it is the same in every workload and every list item.
func generic(path string) string { return particulars.ReplaceAllString(path, "") }
