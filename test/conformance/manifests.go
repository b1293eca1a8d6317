package conformance

import (
	"bytes"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"path"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/plugin/manifest"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
)

// OwnManifests are the ordinary objects that this project wrote.
func OwnManifests() fs.FS {
	folder, err := fs.Sub(files, "manifests")
	must(err)
	return folder
}

// Load reads the objects in a folder whose Kind/name contains only.
func Load(folder fs.FS, only string) (objects []*unstructured.Unstructured, err error) {
	err = fs.WalkDir(folder, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !slices.Contains([]string{".yaml", ".yml", ".json"}, path.Ext(name)) {
			return err
		}
		text, err := fs.ReadFile(folder, name)
		for obj, err := range manifest.Objects(bytes.NewReader(text)) {
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			if !callsOut(obj.Unstructured) && strings.Contains(label(obj.Unstructured), only) {
				objects = append(objects, obj.Unstructured)
			}
		}
		return err
	})
	return objects, err
}

func label(obj *unstructured.Unstructured) string { return obj.GetKind() + "/" + obj.GetName() }

// callsOut tells whether the API server would contact a service because of obj.
func callsOut(obj *unstructured.Unstructured) bool {
	return obj.GetKind() == "APIService" || strings.HasSuffix(obj.GetKind(), "WebhookConfiguration") ||
		pointer.Get(obj.Object, "/spec/conversion/strategy") == "Webhook"
}

// installCRDs creates the definitions that the other objects need.
func (c *Suite) installCRDs(objects []*unstructured.Unstructured) {
	for _, obj := range objects {
		if obj.GetKind() == "CustomResourceDefinition" {
			must(client.IgnoreAlreadyExists(c.Admin.Create(ctx, obj.DeepCopy())))
		}
	}
	if slices.ContainsFunc(objects, func(obj *unstructured.Unstructured) bool { return obj.GetKind() == "CustomResourceDefinition" }) {
		time.Sleep(3 * time.Second) // until discovery shows them
	}
}

// place returns a copy of obj under a fresh name, or nil when the server refuses the manifest itself.
func (c *Suite) place(obj *unstructured.Unstructured) *unstructured.Unstructured {
	obj = obj.DeepCopy()
	namespaced, err := c.Admin.IsObjectNamespaced(obj)
	if meta.IsNoMatchError(err) {
		return nil
	}
	must(err)
	obj.SetName(c.unique())
	obj.SetNamespace("")
	if namespaced {
		obj.SetNamespace("default")
	}
	if obj.GetKind() == "CustomResourceDefinition" {
		group := obj.GetName() + ".conformance.test"
		pointer.Set(obj.Object, "/spec/group", group)
		obj.SetName(fmt.Sprint(pointer.Get(obj.Object, "/spec/names/plural"), ".", group))
	}
	if c.Admin.Create(ctx, obj.DeepCopy(), client.DryRunAll, client.FieldValidation("Strict")) != nil {
		return nil
	}
	return obj
}

// Tally is how a strategy did on a folder of manifests.
type Tally struct {
	Objects, Quiet, CreateCalls, Edits, Repaired, Removals, Landed int
	Scores                                                         []Score
}

// Manifests creates each object, lets it rest, tries that many random edits on it, and removes fields from desired.
func (c *Suite) Manifests(strategy Strategy, objects []*unstructured.Unstructured, seed uint64, edits int) (sum Tally) {
	c.installCRDs(objects)
	for i, source := range objects {
		t := &trial{Suite: c, strategy: strategy, form: []string{"typed", "unstructured"}[(uint64(i)+seed)%2], desired: c.place(source)}
		if t.desired == nil {
			continue
		}
		t.exercise(&sum, rand.New(rand.NewPCG(seed, uint64(i))), edits)
		sum.Scores = append(sum.Scores, Score{label(source), t.wrong, t.noisy})
		must(client.IgnoreNotFound(c.Admin.Delete(ctx, t.desired)))
	}
	return sum
}
