package main

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/hashdrift/hashdrift/drift"
)

// These are the edits that an auditor cares about most: to rights, to network rules, to alerts, and to whole objects.

var (
	onRole = child{manifest: `
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: operator}
rules:
- {apiGroups: [""], resources: [pods, services], verbs: [get, list, watch]}
- {apiGroups: [""], resources: [secrets], resourceNames: [tls], verbs: [get]}
- {apiGroups: [apps], resources: [deployments], verbs: ["*"]}
- {apiGroups: [batch], resources: [jobs], verbs: [get, list, watch]}
`}
	onBinding = child{manifest: `
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: operator}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: operator}
subjects:
- {kind: ServiceAccount, name: agent, namespace: monitoring}
- {kind: Group, name: oncall}
- {kind: User, name: alice}
`}
	onClusterRole = child{manifest: `
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: SITE}
rules: [{nonResourceURLs: [/metrics], verbs: [get]}, {apiGroups: [""], resources: [nodes], verbs: [list]}]
`}
	onClusterBinding = child{manifest: `
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: SITE}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: view}
subjects: [{kind: ServiceAccount, name: agent, namespace: monitoring}]
`, options: []drift.Option{drift.Recreate(metav1.DeletePropagationBackground, "roleRef")}}
	onPolicy = child{manifest: `
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: db}
spec:
  podSelector: {matchLabels: {app: db}}
  policyTypes: [Ingress, Egress]
  ingress:
  - {from: [{podSelector: {matchLabels: {app: web}}}], ports: [{port: 5432}]}
  - {from: [{namespaceSelector: {matchExpressions: [{key: team, operator: In, values: [sre, dba]}]}}], ports: [{port: 9187}, {port: 8008}]}
  egress:
  - to: [{ipBlock: {cidr: 10.0.0.0/8, except: [10.1.0.0/16, 10.2.0.0/16]}}]
`}
	// The values have the form of a PrometheusRule. The server gives each of the rules a default weight.
	onAlerts = child{manifest: `
apiVersion: conformance.test/v1
kind: Widget
metadata: {name: alerts}
spec:
  rules: [{host: a.example.com}, {host: b.example.com, weight: 5}, {host: c.example.com}]
  members: [{id: ann, role: reader}]
  values:
    groups:
    - name: nodes
      rules:
      - {alert: NodeDown, expr: up == 0, labels: {severity: page}}
      - {alert: DiskFull, expr: free < 5, labels: {severity: page}}
      - {alert: ClockSkew, expr: skew > 1, labels: {severity: ticket}}
    - name: pods
      limit: 10
      rules: [{alert: Crashing, expr: restarts > 3, labels: {severity: page}}]
`}
)

// patched is an edit by one JSON patch. kubectl-patch is the manager of each line that differs.
func patched(name string, c child, operations string, differ ...string) edit {
	for i := range differ {
		differ[i] += " by kubectl-patch"
	}
	return edit{name: name, child: c, steps: steps(jsonPatch(operations)), differ: differ}
}

var accessEdits = []edit{
	patched("give a rule every verb", onRole, `{op: replace, path: /rules/1/verbs/0, value: "*"}`, "rules[1].verbs[0]: get -> *"),
	patched("narrow a wildcard", onRole, `{op: replace, path: /rules/2/verbs/0, value: get}`, "rules[2].verbs[0]: * -> get"),
	patched("put a verb first", onRole, `{op: add, path: /rules/0/verbs/0, value: delete}`, "rules[0].verbs[0]: none -> delete"),
	patched("take a verb from the middle", onRole, `{op: remove, path: /rules/3/verbs/1}`, "rules[3].verbs[1]: list -> none"),
	patched("change a resource", onRole, `{op: replace, path: /rules/0/resources/0, value: pods/exec}`, "rules[0].resources[0]: pods -> pods/exec"),
	patched("change a group", onRole, `{op: replace, path: /rules/3/apiGroups/0, value: "*"}`, "rules[3].apiGroups[0]: batch -> *"),
	patched("open a rule to every Secret", onRole, `{op: remove, path: /rules/1/resourceNames}`, "rules[1].resourceNames[0]: tls -> none"),
	patched("put a rule first", onRole, `{op: add, path: /rules/0, value: {apiGroups: [""], resources: [secrets], verbs: [get, list, watch]}}`,
		"rules[0]: none -> map[apiGroups:[] resources:[secrets] verbs:[get list watch]]"),
	patched("remove one rule and change a later one", onRole, `{op: add, path: /rules/3/verbs/-, value: create}, {op: remove, path: /rules/1}`,
		"rules[1]: map[apiGroups:[] resourceNames:[tls] resources:[secrets] verbs:[get]] -> none", "rules[3].verbs[3]: none -> create"),
	patched("open every URL", onClusterRole, `{op: replace, path: /rules/0/nonResourceURLs/0, value: "/*"}`, "rules[0].nonResourceURLs[0]: /metrics -> /*"),

	patched("put a subject first", onBinding, `{op: add, path: /subjects/0, value: {kind: User, name: mallory}}`,
		"subjects[0]: none -> map[apiGroup:rbac.authorization.k8s.io kind:User name:mallory]"),
	patched("remove the first subject", onBinding, `{op: remove, path: /subjects/0}`, "subjects[0]: map[kind:ServiceAccount name:agent namespace:monitoring] -> none"),
	patched("bind another group", onBinding, `{op: replace, path: /subjects/1/name, value: interns}`, "subjects[1].name: oncall -> interns"),
	patched("bind another namespace's account", onClusterBinding, `{op: replace, path: /subjects/0/namespace, value: default}`, "subjects[0].namespace: monitoring -> default"),
}

