package main

import (
	"strings"

	"github.com/hashdrift/hashdrift/drift"
)

const (
	service = `
apiVersion: v1
kind: Service
metadata: {name: web}
spec: {selector: {app: web}, ports: [{name: http, port: 80, targetPort: 8080}, {name: metrics, port: 9090}]}
`
	widget = `
apiVersion: conformance.test/v1
kind: Widget
metadata: {name: edge}
spec: {size: 1, balancer: {enabled: true}, zones: [a, b], gateways: [{port: 80}]}
`
	role = `
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: reader}
rules: [{apiGroups: [""], resources: [pods], verbs: [get]}, {apiGroups: [apps], resources: [deployments], verbs: [list]}]
`
	// text stands for the old value of free text.
	text = drift.NotRecorded
)

var (
	earlierWeb = strings.Replace(web, "web:1", "web:0", 1)

	onWeb, onSettings, onPassword = child{manifest: web}, child{manifest: settings}, child{manifest: password}
	onService, onWidget           = child{manifest: service}, child{manifest: widget}
)

func with(c child, options ...drift.Option) child { return child{c.manifest, options} }

func steps(all ...step) []step { return all }

func list(all ...string) []string { return all }

func patchApp(fields string) step {
	return do(`patch deploy/web -p {"spec":{"template":{"spec":{"containers":[{"name":"app",` + fields + `}]}}}}`)
}

