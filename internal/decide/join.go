package decide

import (
	"slices"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/compare"
	"github.com/hashdrift/hashdrift/internal/fieldpath"
	"github.com/hashdrift/hashdrift/internal/kinds"
	"github.com/hashdrift/hashdrift/internal/object"
	"github.com/hashdrift/hashdrift/internal/ownership"
)

func isTypeField(n *compare.Node) bool {
	return n.Parent.Parent == nil && (n.Step.Name == "apiVersion" || n.Step.Name == "kind")
}

// join lays the desired object over live.
func (t *Target) join(live object.Object) (*compare.Node, error) {
	want, err := t.tree()
	if err != nil {
		return nil, err
	}
	return t.joinWith(want, live)
}

func (t *Target) joinWith(want map[string]any, live object.Object) (*compare.Node, error) {
	entries, err := ownership.Entries(live)
	if err != nil {
		return nil, err
	}
	var have map[string]any
	if len(entries) > 0 {
		have, err = object.Content(live, t.GVK)
	} else if have, err = object.Body(live, t.GVK); err == nil {
		err = kinds.Normalize(have, t.shape()) // which the fake client has not done
	}
	if err != nil {
		return nil, err
	}
	return compare.Join(want, have, t.scene(entries)), nil
}

func (t *Target) scene(entries []*ownership.Entry) compare.Scene {
	return compare.Scene{Shape: t.shape(), Rules: sparingPause(t.Rules, t.Owner), Owner: t.Owner, Entries: entries, Whole: t.whole, Forsaken: t.forsaken}
}

// sparingPause keeps the paused annotation from counting as an addition under an exact path.
func sparingPause(rules fieldpath.Rules, owner string) fieldpath.Rules {
	if len(rules.Exact) > 0 {
		rules.Ignore = append(slices.Clip(rules.Ignore), fieldpath.Of("metadata", "annotations", annotate.PausedKey(owner)))
	}
	return rules
}
