package testobject

import (
	"maps"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/hashdrift/hashdrift/annotate"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/core/stamp"
	"github.com/hashdrift/hashdrift/internal/core/target"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

// Step is one thing that happens to an object.
type Step func(*server)

// History is all that has happened to one.
type History []Step

// Play returns the object that the steps leave.
func Play(t testing.TB, steps ...Step) *unstructured.Unstructured {
	t.Helper()
	s := &server{t: t}
	for _, step := range steps {
		step(s)
	}
	return s.live
}

// Ensure makes the write that [Owner] would make to a server that refuses nothing.
func Ensure(desired string, options ...Option) Step {
	return func(s *server) {
		p := s.plan(Target(s.t, desired, options...))
		sent, err := p.Draft().Predict()
		Must(s.t, err)
		if p.Live != nil && p.NeedsPatch() {
			patched := s.stamped(p.Target, p.Merged(), sent.Stamp)
			object.Map(patched.Object, "metadata")["managedFields"], err = p.OwnershipEdits().Apply(s.live)
			Must(s.t, err)
			s.update(Owner, patched)
		}
		s.apply(Owner, s.stamped(p.Target, p.Body(), sent.Stamp))
		confirmed, _, err := p.Draft().Confirm(sent, Open(s.t, s.live))
		Must(s.t, err)
		if Open(s.t, s.live).Stamped { // a webhook may have removed it
			s.setLiveCheck(confirmed)
		}
		s.revisions = append(s.revisions, s.live.DeepCopy())
	}
}

func (s *server) plan(t *target.Target) plan.Plan {
	p, err := plan.Create(t)
	if s.live != nil {
		p, err = plan.Update(t, Open(s.t, s.live), plan.Everything)
	}
	Must(s.t, err)
	return p
}

func (s *server) stamped(t *target.Target, content map[string]any, with annotate.Stamp) *unstructured.Unstructured {
	check, err := stamp.LiveCheckText(with)
	Must(s.t, err)
	obj := object.Wrap(runtime.DeepCopyJSON(content))
	obj.SetNamespace(t.Key.Namespace)
	obj.SetName(t.Key.Name)
	maps.Copy(object.Annotations(obj.Object), map[string]any{annotate.HashKey(Owner): with.Hash.String(), annotate.LiveCheckKey(Owner): check})
	return obj
}

// setLiveCheck leaves managedFields as it is.
func (s *server) setLiveCheck(to annotate.Stamp) {
	text, err := stamp.LiveCheckText(to)
	Must(s.t, err)
	object.Annotations(s.live.Object)[annotate.LiveCheckKey(Owner)] = text
	if text == "" {
		delete(object.Annotations(s.live.Object), annotate.LiveCheckKey(Owner))
	}
}

// WithoutRecord turns the stamp into one from a release that kept no record.
func WithoutRecord() Step {
	return func(s *server) {
		old := Open(s.t, s.live).Stamp
		old.Record, old.Extra, old.Adopted = "", "", nil
		s.setLiveCheck(old)
	}
}

// Apply is another manager's forced server-side apply.
func Apply(manager, config string) Step {
	return func(s *server) { s.apply(manager, parse(s.t, config)) }
}

// Put is a plain Create, or an Update that replaces the whole object.
func Put(manager, obj string) Step {
	return func(s *server) { s.update(manager, parse(s.t, obj)) }
}

// PutStamped is [Put] by an operator that calls annotate.Set first.
func PutStamped(manager, text string) Step {
	return func(s *server) {
		obj := parse(s.t, text)
		Must(s.t, annotate.Set(obj, Owner))
		s.update(manager, obj)
	}
}

// Edit is a strategic merge patch, or a merge patch of a custom resource.
func Edit(manager, patch string) Step {
	return func(s *server) { s.update(manager, s.patched(s.live, patch)) }
}

// Webhook makes the patch of an [Edit] to every later write, where no manager comes to hold it.
func Webhook(patch string) Step {
	return func(s *server) { s.webhook = patch }
}

func (s *server) patched(obj *unstructured.Unstructured, patch string) *unstructured.Unstructured {
	obj = obj.DeepCopy()
	if !scheme.Scheme.Recognizes(obj.GroupVersionKind()) {
		merge(obj.Object, Tree(s.t, patch))
		return obj
	}
	tree, err := strategicpatch.StrategicMergeMapPatch(obj.Object, Tree(s.t, patch), Typed(s.t, obj))
	Must(s.t, err)
	return object.Wrap(tree)
}

func merge(into, patch map[string]any) {
	for name, value := range patch {
		switch v := value.(type) {
		case nil:
			delete(into, name)
		case map[string]any:
			merge(object.Map(into, name), v)
		default:
			into[name] = v
		}
	}
}

// Restore creates the object anew from a backup. The manager "velero" then holds every field.
func Restore() Step { return CopyAs("velero", "") }

// CopyAs creates an object from a saved copy, after the patch of an [Edit].
func CopyAs(manager, patch string) Step {
	return func(s *server) {
		saved := s.patched(s.live, patch)
		saved.SetManagedFields(nil)
		s.live = nil
		s.update(manager, saved)
	}
}

// Undo is "kubectl rollout undo". It brings back the spec and the annotations of the last [Ensure] but one.
func Undo() Step {
	return func(s *server) {
		obj, old := s.live.DeepCopy(), s.revisions[len(s.revisions)-2]
		obj.Object["spec"] = old.Object["spec"]
		obj.SetAnnotations(old.GetAnnotations())
		s.update("kubectl", obj)
	}
}

// WithoutManagedFields removes them all, as a cache or a person may.
func WithoutManagedFields() Step {
	return func(s *server) { s.live.SetManagedFields(nil) }
}

// ApplyCopy applies the object as it is, so that the manager shares every field with those who held it.
func ApplyCopy(manager string) Step {
	return func(s *server) {
		config := s.live.DeepCopy()
		config.SetManagedFields(nil)
		s.apply(manager, config)
	}
}
