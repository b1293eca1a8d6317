package situations_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
)

// Where apply itself is the obstacle, Ensure falls back to a Create or a patch, and keeps every promise.

const (
	podAnnotations = "/spec/template/metadata/annotations"
	settingsSchema = `{blob: {type: string}, settings: {type: object, additionalProperties: {type: string}}}`
)

// obstacle is something that makes the server refuse an apply.
type obstacle struct {
	reason  string
	desired func(*scene) *object
	// arises is set for an obstacle that is not in desired. It runs once the object exists.
	arises func(s *scene, desired *object)
	// settings points to a map of strings in desired, on which the promises are tried.
	settings string
	// stays are values that must be there at the end.
	stays fields
	// drops is set if the server does not store all of desired, so that a restart may ask it again.
	drops bool
}

func deploymentWith(changes fields) func(*scene) *object {
	return func(s *scene) *object { return s.set(s.deployment(), changes) }
}

func serviceAccount(secrets string) func(*scene) *object {
	return func(s *scene) *object {
		return s.object(`{apiVersion: v1, kind: ServiceAccount, secrets: ` + secrets + `}`)
	}
}

const redefinedVariable = `[{name: A, value: one}, {name: B, value: $(A)}, {name: A, value: two}]`

var obstacles = []obstacle{
	{
		reason:   "a field that a built-in kind lacks",
		desired:  deploymentWith(fields{"$pod/futureField": "true"}),
		settings: podAnnotations,
		drops:    true,
	},
	{
		reason: "a field that a CRD lacks",
		desired: func(s *scene) *object {
			s.define(settingsSchema)
			return s.thing(`{tier: gold}`)
		},
		settings: "/spec/settings",
		drops:    true,
	},
	{
		reason:   "one port under two names",
		desired:  deploymentWith(fields{"$c/ports": onePortTwice}),
		settings: podAnnotations,
		stays:    fields{"$c/ports/0/name": "http", "$c/ports/1/name": "metrics", "$c/ports/2": "null"},
	},
	{
		reason:   "a variable that is used before it is defined again",
		desired:  deploymentWith(fields{"$c/env": redefinedVariable}),
		settings: podAnnotations,
		stays:    fields{"$c/env": redefinedVariable},
	},
	{
		reason:   "our list item without its key",
		desired:  serviceAccount(`[{name: cache}, {}]`),
		settings: "/metadata/labels",
		stays:    fields{"/secrets": `[{name: cache}, {}]`},
	},
	{
		reason:  "another manager's list item without its key",
		desired: serviceAccount(`[]`),
		arises: func(s *scene, desired *object) {
			s.edit(desired, "injector", fields{"/secrets": `[{name: cache}, {}]`})
		},
		settings: "/metadata/labels",
		stays:    fields{"/secrets": `[{name: cache}, {}]`},
	},
	{
		reason: "an entry at an API version that was dropped",
		desired: func(s *scene) *object {
			s.define(settingsSchema, "v1alpha1")
			return s.thing(`{}`)
		},
		arises: func(s *scene, desired *object) {
			s.edit(atVersion(desired, "v1alpha1"), "its-controller", fields{"/spec/blob": "theirs"})
			s.define(settingsSchema)
		},
		settings: "/spec/settings",
		stays:    fields{"/spec/blob": "theirs"},
	},
}

// The fallback must not be a second class of write, whatever made it necessary.
func TestFallbackKeepsEveryPromise(t *testing.T) {
	t.Parallel()
	for _, o := range obstacles {
		t.Run(o.reason, func(t *testing.T) {
			s := newScene(t)
			desired := s.set(o.desired(s), fields{o.settings: `{edited: a, deleted: a, dropped: a, taken: a}`})
			must(t, s.dryCreate(desired))
			if o.arises != nil {
				s.lands(desired)
				o.arises(s, desired)
				s.set(desired, fields{"/metadata/annotations/needs": "a write"})
			}
			if s.dryApply(desired) == nil {
				t.Fatal("the server takes an apply, so this is no obstacle")
			}
			s.lands(desired)
			s.keepsEveryPromise(desired, o)
			s.want(desired, o.stays)
		})
	}
}

// keepsEveryPromise plays additions, edits and removals on an object that has just been written.
func (s *scene) keepsEveryPromise(desired *object, o obstacle) {
	at := func(key string) string { return o.settings + "/" + key }
	path := func(key string) string { return strings.ReplaceAll(at(key)[1:], "/", ".") }
	rests := func() {
		s.Helper()
		if o.drops {
			s.wantState(desired, drift.Intact)
			s.staysStill(desired)
		} else {
			s.rests(desired)
		}
	}
	rests()

	s.edit(desired, "another-team", fields{at("theirs"): "x"})
	rests()

	s.edit(desired, "kubectl-edit", fields{at("edited"): "b", at("deleted"): "null"})
	s.wantEdited(desired, path("edited"), path("deleted"))
	s.landsAs(drift.Repaired, desired)
	s.want(desired, fields{at("edited"): "a", at("deleted"): "a", at("theirs"): "x"})
	rests()

	s.edit(desired, "kubectl-edit", fields{at("taken"): "b"})
	s.restart()
	s.landsAs(drift.Updated, s.set(desired, fields{at("dropped"): "null", at("taken"): "null", at("added"): "a"}))
	s.want(desired, fields{o.settings: `{edited: a, deleted: a, added: a, theirs: x}`})
	rests()
}

