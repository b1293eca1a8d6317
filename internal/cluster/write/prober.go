package write

import (
	"cmp"
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/diff"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
	"github.com/hashdrift/hashdrift/internal/model/ownership"
)

// A reserve is how many of a call's [server.MaxDryRuns] a purpose must leave for the steps after it.
type reserve int

const (
	toFindDefaults reserve = 12 // The write may yet be refused, and need a search.
	toSearch       reserve = 4  // What the search finds has to be checked.
	toDecide       reserve = 0  // The call cannot go on without the answer.
)

// prober makes every dry run that asks the server a question.
type prober struct {
	w   *Writer
	how server.How
}

func (w *Writer) probe(r reserve) prober { return prober{w, server.How{DryRun: true, Reserve: int(r)}} }

// answer is the result of a dry run. The server has accepted the request unless refusal or err is set.
type answer struct {
	// object is what the server would have stored.
	object *unstructured.Unstructured
	// refusal is the server's no to the content of the request.
	refusal error
	// err is a failure to get a yes or a no, such as a timeout or [server.ErrNoDryRunsLeft].
	err error
}

func (a answer) accepted() bool { return a.failure() == nil }
func (a answer) failure() error { return cmp.Or(a.refusal, a.err) }

func answerOf(obj *unstructured.Unstructured, err error) answer {
	if server.IsRefusal(err) {
		return answer{refusal: err}
	} else if err != nil {
		return answer{err: err}
	}
	return answer{object: obj}
}

// patch tries a merge patch or a JSON patch.
func (pr prober) patch(ctx context.Context, kind types.PatchType, patch any) answer {
	return answerOf(pr.w.Server.Patch(ctx, kind, patch, pr.how))
}

// patchValues tries giving the fields those values, and changes nothing else. A nil value removes its field.
func (pr prober) patchValues(ctx context.Context, p plan.Plan, values map[*diff.Field]any) answer {
	return answerOf(pr.w.patchTo(ctx, p.Live.Object, pr.w.withStampOf(p.Live, p.Root.LiveWith(values)), nil, pr.how))
}

// patchToPlan tries the plan's whole change as one patch.
func (pr prober) patchToPlan(ctx context.Context, p plan.Plan, s stamp.Prediction) answer {
	return answerOf(pr.w.patchToPlan(ctx, p, s, ownership.Edits{}, pr.how))
}

// send tries the plan in the way that it would be written. That can take several dry runs, and it keeps none in reserve.
func (pr prober) send(ctx context.Context, p plan.Plan, s stamp.Prediction) answer {
	out, err := (&Writer{Server: pr.w.Server, Rehearse: true}).send(ctx, p, s)
	return answerOf(out.Stored, err)
}

// apply tries an apply under another manager's name, whose entry in managedFields then owns config alone.
// With a nil config, the answer shows whether the server takes any apply to this object.
func (pr prober) apply(ctx context.Context, p plan.Plan, config map[string]any) answer {
	obj := requiring(pr.w.Server.Named(config), p.Live.Object)
	if config == nil {
		obj.SetAnnotations(nil)
	}
	pr.how.Manager, pr.how.Force = otherManager, config != nil
	return answerOf(pr.w.Server.Apply(ctx, obj, pr.how))
}

// create tries a Create. The server checks last of all whether the name is
// taken, so "already exists" counts as accepted, although it comes with no object.
func (pr prober) create(ctx context.Context, obj *unstructured.Unstructured) answer {
	a := answerOf(pr.w.plainCreate(ctx, obj, pr.how))
	a.err = client.IgnoreAlreadyExists(a.err)
	return a
}

// WouldNowStore tells whether the server would now store any of the values that it once dropped. It makes one dry run.
func (w *Writer) WouldNowStore(ctx context.Context, p plan.Plan, dropped []*diff.Field) (bool, error) {
	values := map[*diff.Field]any{}
	for _, f := range dropped {
		for f.Parent.Live == nil {
			f = f.Parent
		}
		values[f] = f.Desired
	}
	trial := w.probe(toDecide).patchValues(ctx, p, values)
	if !trial.accepted() {
		return false, trial.err
	}
	return slices.ContainsFunc(dropped, func(f *diff.Field) bool { return f.Path().Find(trial.object.Object) != nil }), nil
}
