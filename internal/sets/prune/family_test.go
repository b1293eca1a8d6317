package prune_test

import (
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/types"

	"github.com/hashdrift/hashdrift/internal/sets/prune"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

// builder makes a family whose parent is the App shop/parent.
type builder struct {
	prune.Family
	t    *testing.T
	form Form
}

// part adds a child or a circumstance to a family.
type part func(*builder)

type parts []part

func familyOf(t *testing.T, form Form, all parts) prune.Family {
	b := &builder{t: t, form: form}
	b.Owner, b.Parent = Owner, b.child(`apiVersion: example.com/v1, kind: App, metadata: {name: parent}`)
	for _, add := range all {
		add(b)
	}
	return b.Family
}

func (b *builder) child(text string) prune.Child {
	obj := Stored(b.t, text)
	return prune.Child{GVK: obj.GroupVersionKind(), Key: types.NamespacedName{Namespace: obj.GetNamespace(), Name: obj.GetName()}, Live: b.form(obj)}
}

// wanted adds a child that is as desired and ready, unless a change says otherwise.
func wanted(text string, changes ...func(*prune.Wanted)) part {
	return func(b *builder) {
		child := prune.Wanted{Child: b.child(text), Ready: true}
		for _, change := range changes {
			change(&child)
		}
		b.Wanted = append(b.Wanted, child)
	}
}

// withOurCount adds a Deployment whose change is held back, and whose replica count our last write has set.
func withOurCount(b *builder) {
	wanted(deployment, heldBack)(b)
	b.Wanted[len(b.Wanted)-1].Live = b.form(Play(b.t, Ensure(deployment+`, spec: {replicas: 2}`)))
}

func unready(c *prune.Wanted)  { c.Ready = false }
func heldBack(c *prune.Wanted) { c.HeldBack = true }
func missing(c *prune.Wanted)  { c.Live, c.HeldBack, c.Ready = nil, true, false }

func heldByAGate(c *prune.Wanted) { c.HeldBack, c.WaitsForItsTurn = true, true }

func surplus(text string, changes ...func(*prune.Surplus)) part {
	return func(b *builder) {
		child := prune.Surplus{Child: b.child(text)}
		for _, change := range changes {
			change(&child)
		}
		b.Surplus = append(b.Surplus, child)
	}
}

func disposable(c *prune.Surplus)  { c.Disposable = true }
func terminating(c *prune.Surplus) { c.Terminating = true }
func paused(c *prune.Surplus)      { c.Skip = "paused: incident" }
func untied(c *prune.Surplus)      { c.HasLostItsTie = true }
func runsOnce(c *prune.Surplus)    { c.RunsOnce = true }
func ownsAClaim(c *prune.Surplus)  { c.OwnedClaim = "data-0" }
func comesBack(c *prune.Surplus)   { c.Delay = time.Second }

func otherWorkload(text string) part {
	return func(b *builder) { b.OtherWorkloads = append(b.OtherWorkloads, b.child(text)) }
}

func untiedWorkload(text string) part {
	return func(b *builder) { b.UntiedWorkloads = append(b.UntiedWorkloads, b.child(text)) }
}

func orphanedWorkload(text string) part {
	return func(b *builder) { b.OrphanedWorkloads = append(b.OrphanedWorkloads, b.child(text)) }
}

// content adds an object of ours that is neither wanted nor surplus, and has the marks of like.
func content(text string, like prune.Content) part {
	return func(b *builder) {
		like.Child = b.child(text)
		b.Contents = append(b.Contents, like)
	}
}

func unlisted(text string) part {
	return func(b *builder) { b.Unlisted = append(b.Unlisted, b.child(text).GVK) }
}

func parentIsBeingDeleted(b *builder) { b.ParentIsBeingDeleted = true }
func parentHasChanged(b *builder)     { b.Doubt = "the parent has changed" }

// Objects are shop/web unless they say otherwise.
const (
	configMap    = `kind: ConfigMap`
	service      = `kind: Service`
	ingress      = `kind: Ingress`
	autoscaler   = `apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, spec: {scaleTargetRef: {kind: Deployment, name: web}}`
	scaledObject = `apiVersion: keda.sh/v1alpha1, kind: ScaledObject, spec: {scaleTargetRef: {name: web}}`
	widget       = `kind: Widget`
	deployment   = `kind: Deployment`
	claim        = `kind: PersistentVolumeClaim`
	volume       = `kind: PersistentVolume, spec: {claimRef: {namespace: shop, name: web}}`
	definition   = `kind: CustomResourceDefinition, spec: {group: example.com, names: {kind: Widget}}`
	namespace    = `kind: Namespace, metadata: {name: other}`

	// These are for the pods of template.
	serviceOfWeb = service + `, spec: {selector: {app: web}}`
	budget       = `apiVersion: policy/v1, kind: PodDisruptionBudget, spec: {selector: {matchLabels: {app: web}}}`
	role         = `apiVersion: rbac.authorization.k8s.io/v1, kind: Role`
	binding      = role + `Binding, roleRef: {kind: Role, name: web}, subjects: [{kind: ServiceAccount, name: web}]`

	renamed   = `, metadata: {name: new}`
	elsewhere = `, metadata: {namespace: other}`
	serving   = `, status: {replicas: 1, updatedReplicas: 1, readyReplicas: 1}`
	rolling   = `, status: {replicas: 2, updatedReplicas: 1, readyReplicas: 1}`

	// template names a ConfigMap, a Secret, a ServiceAccount and a claim, each called web.
	template = `template: {metadata: {labels: {app: web}}, spec: {serviceAccountName: web, containers: [{name: web}], imagePullSecrets: [{name: web}],
		volumes: [{name: a, configMap: {name: web}}, {name: b, persistentVolumeClaim: {claimName: web}}]}}`
	usingWeb = `, spec: {` + template + `}`

	claimTemplates = `volumeClaimTemplates: [{metadata: {name: data}}]`
	// database is a StatefulSet whose claims are deleted with it.
	database = `kind: StatefulSet, spec: {persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}, ` + claimTemplates + `, ` + template + `}`
)

func claimNamed(name string) string { return claim + `, metadata: {name: ` + name + `}` }

var deleted = prune.Verdict{Fate: prune.Delete}

func waits(reason string) prune.Verdict    { return prune.Verdict{Fate: prune.Wait, Reason: reason} }
func retained(reason string) prune.Verdict { return prune.Verdict{Fate: prune.Retain, Reason: reason} }

// verdictCase gives the verdict on the first surplus child of a family.
type verdictCase struct {
	why    string
	family parts
	want   prune.Verdict
}
