package situations_test

import (
	"testing"

	"github.com/hashdrift/hashdrift/drift"
)

// What desired drops must go, whoever has come to own it. What others wrote must stay.

// An edit takes the rule from us, and a rule that stayed would allow all traffic.
func TestRemovalAfterAnEdit(t *testing.T) {
	s := newScene(t)
	desired := s.object(`{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, spec: {podSelector: {}, ingress: [{ports: [{port: 80}]}]}}`)
	s.lands(desired)
	s.edit(desired, "kubectl-edit", fields{"/spec/ingress": `[{}]`})
	s.set(desired, fields{"/spec/ingress": "null"})

	first := s.tracker
	s.restart()
	s.lands(desired)
	s.want(desired, fields{"/spec/ingress": "null"})
	s.tracker = first // It must come to rest for one that has missed the write, too.
	s.rests(desired)
}

// After kubectl create from a saved copy, no entry of managedFields is ours.
func TestRemovalAfterKubectlCreate(t *testing.T) {
	s := newScene(t)
	desired := s.configMap(`{a: "1", b: "2"}`)
	s.lands(desired)
	s.restore(desired, "kubectl-create", nil)
	s.restart()
	s.lands(s.set(desired, fields{"/data/b": "null"}))
	s.want(desired, fields{"/data": `{a: "1"}`})
	s.rests(desired)
}

// The new image must not run with the old command and the old privileges.
func TestRemovalAfterAnUndo(t *testing.T) {
	s := newScene(t)
	desired := s.set(s.deployment(), fields{"$c/command": `[old-binary]`, "$c/securityContext": `{privileged: true}`})
	s.lands(desired)
	first := s.live(desired)
	s.lands(s.set(desired, fields{"$c": `{name: app, image: "web:2"}`}))
	s.undo(first)
	s.lands(desired)
	s.want(desired, fields{"$c/image": "web:2", "$c/command": "null", "$c/securityContext/privileged": "null"})
	s.rests(desired)
}

const (
	user       = `items: {type: object, required: [name], properties: {name: {type: string}, role: {type: string}}}`
	plainUsers = `{users: {type: array, ` + user + `}}`
	keyedUsers = `{users: {type: array, x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [name], ` + user + `}}`
)

// Our entry names the list as a whole, and so none of the items that the new CRD sees in it.
func TestRemovalAfterAListGainsKeys(t *testing.T) {
	s := newScene(t)
	s.define(plainUsers)
	desired := s.thing(`{users: [{name: a, role: admin}, {name: b, role: admin}]}`)
	s.lands(desired)
	s.define(keyedUsers)
	s.lands(s.set(desired, fields{"/spec/users": `[{name: a}]`}))
	s.want(desired, fields{"/spec/users": `[{name: a}]`})
	s.rests(desired)
}

// A replica count stays if another manager holds it, but our own patch is no other manager.
func TestRemovalOfACountThatWePatched(t *testing.T) {
	s := newScene(t)
	desired := s.deployment()
	s.lands(desired)
	s.lands(s.set(desired, fields{"/spec/replicas": "0", "/spec/strategy": `{type: Recreate}`}))
	s.lands(s.set(desired, fields{"/spec/replicas": "null"}))
	s.want(desired, fields{"/spec/replicas": "1"})
}

// A backup tool owns all that it restores, our stamp and other managers' keys alike.
func TestRestoreKeepsOthersKeys(t *testing.T) {
	s := newScene(t)
	desired, controlled := s.secret(`{user: admin}`), drift.ControlledBy(s.parent())
	s.lands(desired, controlled)
	s.edit(desired, "key-generator", fields{"/data/master-key": "a2V5"})
	s.restore(desired, "backup-tool", fields{"/metadata/ownerReferences": "null"})
	s.restart()
	s.lands(desired, controlled)
	s.want(desired, fields{"/data": `{user: YWRtaW4=, master-key: a2V5}`})
	s.rests(desired, controlled)
}

