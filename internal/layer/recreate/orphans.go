package recreate

import (
	"context"
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/model/kinds"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/model/workload"
)

// harm says what a replacement would destroy, or leave broken. It is empty if nothing.
func (l *Layer) harm(ctx context.Context, p plan.Plan) (string, error) {
	if dataLost := p.Facts().DataLost; dataLost != nil {
		if loss := dataLost(p.Live.Content, l.orphans()); loss != "" {
			return "that would delete " + loss, nil
		}
	}
	if l.orphans() || (l.IsDisposable && kinds.IsCustom(p.Target.GVK)) {
		return l.whyNotTakeOver(p), nil
	}
	claim, err := l.Sources.OwnedClaim(ctx, p.Live.Object, p.Target.GVK)
	if claim == "" {
		return "", err
	}
	return "that would delete its claim " + claim, nil
}

// leavesPodsThatRoll tells whether a successor will delete or restart the pods that do not suit its count and template.
func (o Options) leavesPodsThatRoll(old *unstructured.Unstructured) bool {
	return o.orphans() && workload.RestartsPods(old.GroupVersionKind())
}

// takeover is a workload that is deleted around its pods, with the one that is to go on with those and their claims.
type takeover struct {
	Options
	old, successor *workload.Workload
}

// takeoverRules say why the successor could not. A new rule goes here.
var takeoverRules = []func(takeover) string{
	takeover.claimsCannotShrink,
	takeover.podsCannotGetAClaim,
	takeover.selectorMissesThePods,
	takeover.podsKeepTheirSubdomain,
	takeover.partitionLosesItsRevision,
}

func (o Options) whyNotTakeOver(p plan.Plan) string {
	if !o.orphans() {
		return ""
	}
	old, successor := p.Live.Object.(*unstructured.Unstructured), object.Wrap(p.Successor())
	t := takeover{o, workload.Of(old, p.Target.GVK), workload.Of(successor, p.Target.GVK)}
	if t.old == nil || t.successor == nil {
		return ""
	}
	for _, rule := range takeoverRules {
		if reason := rule(t); reason != "" {
			return reason
		}
	}
	return ""
}

func (t takeover) claimsCannotShrink() string {
	for _, is := range t.successor.ClaimTemplates() {
		if was, existed := t.old.ClaimTemplate(is.Name); existed && is.Size.Cmp(was.Size) < 0 && !t.SizesAreChecked {
			return fmt.Sprintf("the claims of the template %q cannot shrink from %s to %s", is.Name, &was.Size, &is.Size)
		}
	}
	return ""
}

// podsCannotGetAClaim applies because the controller would try to add the volume to each pod, which the server refuses.
func (t takeover) podsCannotGetAClaim() string {
	for _, is := range t.successor.ClaimTemplates() {
		if _, existed := t.old.ClaimTemplate(is.Name); !existed && t.old.HasPods() {
			return fmt.Sprintf("its running pods cannot be given the new claim template %q", is.Name)
		}
	}
	return ""
}

// selectorMissesThePods leaves a selector that cannot be read for the server to refuse.
func (t takeover) selectorMissesThePods() string {
	was, errBefore := t.old.Selector()
	is, errAfter := t.successor.Selector()
	if errBefore != nil || errAfter != nil || !t.old.HasPods() || was.String() == is.String() {
		return ""
	}
	if !t.old.MayHaveEarlierPods() {
		if is.Matches(t.old.PodLabels()) {
			return ""
		}
		return fmt.Sprintf("the new selector %q would not adopt its pods", is)
	}
	// Of the pods of an earlier template, all that is known is what the old selector asks for.
	if known, _, _ := unstructured.NestedStringMap(t.old.Object, "spec", "selector", "matchLabels"); is.Matches(labels.Set(known)) {
		return ""
	}
	return fmt.Sprintf("the new selector %q may not adopt its pods of an earlier template, until the rollout is complete", is)
}

// podsKeepTheirSubdomain applies because a new serviceName is in no revision, so that nothing would restart the pods.
func (t takeover) podsKeepTheirSubdomain() string {
	if !t.old.HasPods() || t.old.ServiceName() == t.successor.ServiceName() {
		return ""
	}
	return fmt.Sprintf("its running pods would keep their names under the Service %q: scale it to zero first", t.old.ServiceName())
}

// partitionLosesItsRevision applies because a new StatefulSet takes its own template for the current revision.
func (t takeover) partitionLosesItsRevision() string {
	if !t.old.HasPods() || t.successor.Partition() == 0 {
		return ""
	}
	return "the pods below its partition would come back from an eviction on the new template: lower the partition to 0 first"
}
