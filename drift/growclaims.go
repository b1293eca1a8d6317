package drift

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/cluster/write"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/core/readiness"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/replace"
)

// GrowClaims lets the claim templates of a StatefulSet get larger. It grows each claim that is smaller, also those of replicas that
// were scaled away, and then replaces the StatefulSet around its running pods, as [Recreate] does with Orphan. It never shrinks or owns a claim.
//
// A size below that of a claim, another change to the templates, and a claim that cannot grow are errors that delete nothing. A child of a [Set]
// has failed while the resize of a claim has. The claims grow even while [RollWhen] holds back a roll.
//
// It needs the verbs get, list, watch and patch on claims, list and patch on pods, patch on the parent, and delete on the StatefulSet.
// Until the new StatefulSet has adopted the pods, the parent owns them too, so that they go with it.
// A cluster that enforces rights on owner references, as OpenShift does, asks for delete on pods for that.
func GrowClaims() Option {
	return option("GrowClaims", func(o *options) error {
		o.growClaims = true
		return nil
	})
}

var (
	claimTemplates = fieldpath.Set{fieldpath.Of("spec", "volumeClaimTemplates")}
	claimSizes, _  = fieldpath.Parse("spec.volumeClaimTemplates[*].spec.resources.requests.storage")
)

// growing is what a call has found out about the claims of the present replicas.
type growing struct {
	someClaimsMustGrow bool
	// claimsVerdict is set if the resize of one has failed.
	claimsVerdict *readiness.Verdict
}

// prepareGrowth has a change of size replace the StatefulSet.
func (c *call) prepareGrowth() error {
	switch {
	case !c.growClaims:
		return nil
	case c.source.GVK != replace.StatefulSetKind:
		return fmt.Errorf("option GrowClaims: it is for a StatefulSet, not a %s", c.source.GVK.Kind)
	case c.recreate.Paths != nil && !c.recreate.Orphans():
		return errors.New("option GrowClaims: it leaves the pods running, so a Recreate beside it must have the propagation Orphan")
	}
	c.recreate = write.Recreate{Propagation: metav1.DeletePropagationOrphan, Paths: append(slices.Clip(c.recreate.Paths), claimSizes)}
	return nil
}

// growClaimsOf brings the claims on the server to the sizes in desired, and returns the names of those that have grown.
func (c *call) growClaimsOf(ctx context.Context, desired client.Object, which replace.Which) (grown []string, err error) {
	if !c.growClaims {
		return nil, nil
	}
	claims, err := replace.ClaimsOf(&c.sources, c.key.NamespacedName, desired)
	if err != nil {
		return nil, err
	}
	c.reachedServer = true
	return claims.Grow(ctx, which)
}

// findWhetherClaimsFit lets a template get smaller if its claims are not larger, as when their growth has failed and someone has taken it back.
func (c *call) findWhetherClaimsFit(ctx context.Context, p plan.Plan) error {
	if c.recreate.ClaimsFit = false; !c.growClaims {
		return nil
	}
	claims, err := replace.ClaimsOf(&c.sources, c.key.NamespacedName, c.target.Object)
	if err == nil {
		c.recreate.ClaimsFit, err = claims.FitSmallerTemplates(ctx, p.Live.Object)
	}
	return named("GrowClaims", err)
}

// keepClaims goes by each claim, and not by the templates. The old StatefulSet may have made one at the last moment, or a restore may bring back a small one.
func (c *call) keepClaims(ctx context.Context, result *Result) error {
	if !c.someClaimsMustGrow || !c.sizesAreDue(*result) {
		return nil
	}
	if mayWrite, err := c.mayWriteBeside(ctx, result); !mayWrite {
		result.Reason = "some of its claims have yet to grow"
		return err
	}
	grown, err := c.growClaimsOf(ctx, c.desiredStatefulSet(), replace.Bound) // That of a new replica must not hold up the others.
	if len(grown) > 0 && result.Settled() {
		result.Reason = "its claims " + object.Enumerate(grown, 3) + " have grown"
	}
	if len(grown) > 0 && result.Action == Unchanged {
		result.Action = Updated
	}
	return err
}

// sizesAreDue tells whether the templates are as desired, or will be once a gate opens. A disk that is filling up must not wait for a maintenance window.
func (c *call) sizesAreDue(result Result) bool {
	if c.held == nil {
		return result.Settled()
	}
	willBeRefused := func(f *diff.Field) bool {
		return f.Follow(claimTemplates).Covers() && !f.Follow(c.recreate.Paths).Covers()
	}
	return c.waitsToRoll && !slices.ContainsFunc(c.held.fields, willBeRefused)
}

// keepClaimTemplates is for a roll that is held. New claim templates take a new StatefulSet, so with them not even a scale-up could land.
func keepClaimTemplates(desired client.Object, last stamp.LastWrite) {
	const field = "volumeClaimTemplates"
	if templates := fieldpath.Of("spec", field).Find(last.Content); templates != nil {
		object.Map(desired.(*unstructured.Unstructured).Object, "spec")[field] = templates
	}
}

func (c *call) desiredStatefulSet() client.Object {
	if c.held != nil {
		return c.held.desired
	}
	return cmp.Or(c.target.Object, c.given.Object)
}

// examineClaims reads those of the present replicas from the cache.
func (c *call) examineClaims(ctx context.Context) error {
	if !c.growClaims || c.reasonToLeaveAlone() != "" || c.in.Live.GetDeletionTimestamp() != nil {
		return nil
	}
	claims, err := replace.ClaimsOf(&c.sources, c.key.NamespacedName, c.desiredStatefulSet())
	if err != nil {
		return err
	}
	keys, err := claims.InUse(c.in.Live)
	for i := 0; i < len(keys) && err == nil; i++ {
		err = c.examineClaim(ctx, claims, keys[i])
	}
	return named("GrowClaims", err)
}

func (c *call) examineClaim(ctx context.Context, claims replace.Claims, key client.ObjectKey) error {
	c.watchUsed(ctx, claims.Source, key)
	claim, err := claims.Source.Get(ctx, key)
	if claim == nil {
		return err
	}
	canGrow, failure, err := claims.Examine(claim)
	c.someClaimsMustGrow = c.someClaimsMustGrow || canGrow
	if failure.Kind != "" && c.claimsVerdict == nil {
		reason := fmt.Sprintf("the resize of its claim %s has failed with %s", key.Name, failure.Kind)
		c.claimsVerdict = &readiness.Verdict{Status: readiness.Failed, Reason: reason, Message: failure.Message}
	}
	return err
}
