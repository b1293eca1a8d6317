package decide

import (
	"fmt"
	"time"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/compare"
	"github.com/hashdrift/hashdrift/internal/fieldpath"
	"github.com/hashdrift/hashdrift/internal/object"
	"github.com/hashdrift/hashdrift/internal/ownership"
	"github.com/hashdrift/hashdrift/internal/shape"
)

// Predict returns the stamp to send with the body. If the server stores what it
// is sent, or does to it what it did last time, no second write is needed.
func (p *Plan) Predict() (annotate.Stamp, error) {
	sum, err := p.target.Hash()
	if err != nil {
		return annotate.Stamp{}, err
	}
	if p.target.stampedBy(p.Stamp) && p.Need != Tampered {
		return p.Stamp, nil
	}
	root := compare.Join(p.Body, p.Body, p.target.scene(nil))
	check := p.survey(sum, root, pin(p.asGiven, p.target.Rules))
	everything := check
	everything.stamp.Whole = []string{fieldpath.Path{{Kind: fieldpath.Every}}.String()}
	if check.stamp.Live, err = everything.digest(p.Body, nil); err != nil {
		return annotate.Stamp{}, err
	}
	// Only the server knows the keys that a custom resource's indexes stand for.
	// Until they are recorded, the stamp must not pass for finished.
	if p.live == nil && !shape.OfKind(p.target.GVK).BuiltIn && p.target.Rules.HasIndex() {
		check.stamp.Intent = ""
	}
	return tidy(check.stamp), nil
}

// Record returns the stamp for the object that the server made of the body, and
// the paths of the values that it dropped. If the server keeps no managedFields, ok is false.
func (p *Plan) Record(stored object.Object) (stamp annotate.Stamp, dropped []string, ok bool, err error) {
	t := p.target
	asGiven, err := t.join(stored)
	if err != nil || asGiven.OwnEntry() == nil {
		return stamp, nil, false, err
	}
	// Only now are the keys of a new custom resource's lists known.
	recorded := *p
	recorded.asGiven = asGiven
	root, err := recorded.over(stored)
	if err != nil {
		return stamp, nil, false, err
	}
	sum, err := t.Hash()
	if err != nil {
		return stamp, nil, false, err
	}
	check := p.survey(sum, root, pin(asGiven, t.Rules))
	have, _ := root.Have.(map[string]any)
	live, err := check.digest(have, root.Entries())
	if err != nil {
		return stamp, nil, false, err
	}
	check.stamp.Live = live
	// If the object does not fit the operator's Go type, its cache will say so.
	if view := object.Empty(t.View, t.GVK); !object.Loose(view) && object.Copy(view, stored, t.GVK) == nil {
		content, err := object.Content(view, t.GVK)
		if err != nil {
			return stamp, nil, false, err
		}
		if seen, err := check.digest(content, root.Entries()); err == nil && seen != live {
			check.stamp.View = check.view(seen)
		}
	}
	for _, n := range root.Differences() {
		if n.Have == nil && !compare.Blank(n.Want) {
			dropped = append(dropped, n.Path().String())
		}
	}
	return tidy(check.stamp), dropped, true, nil
}

func ownSet(root *compare.Node) *ownership.Set {
	if own := root.OwnEntry(); own != nil {
		return own.Set
	}
	return nil
}

// survey notes the places where the digest of what we own would not tell an edit from none.
func (p *Plan) survey(sum hash.Sum, root *compare.Node, rules fieldpath.Rules) liveCheck {
	t := p.target
	s := annotate.Stamp{Hash: sum, LiveCheck: annotate.LiveCheck{
		Intent: t.intent(sum), Repair: p.Stamp.Repair,
		Watch: rules.Watch.Strings(), Ignore: rules.Ignore.Strings(), Exact: rules.Exact.Strings(),
	}}
	root.Walk(func(n *compare.Node) bool {
		if n.Want == nil || n.Unwatched() || isTypeField(n) {
			return false
		}
		fields, isMap := n.Want.(map[string]any)
		ruledInside := len(n.Rules.Ignore) > 0 || !n.Rules.Watch.Covers()
		note := func(list *[]string) { *list = append(*list, n.Path().String()) }
		switch {
		case n.Step.Name == "annotations" && n.Depth() == 2, n.Rules.Exact.Covers():
		case !n.Stored() && (n.Unit() || n.IsItem()):
			if _, isList := n.Want.([]any); !isList || n.Atomic { // others may add to a keyed list
				note(&s.Absent)
			}
			return false
		case isMap && len(fields) == 0 && len(n.Children) > 0:
			note(&s.Open)
		case !n.Unit():
		case n.Atomic && ruledInside && len(n.Children) > 0, n.Recorded() && !n.Ours() && !compare.Blank(n.Want):
			note(&s.Whole)
		}
		return !n.Unit()
	})
	return liveCheck{t.GVK, t.Owner, s, ownSet(root)}
}

// tidy leaves out a live digest that says nothing new, and bounds the list of absent fields.
func tidy(s annotate.Stamp) annotate.Stamp {
	if s.Live == s.Hash {
		s.Live = hash.Sum{}
	}
	room := 6 << 10
	for i, path := range s.Absent {
		if room -= len(path); room < 0 {
			s.Absent, s.Truncated = s.Absent[:i], true
			break
		}
	}
	return s
}

// Evidence returns the record of a repair that makes the changes, or the earlier record if there are none.
func (p *Plan) Evidence(changes []Change, now time.Time) *annotate.Repair {
	if len(changes) == 0 {
		return p.Stamp.Repair
	}
	const mostPaths, longestPath = 8, 256
	repair := &annotate.Repair{Time: now.UTC().Truncate(time.Second), Manager: Culprit(changes)}
	for _, change := range changes[:min(len(changes), mostPaths)] {
		repair.Paths = append(repair.Paths, fmt.Sprintf("%.*s", longestPath, change.Path))
	}
	return repair
}
