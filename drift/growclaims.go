package drift

import (
	"context"
	"errors"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/cluster/write"
	"github.com/hashdrift/hashdrift/internal/core/readiness"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/object"
	"github.com/hashdrift/hashdrift/internal/replace"
)

// GrowClaims lets the claim templates of a StatefulSet get larger. It grows each claim that is smaller, also those of replicas that
// were scaled away, and then replaces the StatefulSet around its running pods, as [Recreate] does with Orphan. It never shrinks or owns a claim.
//
// A smaller size, another change to the templates, and a claim that cannot grow are errors that delete nothing. A child of a [Set]
// has failed while the resize of a claim has. The claims grow even while [RollWhen] holds back the rest.
//
// It needs the verbs get, list, watch and patch on claims, list and patch on pods, patch on the parent, and delete on the StatefulSet.
// Until the new StatefulSet has adopted the pods, the parent owns them too, so that they go with it.
func GrowClaims() Option {
	return option("GrowClaims", func(o *options) error {
		o.growClaims = true
		return nil
	})
}

var claimSizes, _ = fieldpath.Parse("spec.volumeClaimTemplates[*].spec.resources.requests.storage")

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
func (c *call) growClaimsOf(ctx context.Context, desired client.Object) (grown []string, err error) {
	if !c.growClaims {
		return nil, nil
	}
	claims, err := replace.ClaimsOf(&c.sources, c.key.NamespacedName, desired)
	if err != nil {
		return nil, err
	}
	c.reachedServer = true
	return claims.Grow(ctx)
}

// keepClaims goes by each claim, and not by the templates. The old StatefulSet may have made one at the last moment, or a restore may bring back a small one.
func (c *call) keepClaims(ctx context.Context, result *Result) error {
	if !c.growClaims || c.reasonToLeaveAlone() != "" || c.in.Live.GetDeletionTimestamp() != nil {
		return nil
	}
	desired, sizesAreDue := c.target.Object, result.Settled()
	if c.held != nil { // A disk that is filling up must not wait for a maintenance window.
		desired, sizesAreDue = c.held.desired, c.waitsToRoll
	}
	someMustGrow, err := c.examineClaims(ctx, desired)
	if err != nil || !someMustGrow || !sizesAreDue {
		return named("GrowClaims", err)
	}
	if mayWrite, err := c.mayWriteBeside(ctx, result); !mayWrite {
		result.Reason = "some of its claims have yet to grow"
		return err
	}
	grown, err := c.growClaimsOf(ctx, desired)
	if len(grown) > 0 && result.Settled() {
		result.Reason = "its claims " + object.Enumerate(grown, 3) + " have grown"
	}
	if len(grown) > 0 && result.Action == Unchanged {
		result.Action = Updated
	}
	return err
}

// examineClaims reads those of the present replicas from the cache, and sets the verdict if a resize has failed.
func (c *call) examineClaims(ctx context.Context, desired client.Object) (someMustGrow bool, err error) {
	claims, err := replace.ClaimsOf(&c.sources, c.key.NamespacedName, desired)
	if err != nil {
		return false, err
	}
	keys, err := claims.InUse(c.in.Live)
	if err != nil {
		return false, err
	}
	for _, key := range keys {
		c.watchUsed(ctx, claims.Source, key)
		claim, err := claims.Source.Get(ctx, key)
		if err != nil {
			return false, err
		} else if claim == nil {
			continue
		}
		mustGrow, failure, err := claims.Examine(claim)
		if err != nil {
			return false, err
		}
		someMustGrow = someMustGrow || mustGrow
		if failure.Kind != "" && c.claimsVerdict == nil {
			reason := fmt.Sprintf("the resize of its claim %s has failed with %s", key.Name, failure.Kind)
			c.claimsVerdict = &readiness.Verdict{Status: readiness.Failed, Reason: reason, Message: failure.Message}
		}
	}
	return someMustGrow, nil
}
