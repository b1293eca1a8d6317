package stamp

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"regexp"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/client-go/applyconfigurations"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/randfill"
	smd "sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/model/object"
)

const digestOwner = "shop.example.com"

var schemas = applyconfigurations.NewTypeConverter(scheme.Scheme)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// randomObject returns one object in both forms, and the paths that managedFields would name in it.
func randomObject(t *testing.T, gvk schema.GroupVersionKind, seed int64) (typed object.Object, tree *unstructured.Unstructured, paths []smd.Path) {
	obj, err := scheme.Scheme.New(gvk)
	must(t, err)
	// Every text and port is different, so that no list repeats a key.
	count := int32(0)
	next := func() int32 { count++; return count }
	randfill.NewWithSeed(seed).NilChance(0.4).NumElements(1, 2).
		SkipFieldsWithPattern(regexp.MustCompile(`^(ManagedFields|TypeMeta|Status)$`)).
		Funcs(
			func(s *string, _ randfill.Continue) { *s = fmt.Sprint("text", next()) },
			func(uid *types.UID, _ randfill.Continue) { *uid = types.UID(fmt.Sprint("uid", next())) },
			func(p *corev1.Protocol, _ randfill.Continue) { *p = corev1.ProtocolTCP },
			func(n *int32, _ randfill.Continue) { *n = next() },
			func(n *int64, c randfill.Continue) { *n = c.Int63n(3) },              // often zero, and never a key
			func(b *[]byte, c randfill.Continue) { *b = make([]byte, c.Intn(3)) }, // a server never answers null for these
			func(q *resource.Quantity, c randfill.Continue) {
				*q = *resource.NewMilliQuantity(c.Int63n(3000), resource.DecimalSI)
			},
			func(v *intstr.IntOrString, c randfill.Continue) {
				*v = intstr.Parse([]string{"0", "80", "25%"}[c.Intn(3)])
			},
		).Fill(obj)
	obj.GetObjectKind().SetGroupVersionKind(gvk)
	text, err := json.Marshal(obj)
	must(t, err)
	tree = &unstructured.Unstructured{}
	must(t, tree.UnmarshalJSON(text))
	value, err := schemas.ObjectToTyped(tree)
	must(t, err)
	set, err := value.ToFieldSet()
	must(t, err)
	for path := range set.All() {
		paths = append(paths, path.Copy())
	}
	return obj.(object.Object), tree, paths
}

// divide gives each path to us, to another manager, or to both. The share is how many are ours.
func divide(random *rand.Rand, paths []smd.Path, share float64) (ours, theirs *smd.Set) {
	ours, theirs = smd.NewSet(smd.MakePathOrDie("metadata", "annotations", digestOwner+"/last-applied-hash")), smd.NewSet()
	for _, path := range paths {
		isOurs := random.Float64() < share
		if isOurs {
			ours.Insert(path)
		}
		if !isOurs || random.IntN(4) == 0 {
			theirs.Insert(path)
		}
	}
	return ours, theirs
}

// outsideOurEmptyContainers returns their paths, less those inside a container of ours in which we own nothing.
func outsideOurEmptyContainers(ours, theirs *smd.Set) *smd.Set {
	leaves, kept := ours.Leaves(), smd.NewSet()
	for path := range theirs.All() {
		inside := false
		for end := 1; end < len(path); end++ {
			inside = inside || leaves.Has(path[:end])
		}
		if !inside {
			kept.Insert(path)
		}
	}
	return kept
}

func applyEntry(t *testing.T, manager string, set *smd.Set) metav1.ManagedFieldsEntry {
	text, err := set.ToJSON()
	must(t, err)
	fields := &metav1.FieldsV1{}
	must(t, fields.UnmarshalJSON(text))
	return metav1.ManagedFieldsEntry{Manager: manager, Operation: metav1.ManagedFieldsOperationApply, FieldsV1: fields}
}

func bothDigests(t *testing.T, obj object.Object, ours, theirs *smd.Set) (streamed, filtered hash.Sum) {
	obj.SetManagedFields([]metav1.ManagedFieldsEntry{applyEntry(t, digestOwner, ours), applyEntry(t, "other", theirs)})
	o, err := Decode(obj, obj.GetObjectKind().GroupVersionKind(), digestOwner)
	must(t, err)
	streamed, err = o.digestInput().streamed(obj)
	must(t, err)
	filtered, err = o.digestInput().filtered(o.Content, o.Entries)
	must(t, err)
	return streamed, filtered
}

// The two ways may differ in one place only. Streaming does not look at other managers, so it
// takes in what they have put into an empty container of ours. That is the false no of digestMatchesFor.
func TestStreamedAndFilteredDigestsAgree(t *testing.T) {
	for _, gvk := range []schema.GroupVersionKind{
		appsv1.SchemeGroupVersion.WithKind("Deployment"), appsv1.SchemeGroupVersion.WithKind("StatefulSet"),
		corev1.SchemeGroupVersion.WithKind("ConfigMap"), corev1.SchemeGroupVersion.WithKind("Service"),
		networkingv1.SchemeGroupVersion.WithKind("NetworkPolicy"), rbacv1.SchemeGroupVersion.WithKind("ClusterRole"),
	} {
		const seeds = 12
		distinct := map[hash.Sum]bool{}
		for seed := range int64(seeds) {
			typed, tree, paths := randomObject(t, gvk, seed)
			custom := tree.DeepCopy() // the same content, with no Go type to go by
			custom.SetAPIVersion("example.com/v1")
			random := rand.New(rand.NewPCG(uint64(seed), 0))
			for _, share := range []float64{1, 0.9, 0.5, 0.1} {
				ours, theirs := divide(random, paths, share)
				theirs = outsideOurEmptyContainers(ours, theirs)
				digests := map[string]hash.Sum{}
				for form, obj := range map[string]object.Object{"typed": typed, "unstructured": tree, "custom": custom} {
					streamed, filtered := bothDigests(t, obj, ours, theirs)
					if streamed != filtered {
						t.Errorf("%s, seed %d, share %v, %s: the two digests differ", gvk.Kind, seed, share, form)
					}
					digests[form] = filtered
				}
				if digests["typed"] != digests["unstructured"] {
					t.Errorf("%s, seed %d, share %v: the digest depends on the Go type", gvk.Kind, seed, share)
				}
				distinct[digests["typed"]] = true
			}
		}
		if len(distinct) <= 2*seeds {
			t.Errorf("%s: there are only %d digests, so ownership hardly counts", gvk.Kind, len(distinct))
		}
	}
}
