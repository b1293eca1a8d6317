package situation

import (
	"context"
	"fmt"

	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/testcluster/pointer"
)

// Step is one thing that happens to the object.
type Step struct {
	// Do is one of these:
	//   - "ensure": the operator calls Ensure.
	//   - "annotate": the operator stamps desired with annotate.Set, and creates it as Manager.
	//   - "create": Manager creates desired with the Changes, and with no stamp.
	//   - "update": Manager makes the Changes in the live object.
	Do      string          `json:"do"`
	Manager string          `json:"manager,omitempty"`
	Changes pointer.Changes `json:"changes,omitempty"`
}

// Play takes the situation's steps on a server that does not have the object yet.
func (s Situation) Play(ctx context.Context, config *rest.Config) error {
	c, err := client.New(config, client.Options{Scheme: Scheme})
	if err != nil {
		return err
	}
	for i, step := range s.Steps {
		if err := s.take(ctx, c, step); err != nil {
			return fmt.Errorf("step %d (%s): %w", i+1, step.Do, err)
		}
	}
	return nil
}

func (s Situation) take(ctx context.Context, c client.Client, step Step) error {
	switch step.Do {
	case "ensure":
		_, err := s.ensure(ctx, c)
		return err
	case "annotate":
		desired, err := s.desired()
		if err != nil {
			return err
		}
		if err := annotate.Set(desired, Owner); err != nil {
			return err
		}
		return c.Create(ctx, desired, client.FieldOwner(step.Manager))
	case "create":
		earlier := s.Desired.DeepCopy()
		step.Changes.ApplyTo(earlier.Object)
		return c.Create(ctx, earlier, client.FieldOwner(step.Manager))
	case "update":
		live, err := s.get(ctx, c)
		if err != nil {
			return err
		}
		step.Changes.ApplyTo(live.Object)
		return c.Update(ctx, live, client.FieldOwner(step.Manager))
	}
	return fmt.Errorf("there is no step %q", step.Do)
}
