package prune

import (
	"cmp"
	"slices"

	"github.com/hashdrift/hashdrift/internal/core/stamp"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// scaled names what an autoscaler scales.
type scaled struct{ kind, namespace, name string }

// scaledBy returns the zero value for a child that is no autoscaler, or does not exist.
func scaledBy(c Child) scaled {
	if !kinds.IsAutoscaler(c.GVK) || c.Live == nil {
		return scaled{}
	}
	ref := object.Map(object.Map(contentOf(c), "spec"), "scaleTargetRef")
	return scaled{cmp.Or(object.Text(ref, "kind"), "Deployment"), c.Key.Namespace, object.Text(ref, "name")} // KEDA lets the kind be left out.
}

// stillScaling keeps an autoscaler while the change that takes the replica count back is held back. Nobody would set the count in between.
func (s *survey) stillScaling(c Surplus) string {
	target := scaledBy(c.Child)
	if target == (scaled{}) {
		return ""
	}
	i := slices.IndexFunc(s.Wanted, func(w Wanted) bool { return scaled{w.GVK.Kind, w.Key.Namespace, w.Key.Name} == target })
	if i < 0 || !s.Wanted[i].HeldBack {
		return ""
	}
	hasSuccessor := slices.ContainsFunc(s.Wanted, func(w Wanted) bool { return scaledBy(w.Child) == target })
	if hasSuccessor || s.weSetTheCountOf(s.Wanted[i].Child) {
		return ""
	}
	return "it still scales, and " + s.Wanted[i].String() + " is not as desired yet"
}

func (s *survey) weSetTheCountOf(c Child) bool {
	if c.Live == nil {
		return false
	}
	live, err := stamp.Decode(c.Live, c.GVK, s.Owner)
	return err == nil && live.LastWriteHas(fieldpath.Of("spec", "replicas"))
}
