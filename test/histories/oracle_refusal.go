package histories

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
)

// checkRefusal requires of an Ensure that failed with err that it did no more than put back edits, and that it had
// to fail: desired is invalid, or a plain Update is refused too. The error of a fresh create is invalid.
func (g *game) checkRefusal(desired, before tree, invalid, err error) {
	if before == nil {
		if invalid == nil {
			g.fail("stuck: cannot create", "%v", err)
		}
		return
	}
	if moved := g.withoutRepairs(g.changedSince(before)); len(moved) > 0 {
		g.fail("harm: a failed Ensure changed content", "%v: %v", moved, err)
	}
	if invalid != nil {
		g.Count("invalid desired objects")
		return
	}

	_, immutable := errors.AsType[*drift.ImmutableError](err)
	updated := wrap(clone(desired))
	updated.SetResourceVersion(wrap(g.live).GetResourceVersion())
	refused := g.admin.Update(g.ctx, updated, client.DryRunAll) != nil
	if refused || (immutable && staysHeadless(desired, updated.Object)) {
		g.Count("immutable changes")
		return
	}

	what := "error"
	if immutable {
		what = "ImmutableError"
	}
	_, again := g.ensure(g.newTracker(), desired)
	g.fail(fmt.Sprintf("stuck: %s though an Update would do, at %s", what, subjectOf(err)), "%v (after a restart: %v)", err, again)
}

// withoutRepairs drops the paths that we keep, and that are again as they were when the object last settled.
// No part of a refused change passes for a repair, and neither does the loss of an addition outside Exact.
func (g *game) withoutRepairs(moved []string) []string {
	if len(g.backups) == 0 {
		return moved
	}
	stillChanged := g.changedSince(g.backups[len(g.backups)-1].live)
	return slices.DeleteFunc(moved, func(path string) bool {
		isKept := (g.sent.leaves.at(path) && !g.ignored(path)) || g.exact(path)
		return isKept && !slices.Contains(stillChanged, path)
	})
}

// staysHeadless tells whether an Update succeeded only because the server kept the "clusterIP: None" that desired drops.
func staysHeadless(desired, updated tree) bool {
	return find(desired, "spec.clusterIP") == nil && find(updated, "spec.clusterIP") == "None"
}

var errorSubject = regexp.MustCompile(`is invalid: \[?([^:]*)|(failed to \w+ \w+|INTERNAL_ERROR)`)

// subjectOf returns the field or the failure that an error is about. It only groups the findings.
func subjectOf(err error) string {
	match := errorSubject.FindStringSubmatch(err.Error())
	if match == nil {
		return "other"
	}
	return generic(match[1] + match[2])
}
