package decide

import (
	"encoding/json"
	"slices"
	"time"

	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/compare"
	"github.com/hashdrift/hashdrift/internal/kinds"
)

// Change is one field that differs. It converts to drift.Change, which describes the fields.
type Change struct {
	Path          string
	Desired, Live any
	Manager       string
	Time          time.Time
}

func describe(n *compare.Node, secret bool) Change {
	path := n.Path()
	change := Change{Path: path.String()}
	if n.Reordered() {
		change.Desired, change.Live = n.Order()
		return change
	}
	show := func(value any) any {
		if value != nil && secret && !kinds.Showable(path) {
			return kinds.Hidden
		}
		return detach(value)
	}
	change.Desired = show(n.Want)
	if n.Stored() {
		change.Live = show(n.Have)
	}
	// A manager that merely agrees with us did not make the change.
	if by := n.Stranger(); by != nil && !n.Ours() && (n.Have != nil || n.Inside) {
		change.Manager, change.Time = by.Manager, by.Time
	}
	return change
}

// detach copies a value that may belong to a cache.
func detach(value any) any {
	switch value.(type) {
	case map[string]any, []any:
		text, _ := json.Marshal(value) // it has been hashed, so it is JSON
		var out any
		_ = utiljson.Unmarshal(text, &out)
		return out
	}
	return value
}

// Changes lists what the write would change, as far as that can be known before it is made.
func (p *Plan) Changes() []Change { return p.describeAll(p.Differences()) }

// Differences returns the nodes of Changes. Those that may be the server's doing are left out, unless they are all there is.
func (p *Plan) Differences() []*compare.Node {
	all := p.allDifferences()
	if certain := slices.DeleteFunc(slices.Clone(all), p.mayBeTheServers); len(certain) > 0 {
		return certain
	}
	return all
}

// ChangesMade lists what the write did change, given the content that it left.
func (p *Plan) ChangesMade(after map[string]any) []Change {
	return p.describeAll(slices.DeleteFunc(p.allDifferences(), func(n *compare.Node) bool {
		return n.Same(n.Have, n.Path().Find(after))
	}))
}

func (p *Plan) allDifferences() []*compare.Node {
	return slices.DeleteFunc(p.Root.Differences(), func(n *compare.Node) bool {
		// A watched repair leaves the rest alone, also where it was read through a Go type that cannot show that.
		return p.onlyWatched && n.Unwatched()
	})
}

// mayBeTheServers tells whether a default or a webhook could explain a difference.
func (p *Plan) mayBeTheServers(n *compare.Node) bool {
	if n.Reordered() {
		return false
	}
	if !p.Applied {
		return !counts(n, p.target.stampWriter(p.Root))
	}
	_, isFlag := n.Want.(bool)
	if n.Want == nil && n.Inside && !n.IsItem() && len(n.Children) == 0 {
		return n.Ours() || p.Stamp.Live != hash.Sum{} // which says that the server adds to what we send
	}
	return n.Ours() && !p.target.rotated(n) && (n.ExplicitZero() && !isFlag || p.Need == Edited)
}

func (p *Plan) describeAll(nodes []*compare.Node) (changes []Change) {
	for _, n := range nodes {
		changes = append(changes, describe(n, p.target.Secret()))
	}
	return changes
}

// Culprit returns the manager behind the latest of the changes, if any has one.
func Culprit(changes []Change) string {
	var latest Change
	for _, change := range changes {
		if change.Manager != "" && !change.Time.Before(latest.Time) {
			latest = change
		}
	}
	return latest.Manager
}
