package write

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/cluster/server"
	"github.com/hashdrift/hashdrift/internal/core/plan"
	"github.com/hashdrift/hashdrift/internal/model/fieldpath"
	"github.com/hashdrift/hashdrift/internal/model/object"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

// request is what a script judges.
type request struct {
	// number counts the requests from 1.
	number int
	verb   string
	// result is the object that the request would leave.
	result map[string]any
}

func valueAt(obj map[string]any, path string) any {
	return fieldpath.Of(strings.Split(path, ".")...).Find(obj)
}

func (r request) has(path string) bool { return valueAt(r.result, path) != nil }

// script returns the server's error for a request, or nil to accept it.
type script func(request) error

func acceptAll(request) error { return nil }

// first gives the error to the first n requests, and leaves the others to the script.
func first(n int, err error, then script) script {
	return func(r request) error {
		if r.number <= n {
			return err
		}
		return then(r)
	}
}

func errorIf(condition bool, err error) error {
	if condition {
		return err
	}
	return nil
}

func status(code int32, message string) error {
	return &apierrors.StatusError{ErrStatus: metav1.Status{Status: metav1.StatusFailure, Code: code, Message: message}}
}

func invalid(path string) error {
	return apierrors.NewInvalid(schema.GroupKind{}, "web", field.ErrorList{field.Forbidden(field.NewPath(path), "not so")})
}

var (
	denied        = status(http.StatusBadRequest, `admission webhook "policy.example.com" denied the request`)
	leaderChanged = status(http.StatusInternalServerError, "etcdserver: leader changed")
	unknownField  = status(http.StatusInternalServerError, "failed to create typed patch object: .new: field not declared in schema")
)

// scriptedServer holds one object, and lets a script answer each write to it.
type scriptedServer struct {
	client.Client
	t       *testing.T
	script  script
	history History
	live    *unstructured.Unstructured
	// requests has the verb of each request. That of a dry run ends in a question mark.
	requests []string
}

// serve returns a server with the object that the history leaves, a writer for it, and the plan that brings it to desired.
func serve(t *testing.T, history History, desired string, answers script) (*scriptedServer, *Writer, plan.Plan) {
	t.Helper()
	s, target := &scriptedServer{t: t, script: answers, history: history}, Target(t, desired)
	p, err := plan.Create(target)
	if len(history) > 0 {
		s.live = Play(t, history...)
		p, err = plan.Update(target, Open(t, s.live.DeepCopy()), plan.Everything)
	}
	Must(t, err)
	key := client.ObjectKey{Namespace: "shop", Name: "web"}
	return s, &Writer{Server: &server.Client{Client: s, GVK: target.GVK, Key: key, Owner: Owner, Count: func(string) {}}}, p
}

func (s *scriptedServer) Patch(_ context.Context, into client.Object, patch client.Patch, options ...client.PatchOption) error {
	how := (&client.PatchOptions{}).ApplyOptions(options)
	text, err := patch.Data(into)
	Must(s.t, err)
	verb, result := "patch", s.live.DeepCopy()
	switch patch.Type() {
	case types.ApplyPatchType:
		fields := strings.TrimSpace(string(text))
		verb, result = "apply", Play(s.t, append(slices.Clone(s.history), Apply(how.FieldManager, fields[1:len(fields)-1]))...)
	case types.MergePatchType:
		var changes map[string]any
		Must(s.t, json.Unmarshal(text, &changes))
		merge(result.Object, changes)
	default:
		return s.patchLiveCheck(into)
	}
	return s.answer(verb, how.DryRun, result, into)
}

// patchLiveCheck leaves the only JSON patch in these tests out of the count, since it follows a write that has landed.
func (s *scriptedServer) patchLiveCheck(into client.Object) error {
	s.live.DeepCopyInto(into.(*unstructured.Unstructured))
	return nil
}

func (s *scriptedServer) Create(_ context.Context, obj client.Object, options ...client.CreateOption) error {
	how := (&client.CreateOptions{}).ApplyOptions(options)
	return s.answer("create", how.DryRun, obj.(*unstructured.Unstructured).DeepCopy(), obj)
}

func (s *scriptedServer) answer(verb string, dryRun []string, result *unstructured.Unstructured, into client.Object) error {
	s.requests = append(s.requests, verb+strings.Repeat("?", len(dryRun)))
	if err := s.script(request{len(s.requests), verb, result.Object}); err != nil {
		return err
	}
	if verb == "create" && s.live != nil && result.GetName() == s.live.GetName() {
		return apierrors.NewAlreadyExists(schema.GroupResource{}, result.GetName())
	}
	if len(dryRun) == 0 {
		result.SetResourceVersion(strings.Repeat("9", 3+len(s.requests)))
		s.live = result
		s.history = append(slices.Clone(s.history), s.replay(verb, result)...)
	}
	result.DeepCopyInto(into.(*unstructured.Unstructured))
	return nil
}

// replay returns a patch as a step of the history, so that an apply after it starts from its result.
func (s *scriptedServer) replay(verb string, result *unstructured.Unstructured) []Step {
	if verb != "patch" {
		return nil
	}
	content, err := object.Content(result, result.GroupVersionKind(), "")
	Must(s.t, err)
	content["apiVersion"], content["kind"] = result.GetAPIVersion(), result.GetKind()
	text, err := json.Marshal(content)
	Must(s.t, err)
	return []Step{Put(Owner, string(text[1:len(text)-1]))}
}

func merge(into, changes map[string]any) {
	for name, value := range changes {
		old, wasMap := into[name].(map[string]any)
		switch fields, isMap := value.(map[string]any); {
		case value == nil:
			delete(into, name)
		case wasMap && isMap:
			merge(old, fields)
		default:
			into[name] = value
		}
	}
}

func (s *scriptedServer) wantRequests(want string) {
	s.t.Helper()
	if got := strings.Join(s.requests, " "); got != want {
		s.t.Errorf("the requests were %q, want %q", got, want)
	}
}
