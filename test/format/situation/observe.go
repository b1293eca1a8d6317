package situation

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// Outcome is what the library makes of a stored object.
type Outcome struct {
	// Unstructured and Typed are for the object read in each form.
	Unstructured Reading `json:"unstructured"`
	Typed        Reading `json:"typed"`
	// Action is that of Ensure in an operator that has just started. Writes and DryRuns count its calls.
	Action  drift.Action `json:"action"`
	Writes  int          `json:"writes"`
	DryRuns int          `json:"dryRuns"`
	// Held names the configs and the fields of the roll that RollWhen was asked about.
	Held string `json:"held,omitempty"`
}

// Reading is what Verify and Check say of an object.
type Reading struct {
	Verdict drift.State `json:"verdict"`
	InSync  bool        `json:"inSync"`
}

// Observe reads the object, and asks Verify, Check and Ensure about it. The mapper may be nil.
// Where Check calls for a write, Ensure only reports, so that no repair needs a real server.
// That does not go for a roll which is held, since a call that only reports asks no gate.
func (s Situation) Observe(ctx context.Context, config *rest.Config, mapper meta.RESTMapper) (Outcome, error) {
	var traffic testcluster.Traffic
	c, err := client.New(traffic.Tap(config), client.Options{Scheme: Scheme, Mapper: mapper})
	if err != nil {
		return Outcome{}, err
	}
	live, err := s.get(ctx, c)
	if err != nil {
		return Outcome{}, err
	}
	typedLive, err := typed(live)
	if err != nil {
		return Outcome{}, err
	}

	var outcome Outcome
	if outcome.Unstructured, err = s.read(live); err != nil {
		return outcome, fmt.Errorf("unstructured: %w", err)
	}
	if outcome.Typed, err = s.read(typedLive); err != nil {
		return outcome, fmt.Errorf("typed: %w", err)
	}

	var options []drift.Option
	if s.Options.HoldRolls {
		options = append(options, drift.RollWhen(func(roll drift.Roll) bool {
			outcome.Held = describe(roll)
			return true // The situation's own gate then says no.
		}))
	} else if !outcome.Unstructured.InSync {
		options = append(options, drift.ReportOnly())
	}
	result, err := s.ensure(ctx, c, options...)
	outcome.Action = result.Action
	for _, request := range testcluster.Writes(traffic.Take()) {
		if strings.HasPrefix(request, "DRY-RUN ") {
			outcome.DryRuns++
		} else {
			outcome.Writes++
		}
	}
	return outcome, err
}

func describe(roll drift.Roll) string {
	causes := slices.Clone(roll.Configs)
	for _, change := range roll.Changes {
		causes = append(causes, change.Path)
	}
	return strings.Join(causes, ", ")
}

func (s Situation) read(live client.Object) (Reading, error) {
	verdict, err := drift.Verify(live, Owner)
	if err != nil {
		return Reading{}, err
	}
	report, err := s.check(live)
	return Reading{Verdict: verdict.State, InSync: report.InSync()}, err
}