// The object fits in etcd without managedFields, and the record of its few keys is small.
func TestFallbackKeepsEveryPromiseWithNoManagedFields(t *testing.T) {
	s := newScene(t)
	s.define(`{blob: {type: string}, settings: {type: object, additionalProperties: {type: string}},
		counts: {type: object, additionalProperties: {type: integer}}}`)
	desired := s.thing(`{settings: {edited: a, deleted: a, dropped: a, taken: a}}`)
	pointer.Set(desired.Object, "/spec/blob", strings.Repeat("b", 1_470_000))
	for i := range 300 {
		pointer.Set(desired.Object, fmt.Sprint("/spec/counts/", strings.Repeat("k", 250), i), int64(1))
	}
	twin := desired.DeepCopy()
	twin.SetName("twin")
	if len(s.create(twin, "user").GetManagedFields()) > 0 {
		t.Fatal("the object fits with its managedFields, so this is no obstacle")
	}
	s.lands(desired)
	s.keepsEveryPromise(desired, obstacle{settings: "/spec/settings"})
}

// Too large for the record as well, the object may miss a removal. It still takes a change, and loses nothing.
func TestTooLargeForTheRecordStillTakesAChange(t *testing.T) {
	s := newScene(t)
	desired := s.set(s.manyKeys(), fields{"/data/setting": "a"})
	s.lands(desired)
	s.edit(desired, "another-team", fields{"/data/theirs": "x"})
	s.landsAs(drift.Updated, s.set(desired, fields{"/data/setting": "b"}))
	s.want(desired, fields{"/data/setting": "b", "/data/theirs": "x"})
}

// A typed Create sends protobuf. In JSON each of these characters can take six bytes, which passes the 3 MiB of a request.
func TestTooLargeThroughEscaping(t *testing.T) {
	t.Parallel()
	for name, character := range map[string]string{"markup": "<", "a control character": "\x1b"} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			desired, page := s.configMap(`{edited: a, dropped: a}`), strings.Repeat(character, 600_000)
			pointer.Set(desired.Object, "/data/page", page)
			must(t, s.dryCreate(s.typed(desired)))
			s.landsAs(drift.Created, s.typed(desired))
			s.rests(s.typed(desired))

			edit := client.RawPatch("application/merge-patch+json", []byte(`{"data": {"edited": "b", "theirs": "x"}}`))
			must(t, s.cluster.Admin.Patch(t.Context(), blank(desired), edit, client.FieldOwner("kubectl-patch")))
			s.wantEdited(desired, "data.edited")
			s.landsAs(drift.Updated, s.typed(s.set(desired, fields{"/data/dropped": "null"})))
			s.want(desired, fields{"/data/edited": "a", "/data/dropped": "null", "/data/theirs": "x"})
			if pointer.Get(s.live(desired).Object, "/data/page") != page {
				t.Error("the page was not stored as it is")
			}
			s.rests(s.typed(desired))
		})
	}
}

// Once the obstacle is gone, what the fallback wrote is still ours to remove.
func TestRemovalAfterTheFallbackEnds(t *testing.T) {
	s := newScene(t)
	desired := s.set(s.deployment(), fields{"/spec/replicas": "3", "$c/ports": onePortTwice, "$c/args": `[debug]`})
	s.lands(desired)
	s.lands(s.set(desired, fields{"$c/ports/1": "null"}))
	s.want(desired, fields{"$c/ports": `[{name: http, containerPort: 80, protocol: TCP}]`})
	s.rests(desired)
	s.lands(s.set(desired, fields{"/spec/replicas": "null", "$c/args": "null"}))
	s.want(desired, fields{"/spec/replicas": "1", "$c/args": "null"})
	s.rests(desired)
}

// The manual asks for create and patch, and not for update.
func TestFallbackNeedsNoMoreRights(t *testing.T) {
	s := newScene(t)
	desired := s.set(s.deployment(), fields{"$c/ports": onePortTwice})
	s.confine(desired, "get", "list", "watch", "create", "patch")
	s.landsAs(drift.Created, desired)
	s.landsAs(drift.Updated, s.set(desired, fields{"$c/image": "web:2"}))
	s.want(desired, fields{"$c/image": "web:2"})
}

// Whether we merge a repeated variable of ours must not depend on the repeats in someone's sidecar.
func TestOthersRepeatsRollNoPod(t *testing.T) {
	s := newScene(t)
	desired := s.set(s.deployment(), fields{"$c/env": `[{name: A, value: "1"}, {name: A, value: "2"}]`})
	s.lands(desired)
	s.edit(desired, "other", fields{"$pod/containers/-": `{name: side, image: side, env: [{name: B, value: "1"}, {name: B, value: "2"}]}`})
	if result := s.lands(s.set(desired, fields{"/metadata/labels/tier": "a"})); result.Rolls {
		t.Errorf("a new label rolled the pods: %s", result)
	}
}

// A change of etcd's leader is answered with a 500 too. A patch in the place of the apply would leave us without our apply entry.
func TestPassing500IsAnErrorAndNoFallback(t *testing.T) {
	s := newScene(t)
	desired := s.configMap(`{a: "1"}`)
	s.lands(desired)
	leaderChanged := testcluster.FailWith(http.StatusInternalServerError, metav1.StatusReasonUnknown, "etcdserver: leader changed")
	s.interference = func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
		if r.Header.Get("Content-Type") == string(types.ApplyPatchType) {
			return leaderChanged(r, next)
		}
		return next.RoundTrip(r)
	}
	s.wantMention(s.refused(s.set(desired, fields{"/data/a": `"2"`})).err, "leader changed")

	s.interference = nil
	s.landsAs(drift.Updated, desired)
}