// Containers that are hardened alike are not therefore the same container.
func TestSidecarIsNoRenamedContainer(t *testing.T) {
	const hardened = `imagePullPolicy: Always, securityContext: {runAsNonRoot: true}`
	s := newScene(t)
	desired := s.set(s.deployment(), fields{"$pod/containers/-": `{name: exporter, image: "exporter:1", ` + hardened + `}`})
	s.lands(desired)
	s.apply(desired, "platform", fields{"$pod/containers": `[{name: agent, image: "agent:1", ` + hardened + `}]`})
	s.edit(desired, "kubectl-edit", fields{"$pod/containers/1": "null"})
	s.wantItems(desired, "$pod/containers", "app", "agent")
	s.lands(desired)
	s.wantItems(desired, "$pod/containers", "app", "exporter", "agent")
}

// The edit takes only the item's value from us, and the whole item must go. The variable beside it is not ours.
func TestRemovalOfAnEditedListItem(t *testing.T) {
	s := newScene(t)
	desired := s.set(s.workload("StatefulSet"), fields{"$c/env": `[{name: DEBUG, value: "0"}]`})
	s.lands(desired)
	s.edit(desired, "kubectl-set", fields{"$c/env": `[{name: DEBUG, value: "1"}, {name: THEIRS, value: x}]`})
	s.restart()
	s.lands(s.set(desired, fields{"$c/env": "null"}))
	s.want(desired, fields{"$c/env": `[{name: THEIRS, value: x}]`})
	s.rests(desired)
}

// The record has only a Secret's keys, which is enough to remove one whose value was edited.
func TestRemovalOfAnEditedSecretKey(t *testing.T) {
	s := newScene(t)
	desired := s.secret(`{user: admin, token: ours}`)
	s.lands(desired)
	s.edit(desired, "kubectl-edit", fields{"/data/token": "a2V5", "/data/theirs": "a2V5"})
	s.restart()
	s.lands(s.set(desired, fields{"/stringData/token": "null"}))
	s.want(desired, fields{"/data": `{user: YWRtaW4=, theirs: a2V5}`})
	s.rests(desired)
}

// After the restore one manager owns every item. Only the record tells ours from theirs, with no Go type to give the keys.
func TestRemovalFromAKeyedListAfterARestore(t *testing.T) {
	s := newScene(t)
	s.define(keyedUsers)
	desired := s.thing(`{users: [{name: a, role: admin}, {name: b, role: admin}]}`)
	s.lands(desired)
	s.apply(desired, "another-team", fields{"/spec/users": `[{name: theirs, role: admin}]`})
	s.restore(desired, "backup-tool", nil)
	s.restart()
	s.lands(s.set(desired, fields{"/spec/users": `[{name: a}]`}))
	s.want(desired, fields{"/spec/users": `[{name: a}, {name: theirs, role: admin}]`})
	s.rests(desired)
}

// A repair between the restore and the removal makes us a second owner, which must not let the backup tool keep the field.
func TestRemovalAfterARestoreAndARepair(t *testing.T) {
	s := newScene(t)
	desired := s.set(s.deployment(), fields{"$c/args": `[debug]`})
	s.lands(desired)
	s.apply(desired, "mesh", fields{"$pod/containers": `[{name: proxy, image: "proxy:1"}]`})
	s.restore(desired, "backup-tool", fields{"$c/image": "web:0"})
	s.restart()
	s.landsAs(drift.Repaired, desired)
	s.lands(s.set(desired, fields{"$c/args": "null"}))
	s.want(desired, fields{"$c/image": "web:1", "$c/args": "null"})
	s.wantItems(desired, "$pod/containers", "app", "proxy")
	s.rests(desired)
}

