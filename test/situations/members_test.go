package situations_test

import (
	"context"
	"fmt"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metav1validation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
)

// This file has the pass of a set whose children each have options of their own, and are checked by their actions.

// member is a child of a set, with its options.
type member struct {
	client.Object
	opts []drift.Option
}

func with(child client.Object, opts ...drift.Option) member { return member{child, opts} }

// eachMember ensures each child with its own options.
func eachMember(children ...member) members {
	return func(ctx context.Context, set *drift.Set) {
		for _, child := range children {
			set.Ensure(ctx, child.Object, child.opts...)
		}
	}
}

// finishMembers makes one pass of a set, which may fail. It prunes ConfigMaps and DaemonSets.
func (s *scene) finishMembers(parent client.Object, children ...member) setPass {
	s.Helper()
	return s.finishKinds(parent, eachMember(children...), &corev1.ConfigMap{}, &appsv1.DaemonSet{})
}

// finishesAs is finishMembers with a check of the actions, in which "Failed" stands for a child with an error.
func (s *scene) finishesAs(want string, parent client.Object, children ...member) drift.Outcome {
	s.Helper()
	p := s.finishMembers(parent, children...)
	var actions []string
	for _, result := range p.Results {
		if result.Action == "" {
			result.Action = "Failed"
		}
		actions = append(actions, string(result.Action))
	}
	if got := strings.Join(actions, " "); got != want || (p.err != nil) != strings.Contains(want, "Failed") {
		s.Fatalf("got %q, %v, want %q", p.Results, p.err, want)
	}
	return p.Outcome
}

// wantConditions checks how each of the outcome's conditions starts, spelt as "status reason: message" with no namespace.
func (s *scene) wantConditions(outcome drift.Outcome, synced, ready string) {
	s.Helper()
	all := outcome.Conditions()
	for i, want := range []string{"Synced " + synced, "Ready " + ready} {
		got := strings.ReplaceAll(fmt.Sprintf("%s %s %s: %s", all[i].Type, all[i].Status, all[i].Reason, all[i].Message), s.namespace+"/", "")
		if !strings.HasPrefix(got, want) {
			s.Errorf("got the condition %q, want %q", got, want)
		}
		all[i].LastTransitionTime = metav1.Now()
	}
	if errs := metav1validation.ValidateConditions(all, nil); len(errs) > 0 {
		s.Errorf("a server would refuse the conditions: %v", errs)
	}
}

// readyPods reports that this many of a DaemonSet's two pods are ready.
func (s *scene) readyPods(name string, ready int) {
	s.Helper()
	daemons := s.typedDaemonSet(name, "")
	status := fmt.Appendf(nil, `{"status": {"observedGeneration": %d, "desiredNumberScheduled": 2, "currentNumberScheduled": 2,
		"updatedNumberScheduled": 2, "numberAvailable": %d, "numberReady": %[2]d}}`, s.live(daemons).GetGeneration(), ready)
	must(s, s.cluster.Admin.Status().Patch(s.Context(), daemons, client.RawPatch(types.MergePatchType, status)))
}
