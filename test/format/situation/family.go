package situation

import (
	"context"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// Family is a parent that exists on the server, and the children that an operator wants for it.
type Family struct {
	// Parent is spelled as its user created it.
	Parent *unstructured.Unstructured `json:"parent"`
	// Inventory gives the tracker that option.
	Inventory bool `json:"inventory,omitempty"`
	// Children have no steps, and no parent of their own.
	Children []Situation `json:"children"`
}

// Pass is what one Reconcile has found and done. Its maps are keyed by [NameOf].
type Pass struct {
	// Verdicts are those of Verify before the pass, for the children that existed.
	Verdicts map[string]drift.State `json:"verdicts"`
	// Actions are those of the children, and those of pruning.
	Actions map[string]drift.Action `json:"actions"`
	Settled bool                    `json:"settled"`
	// Writes are the requests that were not reads, dry runs included.
	Writes []string `json:"writes"`
}

// NameOf returns a text such as "Secret/password".
func NameOf(obj *unstructured.Unstructured) string { return obj.GetKind() + "/" + obj.GetName() }

// Reconcile makes one pass with a new tracker. It names no kind to Finish, so only the inventory leads to pruning.
func (f Family) Reconcile(ctx context.Context, config *rest.Config) (Pass, error) {
	var traffic testcluster.Traffic
	c, err := client.New(traffic.Tap(config), client.Options{Scheme: Scheme})
	if err != nil {
		return Pass{}, err
	}
	pass := Pass{Actions: map[string]drift.Action{}}
	if pass.Verdicts, err = f.verify(ctx, c); err != nil {
		return pass, err
	}
	set, err := f.newSet(ctx, c)
	if err != nil {
		return pass, err
	}
	for _, child := range f.Children {
		desired, options, err := child.arguments()
		if err != nil {
			return pass, err
		}
		set.Ensure(ctx, desired, options...)
	}
	outcome, err := set.Finish(ctx)
	for _, result := range outcome.Results {
		pass.Actions[result.Kind+"/"+result.Key.Name] = result.Action
	}
	pass.Settled, pass.Writes = outcome.Settled, testcluster.Writes(traffic.Take())
	return pass, err
}

func (f Family) newSet(ctx context.Context, c client.Client) (*drift.Set, error) {
	parent := f.Parent.DeepCopy()
	if err := c.Get(ctx, client.ObjectKeyFromObject(parent), parent); err != nil {
		return nil, err
	}
	var options []drift.Option
	if f.Inventory {
		options = append(options, drift.Inventory())
	}
	tracker, err := drift.New(c, Owner, options...)
	if err != nil {
		return nil, err
	}
	return tracker.For(parent), nil
}

func (f Family) verify(ctx context.Context, c client.Client) (map[string]drift.State, error) {
	verdicts := map[string]drift.State{}
	for _, child := range f.Children {
		live, err := child.get(ctx, c)
		if client.IgnoreNotFound(err) != nil {
			return nil, err
		} else if err != nil {
			continue
		}
		verdict, err := drift.Verify(live, Owner)
		if err != nil {
			return nil, err
		}
		verdicts[NameOf(live)] = verdict.State
	}
	return verdicts, nil
}
