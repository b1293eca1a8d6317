package situation

import (
	"context"
	"fmt"

	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
)

// Step is one thing that happens to the object.
type Step struct {
	// Do is one of these:
	//   - "ensure": the operator calls Ensure. With Changes, it does so for an earlier version of desired.
	//   - "ensure-all": one tracker ensures the configs of RollOn, and then the workload.
	//   - "annotate": the operator stamps desired with annotate.Set, and creates it as Manager.
	//   - "create": Manager creates desired with the Changes, and with no stamp.
	//   - "update": Manager makes the Changes in the live object.
	//   - "restore": Manager deletes the object, and creates it from a copy that has no uid and no managedFields.
	Do string `json:"do"`
	// Config names the config of RollOn that the step happens to, in the place of the workload.
	Config  string          `json:"config,omitempty"`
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
	if step.Config != "" {
		config, err := s.ofConfig(step.Config)
		if err != nil {
			return err
		}
		s = config
	}
	switch step.Do {
	case "ensure":
		s.Desired = s.Desired.DeepCopy()
		step.Changes.ApplyTo(s.Desired.Object)
		_, err := s.ensure(ctx, c)
		return err
	case "ensure-all":
		return s.ensureWithConfigs(ctx, c)
	case "annotate":
		desired, err := s.asGiven(s.Desired)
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
	case "restore":
		return s.restore(ctx, c, step.Manager)
	}
	return fmt.Errorf("there is no step %q", step.Do)
}

func (s Situation) restore(ctx context.Context, c client.Client, manager string) error {
	backup, err := s.get(ctx, c)
	if err != nil {
		return err
	}
	if err := c.Delete(ctx, backup.DeepCopy()); err != nil {
		return err
	}
	backup.SetUID("")
	backup.SetResourceVersion("")
	backup.SetManagedFields(nil)
	return c.Create(ctx, backup, client.FieldOwner(manager))
}