// An old record vouches only for the values that it holds. One that was changed after the undo is that person's.
func TestUndoRemovesOnlyWhatMatchesTheOldRecord(t *testing.T) {
	t.Parallel()
	for _, kind := range []string{"Deployment", "StatefulSet", "DaemonSet"} {
		t.Run(kind, func(t *testing.T) {
			s := newScene(t)
			desired := s.set(s.workload(kind), fields{"$pod/hostPID": "true", "$c/env": `[{name: OLD, value: a}]`, "$c/workingDir": "/old"})
			s.lands(desired)
			first := s.live(desired)
			s.lands(s.set(desired, fields{"$pod/hostPID": "null", "$c": `{name: app, image: "web:2"}`}))
			s.undo(first)
			s.wantState(desired, drift.Edited)
			s.edit(desired, "kubectl-edit", fields{"$c/workingDir": "/theirs"})
			s.restart()
			s.lands(desired)
			s.want(desired, fields{"$c/image": "web:2", "$pod/hostPID": "null", "$c/env": "null", "$c/workingDir": "/theirs"})
			s.rests(desired)
		})
	}
}

// Our entry names the map as a whole, and so none of the keys that the new CRD sees in it.
func TestRemovalAfterAMapStopsBeingAtomic(t *testing.T) {
	s := newScene(t)
	s.define(`{selector: {type: object, x-kubernetes-map-type: atomic, additionalProperties: {type: string}}}`)
	desired := s.thing(`{selector: {a: x, b: x}}`)
	s.lands(desired)
	s.define(`{selector: {type: object, additionalProperties: {type: string}}}`)
	s.edit(desired, "another-team", fields{"/spec/selector/theirs": "x"})
	s.lands(s.set(desired, fields{"/spec/selector/b": "null"}))
	s.want(desired, fields{"/spec/selector": `{a: x, theirs: x}`})
	s.rests(desired)
}

// A field that desired drops stays if another manager applies it, if it is a count that another holds, or if it is ignored.
func TestRemovalSparesWhatWasHandedOver(t *testing.T) {
	s := newScene(t)
	desired := s.set(s.deployment(), fields{"/metadata/labels": `{shared: x, ours: x}`, "/spec/replicas": "2", "/spec/minReadySeconds": "5"})
	s.lands(desired)
	s.apply(desired, "helm", fields{"/metadata/labels/shared": "x"})
	s.edit(desired, "autoscaler", fields{"/spec/replicas": "40", "/spec/minReadySeconds": "9"})
	ignore := drift.Ignore("spec.minReadySeconds")
	s.lands(s.set(desired, fields{"/metadata/labels": "null", "/spec/replicas": "null", "/spec/minReadySeconds": "null"}), ignore)
	s.want(desired, fields{"/metadata/labels": `{shared: x}`, "/spec/replicas": "40", "/spec/minReadySeconds": "9"})
	s.rests(desired, ignore)
}

// Our container is gone and a new one has its image, so that one is ours under another name. Two would fight over a port.
func TestRenamedContainerIsReplaced(t *testing.T) {
	s := newScene(t)
	desired := s.deployment()
	s.lands(desired)
	s.edit(desired, "kubectl-edit", fields{"$c/name": "renamed"})
	s.landsAs(drift.Repaired, desired)
	s.wantItems(desired, "$pod/containers", "app")
}

// A container that we add was never there, so one with its image cannot be its renamed self.
func TestNewContainerReplacesNobodys(t *testing.T) {
	s := newScene(t)
	desired := s.deployment()
	s.lands(desired)
	s.edit(desired, "kubectl-edit", fields{"$pod/containers/-": `{name: theirs, image: "shell:1"}`})
	s.lands(s.set(desired, fields{"$pod/containers/-": `{name: ours, image: "shell:1"}`}))
	s.wantItems(desired, "$pod/containers", "app", "ours", "theirs")
}

// A restore takes our entry and an undo then takes our record. What the old record names must still go.
func TestUndoAroundARestore(t *testing.T) {
	t.Parallel()
	for _, order := range []string{"restore, undo", "undo, restore", "restore, undo, restore"} {
		t.Run(order, func(t *testing.T) {
			s := newScene(t)
			desired := s.object(transitions["pod template"].manifest)
			s.lands(desired)
			earlier := s.live(desired)
			s.lands(s.set(desired, transitions["pod template"].change))
			template := s.stored(desired, "/spec/template")
			if order != "undo, restore" {
				s.restore(desired, "backup-tool", nil)
			}
			s.undo(earlier)
			if order != "restore, undo" {
				s.restore(desired, "backup-tool", nil)
			}
			s.restart()
			s.lands(desired)
			s.want(desired, fields{"/spec/template": template})
			s.rests(desired)
		})
	}
}

