package conformance

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"io"
	"slices"
	"time"

	"github.com/mitchellh/hashstructure/v2"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/dump"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/hash"
)

// contender is one timed operation; it returns false when its answer is wrong.
type contender struct {
	name string
	run  func() bool
}

// Bench times the decision "does this settled object need a write?" on each object, and prints a table.
func (c *Suite) Bench(out io.Writer, objects []*unstructured.Unstructured) {
	c.installCRDs(objects)
	for _, source := range objects {
		for _, form := range []string{"typed", "unstructured"} {
			placed := c.place(source)
			if placed == nil {
				break
			}
			desired := InForm(placed, form == "typed")
			_, err := Hashdrift.Start(c.operator, Rules{})(desired)
			must(err)
			c.cache.frozen = InForm(c.live(placed), form == "typed")
			contenders := c.contenders(desired, c.cache.frozen)
			fmt.Fprintf(out, "%s, %s, %d bytes of JSON\n", label(source), form, len(text(desired)))
			times := race(contenders)
			for i, each := range contenders {
				fmt.Fprintf(out, "  %-18s %10.1f µs %8.2f × json+sha256\n", each.name, times[i]/1e3, times[i]/times[0])
			}
			c.cache.frozen = nil
		}
	}
}

func (c *Suite) contenders(desired, live client.Object) []contender {
	want, have := Content(desired), Content(live)
	encoded, body := []byte(text(desired)), AsUnstructured(desired)
	tracker, err := drift.New(c.operator, Owner)
	must(err)
	return []contender{
		{"json+sha256", func() bool { b, err := json.Marshal(desired); sha256.Sum256(b); return err == nil }},
		{"sha256 alone", func() bool { return sha256.Sum256(encoded) != [32]byte{} }},
		{"hashstructure", func() bool { _, err := hashstructure.Hash(desired, hashstructure.FormatV2, nil); return err == nil }},
		{"spew+fnv", func() bool { _, err := fmt.Fprint(fnv.New32a(), dump.ForHash(desired)); return err == nil }},
		{"DeepDerivative", func() bool { equality.Semantic.DeepDerivative(want, have); return true }},
		{"cache read", func() bool {
			return c.operator.Get(ctx, client.ObjectKeyFromObject(desired), EmptyLike(desired)) == nil
		}},
		{"dry-run apply", func() bool {
			config := client.ApplyConfigurationFromUnstructured(body.DeepCopy())
			return c.operator.Apply(ctx, config, client.FieldOwner("bench"), client.ForceOwnership, client.DryRunAll) == nil
		}},
		{"hash.Of", func() bool { _, err := hash.Of(desired); return err == nil }},
		{"drift.Check", func() bool { report, err := drift.Check(desired, live, Owner); return err == nil && report.InSync() }},
		{"Ensure, settled", func() bool {
			result, err := tracker.Ensure(ctx, desired)
			return err == nil && result.Action == drift.Unchanged
		}},
	}
}

// race returns each contender's median nanoseconds over interleaved rounds, so that noise hits all alike.
func race(contenders []contender) []float64 {
	const rounds, slice = 9, 60 * time.Millisecond
	samples := make([][]float64, len(contenders))
	for range rounds {
		for i, each := range contenders {
			start, n := time.Now(), 0
			for ; time.Since(start) < slice; n += 8 {
				for range 8 {
					if !each.run() {
						panic(each.name + " gave a wrong answer")
					}
				}
			}
			samples[i] = append(samples[i], float64(time.Since(start))/float64(n))
		}
	}
	medians := make([]float64, len(samples))
	for i := range samples {
		slices.Sort(samples[i])
		medians[i] = samples[i][rounds/2]
	}
	return medians
}
