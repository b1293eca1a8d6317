// Command demo shows five situations that operators keep reporting, on a local API server.
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
)

const passes = 20 // of Reconcile, after each step

var ctx = context.Background()

func main() {
	if err := run(os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "demo:", err)
		os.Exit(1)
	}
}

func run(out io.Writer) error {
	cluster, err := testcluster.Start(testcluster.Options{})
	if err != nil {
		return err
	}
	defer cluster.Stop()
	s := &stage{admin: cluster.Admin}
	// Reads go through another client and are not counted, as an informer's are not.
	s.operator, err = client.New(s.traffic.Tap(cluster.Config), client.Options{
		Mapper: cluster.Admin.RESTMapper(),
		Cache:  &client.CacheOptions{Reader: cluster.Admin, Unstructured: true},
	})
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "API calls in %d reconciles after each step, on a real kube-apiserver. Reads are not counted.\n\n", passes)
	fmt.Fprintf(out, "%-46s %12s %10s\n", "", "DeepEqual", "hashdrift")
	for i, each := range situations {
		fmt.Fprintf(out, "%d. %s\n", i+1, each.title)
		if err := s.show(out, each); err != nil {
			return fmt.Errorf("%s: %w", each.title, err)
		}
	}
	return nil
}

type stage struct {
	admin, operator client.Client
	traffic         testcluster.Traffic
}

// show plays a situation on two objects, one for each way of reconciling.
func (s *stage) show(out io.Writer, each situation) error {
	tracker, err := drift.New(s.operator, "demo.example.com")
	if err != nil {
		return err
	}
	naive := &unstructured.Unstructured{}
	if err := yaml.Unmarshal([]byte(each.manifest), naive); err != nil {
		return err
	}
	naive.SetNamespace("default")
	ours := naive.DeepCopy()
	naive.SetName("naive")
	ours.SetName("ours")
	for _, step := range each.steps {
		theirCalls, refused, err := s.play(step, naive, s.deepEqual)
		if err != nil {
			return err
		}
		var first drift.Result
		ourCalls, failed, err := s.play(step, ours, func(desired *unstructured.Unstructured) error {
			result, err := tracker.Ensure(ctx, desired)
			if first.Action == "" {
				first = result
			}
			return err
		})
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "   %-43s %12s %10s  %s\n", step.title, tally(theirCalls, refused), tally(ourCalls, failed), summary(first))
	}
	return nil
}

func (s *stage) play(step step, desired *unstructured.Unstructured, reconcile func(*unstructured.Unstructured) error) (calls, failed int, err error) {
	step.desire.ApplyTo(desired.Object)
	for pass := range passes {
		if step.edit != nil && (pass == 0 || step.again) {
			live := desired.DeepCopy()
			if err := s.admin.Get(ctx, client.ObjectKeyFromObject(live), live); err != nil {
				return 0, 0, err
			}
			step.edit.ApplyTo(live.Object)
			if err := s.admin.Update(ctx, live, client.FieldOwner(step.by)); err != nil {
				return 0, 0, err
			}
		}
		if reconcile(desired.DeepCopy()) != nil {
			failed++
		}
	}
	return len(s.traffic.Take()), failed, nil
}

// deepEqual is the loop that most operators start with.
func (s *stage) deepEqual(desired *unstructured.Unstructured) error {
	live := desired.DeepCopy()
	switch err := s.operator.Get(ctx, client.ObjectKeyFromObject(desired), live); {
	case apierrors.IsNotFound(err):
		return s.operator.Create(ctx, desired)
	case err != nil, equality.Semantic.DeepEqual(desired.Object["spec"], live.Object["spec"]):
		return err
	}
	pointer.Set(live.Object, "/spec", desired.Object["spec"])
	return s.operator.Update(ctx, live)
}

func tally(calls, failed int) string {
	if failed > 0 {
		return fmt.Sprintf("%d, %d fail", calls, failed)
	}
	return fmt.Sprint(calls)
}

func summary(result drift.Result) string {
	text := string(result.Action)
	for _, change := range result.Changes {
		text += " " + change.Path[strings.LastIndex(change.Path, ".")+1:]
		if change.Manager != "" {
			text += " (" + change.Manager + ")"
		}
	}
	return text
}
