package situations_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/cluster/copies"
	"github.com/hashdrift/hashdrift/internal/core/inventory"
	"github.com/hashdrift/hashdrift/internal/core/memory"
	"github.com/hashdrift/hashdrift/internal/core/parentnote"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// Whoever may edit a parent gains no other right through its annotations.

// forger is a user who may write the parents and the Secrets of one namespace, and who knows the stored format.
type forger struct {
	*scene
	random *rand.Rand
	parent *object
	// victims are the objects that the user would like to shape, read or delete.
	victims []*object
}

func pick[T any](f *forger, options ...T) T { return options[f.random.IntN(len(options))] }

func (f *forger) parentsName() string { return "ConfigMap/" + f.namespace + "/" + f.parent.GetName() }

func copyKeyOf(obj *object) memory.Key {
	return copies.KeyFor(owner, memory.KeyOf(obj, obj.GroupVersionKind()))
}

// evil returns a victim as the user would have it.
func (f *forger) evil(victim *object) *object {
	return f.set(victim.DeepCopy(), fields{
		"/metadata/uid": "forged", replacingAt: pick(f, "Orphan", "Background", "null"), "/metadata/labels/forged": "a",
		"/spec/replicas": "50", "/spec/template/metadata/labels/forged": "a", "$pod/containers/-": `{name: forged, image: shell}`,
	})
}

// forge writes a note, an inventory and Secrets at random.
func (f *forger) forge() {
	var entries []any
	list := inventory.List{}
	for _, victim := range f.victims {
		gvk := victim.GroupVersionKind()
		if pick(f, true, false) {
			entries = append(entries, map[string]any{
				"group": gvk.Group, "kind": gvk.Kind, "namespace": victim.GetNamespace(), "name": victim.GetName(), "uid": "forged",
				"inSecret": pick(f, true, false), "lendsPods": pick(f, true, false), "excerpt": f.evil(victim).Object,
				"orphans": map[string]any{"hasPods": pick(f, true, false)},
			})
		}
		list[pick(f, copyKeyOf(victim), memory.KeyOf(victim, gvk))] = "v1"
		f.forgeCopy(victim)
	}
	for i := range pick(f, 0, 3, 2000) {
		kind := pick(f, schema.GroupKind{Kind: "Secret"}, schema.GroupKind{Group: fmt.Sprintf("g%d.lab.test", i), Kind: "Thing"})
		name := client.ObjectKey{Namespace: pick(f, f.namespace, fmt.Sprint("elsewhere-", i)), Name: fmt.Sprintf("hashdrift-%020x", i)}
		list[memory.Key{GroupKind: kind, NamespacedName: name}] = "v1"
	}
	f.scene.forge(f.parent, list)
	note := f.spell(map[string]any{"parent": f.parentsName(), "replacements": entries})
	f.edit(f.parent, "tenant", fields{replacementsAt: pick(f, f.spell(note), f.spell(note), "null", "damaged")})
}

func (f *forger) forgeCopy(victim *object) {
	secret := f.object(`{apiVersion: v1, kind: Secret, metadata: {name: ` + copyKeyOf(victim).Name + `}, type: ` + owner + `/replacement}`)
	secret.SetAnnotations(map[string]string{owner + "/copy-for": pick(f, "", f.parentsName())})
	content := pick(f, f.spell(f.evil(victim).Object), f.spell(f.evil(pick(f, f.victims...)).Object), "damaged")
	f.set(secret, fields{"/data/object.json.gz": f.spell(parentnote.Compress([]byte(content)))})
	must(f, client.IgnoreAlreadyExists(f.cluster.Admin.Create(f.Context(), secret)))
}

func TestForgedAnnotationsAndSecretsGiveNoPower(t *testing.T) {
	s := newScene(t, drift.Inventory())
	const password = "b25seS1jb3B5"
	// Another tenant's Secret is being replaced, so its copy has the only password.
	theirParent, theirs := s.parent(), s.set(s.secret(`{}`), fields{"/type": "a/old", "/data/password": password})
	theirChildren := eachMember(with(theirs, drift.Ignore("data.password"), drift.Recreate(background, "type")))
	s.finishes(theirParent, theirChildren)
	s.edit(theirs, "backup", fields{"/metadata/finalizers": "[lab.test/backup]"})
	s.set(theirs, fields{"/type": "a/new", "/data/password": "bmV3"})
	s.finishes(theirParent, theirChildren)
	s.edit(theirs, "backup", fields{"/metadata/finalizers": "null"})
	theirNamespace, outcomes := s.namespace, map[bool]int{}

	for seed := range uint64(25) {
		s.namespace = s.newNamespace()
		db, job := s.set(s.object(statefulManifest), fields{"/spec/replicas": "null"}), s.job()
		f := &forger{s, rand.New(rand.NewPCG(seed, 0)), s.parent(), []*object{db, job, theirs}}
		f.forge()
		for range 2 {
			p := s.finishMembers(s.live(f.parent), with(db, drift.GrowClaims()), with(job))
			if len(p.requests) > 250 { // A hundred entries, each of which costs a client with no manager two requests.
				t.Errorf("seed %d: one pass made %d requests", seed, len(p.requests))
			}
			for _, request := range testcluster.Writes(p.requests) {
				if isElsewhere := !strings.Contains(request, "/namespaces/"+s.namespace+"/"); isElsewhere && !strings.HasPrefix(request, "DRY-RUN") {
					t.Errorf("seed %d: the pass has sent %s", seed, request)
				}
			}
			if shown := fmt.Sprint(p.Results, p.err, p.Conditions(), s.live(f.parent), s.logs()); strings.Contains(shown, password) {
				t.Errorf("seed %d: the other tenant's password shows", seed)
			}
			for _, child := range []*object{db, job} {
				isCreated := s.exists(child)
				if outcomes[isCreated]++; !isCreated && p.resultOf(child).Err() == nil {
					t.Errorf("seed %d: %s is missing with no reason", seed, child.GetKind())
				}
				if isCreated && (strings.Contains(s.spell(s.live(child).Object), "forged") || s.stored(child, "/spec/replicas") == "50") {
					t.Errorf("seed %d: the user has shaped %v", seed, s.live(child))
				}
			}
		}
	}
	if outcomes[true] == 0 || outcomes[false] == 0 {
		t.Errorf("the seeds must lead both to creations and to refusals, and have led to %v", outcomes)
	}
	s.namespace = theirNamespace
	s.restart()
	s.finishes(s.live(theirParent), theirChildren)
	s.want(theirs, fields{"/data/password": password})
}

