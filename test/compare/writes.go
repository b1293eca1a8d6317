package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

var (
	pickedOperation = flag.String("operation", "", "writes: time only create, change or repair")
	pickedForm      = flag.String("form", "", "writes: time only typed or unstructured")
	pickedSize      = flag.String("size", "", "writes: time only small or large, or with -manifests the Deployment of this name")
	pickedContender = flag.String("contender", "", "writes: time only flux-ssa, hashdrift or hashdrift+parent beside CreateOrUpdate, or that alone")
	roundCount      = flag.Uint("rounds", 0, "writes: the turns of each contender (default 5, or 3 if large)")
	objectCount     = flag.Uint("objects", 0, "writes: the objects in one turn (default 12, or 1 if large)")
)

// writeBench times the writes that the flags pick.
type writeBench struct {
	cluster    *testcluster.Cluster
	operations []operation
	contenders []contender
	profiler   *profiler
	table      table
}

// benchWrites times a create, a change and a repair of the Deployments among objects, and prints a table.
func benchWrites(out io.Writer, objects []*unstructured.Unstructured) error {
	b := &writeBench{profiler: &profiler{}}
	var operationErr, contenderErr error
	b.operations, operationErr = pick("operation", *pickedOperation, operations, func(op operation) string { return string(op) })
	b.contenders, contenderErr = pick("contender", *pickedContender, contenders, func(c contender) string { return c.name })
	forms, formErr := pick("form", *pickedForm, []string{"typed", "unstructured"}, func(form string) string { return form })
	err := errors.Join(operationErr, contenderErr, formErr)
	if err != nil {
		return err
	}
	if baseline := contenders[0]; b.contenders[0].name != baseline.name {
		b.contenders = slices.Insert(b.contenders, 0, baseline)
	}

	if b.cluster, err = testcluster.Start(testcluster.Options{AddToScheme: testcluster.AddWidget}); err != nil {
		return err
	}
	defer b.cluster.Stop()
	all, err := workloadsOf(b.cluster.Admin, objects, *folder == "")
	if err != nil {
		return err
	}
	if len(all) == 0 {
		fmt.Fprintln(out, "No write is timed, since none of the manifests is a Deployment.")
		return nil
	}
	workloads, err := pick("size", *pickedSize, all, func(w workload) string { return w.size })
	if err != nil {
		return err
	}
	for _, form := range forms {
		for _, w := range workloads {
			if err := b.race(form, w, all[0]); err != nil {
				return fmt.Errorf("%s, %s: %w", form, w.size, err)
			}
		}
	}
	return errors.Join(b.table.print(out), b.profiler.save())
}

// pick returns the choice that a flag names, or all of them if the flag is empty.
func pick[T any](flagName, value string, choices []T, nameOf func(T) string) ([]T, error) {
	if value == "" {
		return choices, nil
	}
	var names []string
	for _, choice := range choices {
		if nameOf(choice) == value {
			return []T{choice}, nil
		}
		names = append(names, nameOf(choice))
	}
	return nil, fmt.Errorf("-%s is %q, and must be one of %q", flagName, value, names)
}

// race starts an operator for each contender, and has them take turns so that noise hits all alike.
// Each first writes one warmUp object, which pays for discovery and for whatever else is done only once.
func (b *writeBench) race(form string, w, warmUp workload) (err error) {
	var operators []*operator
	defer func() {
		for _, o := range operators {
			err = errors.Join(err, o.stop())
		}
	}()
	for _, c := range b.contenders {
		o, err := startOperator(b.cluster, c, form == "typed")
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		operators = append(operators, o)
	}
	if err := b.round(operators, warmUp, []string{"warm-up"}, nil); err != nil {
		return err
	}

	objects := cmp.Or(int(*objectCount), w.objects)
	for round := range cmp.Or(int(*roundCount), w.rounds) {
		names := make([]string, objects)
		for i := range names {
			names[i] = fmt.Sprintf("app-%d-%d", round, i)
		}
		err := b.round(operators, w, names, func(t turn, spent cost) {
			b.table.add(row{t.operation, form, w.size, t.name}, spent, objects)
		})
		if err != nil {
			return err
		}
		operators = append(operators[1:], operators[0]) // Another one goes first in the next round.
	}
	return nil
}

// round takes new objects through the operations, up to the last one that is picked. A nil record means a warm-up.
func (b *writeBench) round(operators []*operator, w workload, names []string, record func(turn, cost)) error {
	last := slices.Index(operations, b.operations[len(b.operations)-1])
	for _, op := range operations[:last+1] {
		isTimed := record != nil && slices.Contains(b.operations, op)
		for _, o := range operators {
			t := turn{operator: o, workload: w, operation: op, names: names}
			if isTimed && isProfiled(o.contender) {
				t.profiler = b.profiler
			}
			spent, err := t.play()
			if err != nil {
				return fmt.Errorf("%s, %s: %w", o.name, op, err)
			}
			if isTimed {
				record(t, spent)
			}
		}
	}
	return nil
}

func isProfiled(c contender) bool {
	if *pickedContender == "" {
		return c.isHashdrift
	}
	return c.name == *pickedContender
}