var edits = []edit{
	{name: "set image", child: onWeb, steps: steps(do("set image deploy/web app=web:2")),
		differ: list(app + ".image: web:1 -> web:2 by kubectl-set")},
	{name: "set a variable", child: onWeb, steps: steps(do("set env deploy/web MODE=debug")),
		differ: list(app + ".env[name=MODE].value: " + text + " -> debug by kubectl-set")},
	{name: "set a new variable", child: onWeb, steps: steps(do("set env deploy/web DEBUG=1")),
		added: list(app + ".env[name=DEBUG]")},
	{name: "set a new variable under Exact", child: with(onWeb, drift.Exact(app+".env")), steps: steps(do("set env deploy/web DEBUG=1")),
		differ: list(app + ".env[name=DEBUG]: none -> map[name:DEBUG value:1] by kubectl-set")},
	{name: "set limits", child: onWeb, steps: steps(do("set resources deploy/web --limits=cpu=2,memory=2Gi")),
		differ: list(app+".resources.limits.cpu: 500m -> 2 by kubectl-set", app+".resources.limits.memory: 1Gi -> 2Gi by kubectl-set")},
	{name: "set the same limit in other units", child: onWeb, steps: steps(do("set resources deploy/web --limits=cpu=0.5"))},
	{name: "set an unwatched variable", child: with(onWeb, drift.Watch(app+".image")), steps: steps(do("set env deploy/web MODE=debug"))},
	{name: "set a selector", child: onService, steps: steps(do("set selector svc/web app=other")),
		differ: list("spec.selector.app: web -> other by kubectl-set")},

	{name: "scale up", child: onWeb, steps: steps(do("scale deploy/web --replicas=3")), differ: list("spec.replicas: 2 -> 3 by kubectl")},
	{name: "scale to zero", child: onWeb, steps: steps(do("scale deploy/web --replicas=0")), differ: list("spec.replicas: 2 -> 0")}, // the server records no manager for it
	{name: "scale an ignored count", child: with(onWeb, drift.Ignore("spec.replicas")), steps: steps(do("scale deploy/web --replicas=0"))},

	{name: "edit the image and the count", child: onWeb, steps: steps(inEditor("s/image: web:1/image: web:2/; s/^  replicas: 2/  replicas: 1/")),
		differ: list(app+".image: web:1 -> web:2 by kubectl-edit", "spec.replicas: 2 -> 1 by kubectl-edit")},
	{name: "edit a key away", child: onSettings, steps: steps(inEditor("/^  beta:/d")), differ: list("data.beta: " + text + " -> none")},
	{name: "edit one key and add another", child: onSettings, steps: steps(inEditor("s/^  theme: dark/  theme: light\\\n  extra: x/")),
		differ: list("data.theme: " + text + " -> light by kubectl-edit"), added: list("data.extra")},
	{name: "edit a target port", child: onService, steps: steps(inEditor("s/targetPort: 8080/targetPort: 8081/")),
		differ: list("spec.ports[port=80,protocol=TCP].targetPort: 8080 -> 8081 by kubectl-edit")},
	{name: "edit a custom resource", child: onWidget, steps: steps(inEditor("s/enabled: true/enabled: false/")),
		differ: list("spec.balancer.enabled: true -> false by kubectl-edit")},

	{name: "patch a key", child: onSettings, steps: steps(do(`patch cm/settings -p {"data":{"theme":"light"}}`)),
		differ: list("data.theme: " + text + " -> light by kubectl-patch")},
	{name: "patch a password", child: onPassword, steps: steps(do(`patch secret/db -p {"stringData":{"password":"other"}}`)),
		differ: list("data.password: (hidden) -> (hidden) by kubectl-patch")},
	{name: "patch an argument", child: onWeb, steps: steps(patchApp(`"args":["--port","81"]`)),
		differ: list(app + ".args[1]: " + text + " -> 81 by kubectl-patch")},
	{name: "patch in a sidecar", child: onWeb, steps: steps(do(`patch deploy/web -p {"spec":{"template":{"spec":{"containers":[{"name":"debug","image":"busybox"}]}}}}`)),
		added: list("spec.template.spec.containers[name=debug]")},
	{name: "patch a default", child: onWeb, steps: steps(patchApp(`"imagePullPolicy":"Always"`)), added: list(app + ".imagePullPolicy")},
	// The server adds defaults to each of these, and kubectl becomes their manager too.
	{name: "patch a Service's type", child: onService, steps: steps(do(`patch svc/web -p {"spec":{"type":"LoadBalancer"}}`)), added: list("spec.type")},
	{name: "patch in session affinity", child: onService, steps: steps(do(`patch svc/web -p {"spec":{"sessionAffinity":"ClientIP"}}`)), added: list("spec.sessionAffinity")},
	{name: "patch in a probe", child: onWeb, steps: steps(patchApp(`"livenessProbe":{"httpGet":{"port":80}}`)), added: list(app + ".livenessProbe.httpGet.port")},
	{name: "patch in privileges", child: onWeb, steps: steps(patchApp(`"securityContext":{"privileged":true}`)), added: list(app + ".securityContext.privileged")},
	{name: "patch an argument in at the start", child: onWeb, steps: steps(patchApp(`"args":["--debug","--port","80"]`)),
		differ: list(app + ".args[0]: none -> --debug by kubectl-patch")},
	{name: "patch a number of a custom resource", child: onWidget, steps: steps(do(`patch widget/edge --type=merge -p {"spec":{"size":0}}`)),
		differ: list("spec.size: 1 -> 0 by kubectl-patch")},

	{name: "patch a verb into a rule", child: child{manifest: role}, steps: steps(do(`patch role/reader --type=json -p [{"op":"add","path":"/rules/1/verbs/-","value":"delete"}]`)),
		differ: list("rules[1].verbs[1]: none -> delete by kubectl-patch")},
	{name: "patch a rule away", child: child{manifest: role}, steps: steps(do(`patch role/reader --type=json -p [{"op":"remove","path":"/rules/0"}]`)),
		differ: list("rules[0]: map[apiGroups:[] resources:[pods] verbs:[get]] -> none by kubectl-patch")},
	// The item is free text, so the record can give only its position. The operator knows its value.
	{name: "patch an item out of a set", child: onWidget, steps: steps(do(`patch widget/edge --type=merge -p {"spec":{"zones":["b"]}}`)),
		differ: list("spec.zones[0]: " + text + " -> none"), repaired: list("spec.zones[=a]")},
	// Two ports cannot have one name, so the repair also removes the new port.
	{name: "patch a port's number", child: onService, steps: steps(do(`patch svc/web --type=json -p [{"op":"replace","path":"/spec/ports/1/port","value":9091}]`)),
		differ:   list("spec.ports[port=9090,protocol=TCP]: map[name:metrics port:9090] -> none"),
		added:    list("spec.ports[port=9091,protocol=TCP]"),
		repaired: list("spec.ports[port=9090,protocol=TCP]", "spec.ports[port=9091,protocol=TCP]")},
	{name: "patch the order of the variables", child: onWeb, steps: steps(do(`patch deploy/web --type=json -p [{"op":"move","from":"/spec/template/spec/containers/0/env/1","path":"/spec/template/spec/containers/0/env/0"}]`)),
		differ: list(app + ".env: [[name=MODE] [name=REGION]] -> [[name=REGION] [name=MODE]]")},
	{name: "patch the owner reference away", child: onSettings, steps: steps(do(`patch cm/settings --type=merge -p {"metadata":{"ownerReferences":null}}`)),
		differ: list("metadata.ownerReferences[uid=UID]: map[apiVersion:v1 blockOwnerDeletion:true controller:true kind:ServiceAccount name:store uid:UID] -> none")},

	{name: "label over ours", child: onWeb, steps: steps(do("label deploy/web tier=back --overwrite")),
		differ: list("metadata.labels.tier: " + text + " -> back by kubectl-label")},
	{name: "label beside ours", child: onWeb, steps: steps(do("label deploy/web team=a")), added: list("metadata.labels.team")},
	{name: "label beside ours under Exact", child: with(onSettings, drift.Exact("metadata.labels")), steps: steps(do("label cm/settings team=a")),
		differ: list("metadata.labels.team: none -> a by kubectl-label")},
	{name: "restart", child: onWeb, steps: steps(do("rollout restart deploy/web")),
		added: list(`spec.template.metadata.annotations["kubectl.kubernetes.io/restartedAt"]`)},

	{name: "delete a label", child: onWeb, steps: steps(do("label deploy/web tier-")), differ: list("metadata.labels.tier: " + text + " -> none")},
	{name: "delete a variable", child: onWeb, steps: steps(do("set env deploy/web REGION-")),
		differ: list(app + ".env[name=REGION]: map[name:REGION value:" + text + "] -> none")},
	{name: "delete a limit", child: onWeb, steps: steps(patchApp(`"resources":{"limits":{"memory":null}}`)),
		differ: list(app + ".resources.limits.memory: 1Gi -> none")},
	{name: "delete a port", child: onService, steps: steps(do(`patch svc/web --type=json -p [{"op":"remove","path":"/spec/ports/1"}]`)),
		differ: list("spec.ports[port=9090,protocol=TCP]: map[name:metrics port:9090] -> none")},
	{name: "delete a Secret's key", child: onPassword, steps: steps(do(`patch secret/db -p {"data":{"user":null}}`)),
		differ: list("data.user: (hidden) -> none")},
	{name: "delete a struct", child: onWidget, steps: steps(do(`patch widget/edge --type=merge -p {"spec":{"balancer":null}}`)),
		differ: list("spec.balancer.enabled: true -> none")},

	{name: "apply a changed manifest", child: onWeb, steps: steps(fromManifest("apply", "web:1", "web:2")),
		differ: list(app + ".image: web:1 -> web:2 by kubectl-client-side-apply")},
	{name: "apply the same manifest", child: onSettings, steps: steps(fromManifest("apply"))},
	{name: "apply a changed copy", child: onSettings, steps: steps(fromLive("apply", "theme: dark", "theme: light")),
		differ: list("data.theme: " + text + " -> light by kubectl-client-side-apply")},
	{name: "apply --server-side a changed manifest", child: onWeb, steps: steps(fromManifest("apply --server-side --force-conflicts", "replicas: 2", "replicas: 1")),
		differ: list("spec.replicas: 2 -> 1 by kubectl")},
	{name: "apply --server-side the same manifest", child: onWeb, steps: steps(fromManifest("apply --server-side"))},
	// kubectl becomes a manager of all the defaults. The pull policy is the one that may be someone's choice.
	{name: "apply --server-side a changed copy", child: onWeb, steps: steps(fromLive("apply --server-side --force-conflicts", "image: web:1", "image: web:2")),
		differ: list(app + ".image: web:1 -> web:2 by kubectl"), added: list(app + ".imagePullPolicy")},

	{name: "replace with a changed copy", child: onWeb, steps: steps(fromLive("replace", "image: web:1", "image: web:2")),
		differ: list(app + ".image: web:1 -> web:2 by kubectl-replace")},
	{name: "replace with a copy that lacks a key", child: onSettings, steps: steps(fromLive("replace", "  theme: dark\n", "")),
		differ: list("data.theme: " + text + " -> none")},
	{name: "replace with a manifest", child: onWeb, steps: steps(fromManifest("replace", "web:1", "web:2")), reason: "the stamp was removed"},
	{name: "replace --force with a changed copy", child: onWeb, steps: steps(fromLive("replace --force", "image: web:1", "image: web:2")),
		differ: list(app + ".image: web:1 -> web:2 by kubectl-replace")},
	{name: "replace --force with the same copy", child: onSettings, steps: steps(fromLive("replace --force"))},

	{name: "undo the operator's release", child: onWeb, earlier: earlierWeb, steps: steps(do("rollout undo deploy/web")), reason: "older stamp",
		differ: list(app + ".image: web:1 -> web:0 by kubectl")},
	{name: "undo an edit", child: onWeb, steps: steps(
		do("set image deploy/web app=web:2"), func(s *site, _ *edit) { s.replicaSets(2) }, do("rollout undo deploy/web"))},

	{name: "two editors on two fields", child: onWeb, steps: steps(do("set image deploy/web app=web:2"), do("scale deploy/web --replicas=1")),
		differ: list(app+".image: web:1 -> web:2 by kubectl-set", "spec.replicas: 2 -> 1 by kubectl")},
	{name: "two editors on one field", child: onWeb, steps: steps(do("set image deploy/web app=web:2"), patchApp(`"image":"web:3"`)),
		differ: list(app + ".image: web:1 -> web:3 by kubectl-patch")},
	{name: "two editors, of which one puts it back", child: onWeb, steps: steps(do("set image deploy/web app=web:2"), patchApp(`"image":"web:1"`))},
	{name: "two editors, of which one only adds", child: onWeb, steps: steps(do("label deploy/web team=a"), patchApp(`"resources":{"limits":{"cpu":null}}`)),
		differ: list(app + ".resources.limits.cpu: 500m -> none"), added: list("metadata.labels.team")},
}