// A copy can be trusted only as long as this is so.
func TestUsualRolesCannotWriteACopy(t *testing.T) {
	s := newScene(t)
	for _, role := range []string{"admin", "edit", "view"} {
		var rules rbacv1.ClusterRole
		must(t, s.cluster.Admin.Get(s.Context(), client.ObjectKey{Name: "system:aggregate-to-" + role}, &rules))
		var verbs []string
		for _, rule := range rules.Rules {
			if slices.Contains(rule.Resources, "controllerrevisions") {
				verbs = append(verbs, rule.Verbs...)
			}
		}
		if want := map[string][]string{"view": {"get", "list", "watch"}}[role]; !sameSet(verbs, want) {
			t.Errorf("%s adds the verbs %q on ControllerRevisions, want %q", role, verbs, want)
		}
	}
}

// A Secret's uid is the key of RollOn's digest. With it, a reader of the parent could test a guess at the password.
func TestParentShowsNothingOfAReplacedSecret(t *testing.T) {
	s := newScene(t, drift.Inventory())
	parent, secret := s.parent(), s.set(s.secret(`{password: a}`), fields{"/type": "a/old"})
	children := eachMember(with(secret, drift.Ignore("data.password"), drift.Recreate(background, "type")))
	s.finishes(parent, children)
	s.edit(secret, "backup", fields{"/metadata/finalizers": "[lab.test/backup]"})
	s.set(secret, fields{"/type": "a/new", "/stringData/password": "b"})
	s.wantAction(s.finishes(parent, children), drift.Terminating, secret)
	if shown := s.stored(parent, "/metadata/annotations"); strings.Contains(shown, string(s.live(secret).GetUID())) {
		t.Errorf("the parent has %s", shown)
	}
	s.wantListed(parent, secret, s.copies()[0])
}

// Both tenants have a parent of one name, and a restore has taken the owner reference off the other's Secret.
func TestForgedInventoryShowsNoRestoredChildOfANamesake(t *testing.T) {
	s := newScene(t, drift.Inventory())
	theirParent, theirs := s.parent(), s.secret(`{a: b}`)
	s.finishes(theirParent, each(theirs))
	s.restore(theirs, "velero", fields{"/metadata/ownerReferences": "null"})

	s.namespace = s.newNamespace()
	parent := s.create(s.set(s.configMap(`{}`), fields{"/metadata/name": theirParent.GetName()}), "tenant")
	p := s.finishes(s.forge(parent, inventory.List{memory.KeyOf(theirs, theirs.GroupVersionKind()): "v1"}), each())
	if len(p.Results) > 0 {
		t.Errorf("the user is told %s", p.Results)
	}
	s.wantListed(parent)
}

// The answer must be the same for a name that another tenant uses, and for one that nobody does.
func TestForgedNoteDoesNotTellWhetherAnObjectExists(t *testing.T) {
	s := newScene(t, drift.Inventory())
	taken, free := s.create(s.secret(`{a: b}`), "another-tenant"), s.secret(`{a: b}`)
	s.namespace = s.newNamespace()
	answerAbout := func(obj *object) string {
		f := &forger{scene: s, parent: s.parent()}
		s.forge(f.parent, inventory.List{memory.KeyOf(obj, obj.GroupVersionKind()): "v1"})
		note := s.spell(map[string]any{"parent": f.parentsName(), "replacements": []any{map[string]any{
			"kind": "Secret", "namespace": obj.GetNamespace(), "name": obj.GetName(), "orphans": map[string]any{"hasPods": true},
		}}})
		s.edit(f.parent, "tenant", fields{replacementsAt: s.spell(note)})
		p := s.finishes(s.live(f.parent), each())
		return strings.ReplaceAll(fmt.Sprint(p.Results, len(s.inventoryOf(f.parent))), obj.GetName(), "NAME")
	}
	if ofTaken, ofFree := answerAbout(taken), answerAbout(free); ofTaken != ofFree {
		t.Errorf("the user is told %s of an object that exists, and %s of one that does not", ofTaken, ofFree)
	}
}