// The server copies serviceAccountName to its old alias, which nobody then holds, and would copy it back from there.
func TestExactRemovesAnAppliedServiceAccount(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"serviceAccountName", "serviceAccount"} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t, drift.Exact("spec.template.spec"))
			desired := s.deployment()
			s.lands(desired)
			s.apply(desired, "helm", fields{"$pod/" + name: "admin"})
			s.landsAs(drift.Repaired, desired)
			s.want(desired, fields{"$pod/serviceAccountName": "null", "$pod/serviceAccount": "null"})
			s.rests(desired)
		})
	}
}

// An apply holds only the leaves that it sets. The structs around them would stay, and the server would fill them with defaults.
func TestExactRemovesTheStructAroundAnAppliedField(t *testing.T) {
	t.Parallel()
	t.Run("a hook", func(t *testing.T) {
		s := newScene(t, drift.Exact("spec.template.spec"))
		desired := s.deployment()
		s.lands(desired)
		name := s.stored(desired, "$c/name")
		s.apply(desired, "helm", fields{"$pod/containers": `[{name: ` + name + `, lifecycle: {preStop: {sleep: {seconds: 5}}}}]`})
		s.landsAs(drift.Repaired, desired)
		s.want(desired, fields{"$c/lifecycle": "null"})
		s.rests(desired)
	})
	t.Run("an autoscaler's behavior", func(t *testing.T) {
		s := newScene(t, drift.Exact("spec"))
		desired := s.object(`{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, spec: {maxReplicas: 5, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}`)
		s.lands(desired)
		s.apply(desired, "helm", fields{"/spec/behavior": `{scaleDown: {selectPolicy: Disabled}}`})
		s.landsAs(drift.Repaired, desired)
		s.want(desired, fields{"/spec/behavior": "null"})
		s.rests(desired)
	})
}

// Someone deletes scaleUp, and comes to hold the defaults that the server puts in its place. They must not keep behavior alive.
func TestDefaultsDeepInADroppedStructGoWithIt(t *testing.T) {
	s := newScene(t)
	desired := s.object(`{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, spec: {maxReplicas: 5, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}`)
	s.lands(s.set(desired, fields{"/spec/behavior": `{scaleDown: {selectPolicy: Disabled}, scaleUp: {policies: [{type: Pods, value: 1, periodSeconds: 60}]}}`}))
	s.edit(desired, "kubectl-edit", fields{"/spec/behavior/scaleUp": "null"})
	s.lands(s.set(desired, fields{"/spec/behavior/scaleUp": "null"}))
	s.lands(s.set(desired, fields{"/spec/behavior": "null"}))
	s.want(desired, fields{"/spec/behavior": "null"})
	s.rests(desired)
}

// The copy's record is for another name, and vouches only for values that are still as it says. So the copy gets a record of its own.
func TestRemovalAfterARestoreIntoAnotherNamespace(t *testing.T) {
	s := newScene(t)
	desired := s.object(`{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, spec: {podSelector: {}, ingress: [{ports: [{port: 80}]}]}}`)
	s.lands(desired)
	namespace := s.newNamespace()
	s.restore(desired, "backup-tool", fields{"/metadata/namespace": namespace})
	desired.SetNamespace(namespace)
	s.landsAs(drift.Stamped, desired)
	s.rests(desired)
	s.edit(desired, "kubectl-edit", fields{"/spec/ingress": `[{}]`})
	s.lands(s.set(desired, fields{"/spec/ingress": "null"}))
	s.want(desired, fields{"/spec/ingress": "null"})
}