var networkEdits = []edit{
	patched("aim a policy at other pods", onPolicy, `{op: replace, path: /spec/podSelector/matchLabels/app, value: none}`, "spec.podSelector.matchLabels.app: db -> none"),
	patched("admit other pods", onPolicy, `{op: replace, path: /spec/ingress/0/from/0/podSelector/matchLabels/app, value: debug}`,
		"spec.ingress[0].from[0].podSelector.matchLabels.app: web -> debug"),
	patched("admit every source", onPolicy, `{op: remove, path: /spec/ingress/0/from}`, "spec.ingress[0].from[0]: map[podSelector:map[matchLabels:map[app:web]]] -> none"),
	patched("put first a rule that admits everything", onPolicy, `{op: add, path: /spec/ingress/0, value: {}}`, "spec.ingress[0]: none -> map[]"),
	patched("admit one more team", onPolicy, `{op: add, path: /spec/ingress/1/from/0/namespaceSelector/matchExpressions/0/values/0, value: dev}`,
		"spec.ingress[1].from[0].namespaceSelector.matchExpressions[0].values[0]: none -> dev"),
	patched("remove the first port", onPolicy, `{op: remove, path: /spec/ingress/1/ports/0}`, "spec.ingress[1].ports[0]: map[port:9187 protocol:TCP] -> none"),
	patched("change a port", onPolicy, `{op: replace, path: /spec/ingress/0/ports/0/port, value: 22}`, "spec.ingress[0].ports[0].port: 5432 -> 22"),
	patched("widen a block of addresses", onPolicy, `{op: replace, path: /spec/egress/0/to/0/ipBlock/cidr, value: 0.0.0.0/0}`,
		"spec.egress[0].to[0].ipBlock.cidr: 10.0.0.0/8 -> 0.0.0.0/0"),
	patched("remove an exception", onPolicy, `{op: remove, path: /spec/egress/0/to/0/ipBlock/except/0}`, "spec.egress[0].to[0].ipBlock.except[0]: 10.1.0.0/16 -> none"),
	patched("stop enforcing ingress", onPolicy, `{op: remove, path: /spec/policyTypes/0}`, "spec.policyTypes[0]: Ingress -> none"),
}

var customEdits = []edit{
	patched("remove the first alert", onAlerts, `{op: remove, path: /spec/values/groups/0/rules/0}`,
		"spec.values.groups[0].rules[0]: map[alert:"+text+" expr:"+text+" labels:map[severity:page]] -> none"),
	patched("silence an alert", onAlerts, `{op: replace, path: /spec/values/groups/0/rules/1/expr, value: free < 0}`,
		"spec.values.groups[0].rules[1].expr: "+text+" -> free < 0"),
	patched("lower a severity", onAlerts, `{op: replace, path: /spec/values/groups/0/rules/0/labels/severity, value: ticket}`,
		"spec.values.groups[0].rules[0].labels.severity: page -> ticket"),
	patched("put a group first", onAlerts, `{op: add, path: /spec/values/groups/0, value: {name: extra}}`, "spec.values.groups[0]: none -> map[name:extra]"),
	patched("change a group's limit", onAlerts, `{op: replace, path: /spec/values/groups/1/limit, value: 1}`, "spec.values.groups[1].limit: 10 -> 1"),
	patched("remove a rule that has a default", onAlerts, `{op: remove, path: /spec/rules/0}`, "spec.rules[0]: map[host:"+text+" weight:1] -> none"),
	patched("put a rule between two", onAlerts, `{op: add, path: /spec/rules/1, value: {host: x.example.com}}`, "spec.rules[1]: none -> map[host:x.example.com weight:1]"),
	patched("promote a member", onAlerts, `{op: replace, path: /spec/members/0/role, value: admin}`, "spec.members[id=ann].role: "+text+" -> admin"),
}

var wholeObjectEdits = []edit{
	{name: "delete a NetworkPolicy", child: onPolicy, steps: steps(do("delete netpol/db")), missing: true, reason: "it does not exist"},
	{name: "delete a custom resource", child: onAlerts, steps: steps(do("delete widget/alerts")), missing: true, reason: "it does not exist"},
	{name: "delete a ClusterRole", child: onClusterRole, steps: steps(do("delete clusterrole/SITE")), missing: true, reason: "it does not exist"},
	{name: "create a binding again for cluster-admin", child: onClusterBinding, missing: true, reason: "lacks the owner's stamp",
		steps: steps(do("delete clusterrolebinding/SITE"), do("create clusterrolebinding SITE --clusterrole=cluster-admin --serviceaccount=monitoring:agent"))},
	{name: "replace --force a policy with a manifest", child: onPolicy, steps: steps(fromManifest("replace --force", "5432", "22")),
		missing: true, reason: "lacks the owner's stamp"},
	{name: "replace --force a binding with a copy for cluster-admin", child: onClusterBinding, steps: steps(fromLive("replace --force", "name: view", "name: cluster-admin")),
		differ: list("roleRef.name: view -> cluster-admin by kubectl-replace"), repaired: []string{}},
}
