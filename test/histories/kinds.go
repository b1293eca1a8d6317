package histories

const (
	selected = "selector: {matchLabels: {app: x}}, template: {metadata: {labels: {app: x}}, spec: {containers: [{name: app}]}}"
	backend  = "{service: {name: web, port: {number: 80}}}"
	// secretMark is in every value of a Secret. Its length is a multiple of three, so that it shows in base64 too.
	secretMark = "S3CR3T"
	// nodePort stands for a port that is the worker's own.
	nodePort = "31999"
)

// kinds are what histories are played on. Gadget and Blob are defined in testdata/crds.
// A new kind, slot or choice changes the histories that every seed gives.
var kinds = withMetadata(
	workload("Deployment", "apps/v1", "{spec: {"+selected+"}}", "spec.template",
		optional("spec.replicas", "2", "0", "5"),
		optional("spec.minReadySeconds", "5", "0"),
		optional("spec.paused", "true", "false"),
		optional("spec.strategy", "{type: Recreate}", "{type: RollingUpdate, rollingUpdate: {maxSurge: 1}}", "{rollingUpdate: {maxUnavailable: 0}}"),
	),
	workload("StatefulSet", "apps/v1", "{spec: {serviceName: x, "+selected+"}}", "spec.template",
		optional("spec.replicas", "2", "0", "5"),
		optional("spec.updateStrategy", "{type: OnDelete}", "{type: RollingUpdate, rollingUpdate: {partition: 1}}", "{type: RollingUpdate}"),
		optional("spec.persistentVolumeClaimRetentionPolicy", "{whenDeleted: Delete}", "{whenScaled: Delete}"),
		required("spec.volumeClaimTemplates", "[{metadata: {name: d}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]"),
	),
	workload("CronJob", "batch/v1", "{spec: {jobTemplate: {spec: {template: {spec: {restartPolicy: Never, containers: [{name: app}]}}}}}}", "spec.jobTemplate.spec.template",
		required("spec.schedule", "'@daily'", "'@hourly'"),
		optional("spec.suspend", "false", "true"),
		optional("spec.concurrencyPolicy", "Forbid", "Replace"),
		optional("spec.jobTemplate.spec.backoffLimit", "0", "2"),
	),
	&kind{
		name: "Service", apiVersion: "v1", base: "{spec: {ports: [{port: 80, name: http}]}}",
		keys:   map[string]string{"ports": "port"},
		lists:  []string{"spec.ports"},
		ignore: "spec.sessionAffinity", watch: "spec.selector", exact: "spec.ports",
		slots: []slot{
			combined("spec.type := ClusterIP", "spec.type := NodePort", "spec.type := LoadBalancer",
				"spec.type := LoadBalancer; spec.externalTrafficPolicy := Local; spec.loadBalancerSourceRanges := [192.0.2.0/24]",
				"spec.type := NodePort; spec.ports[port=80].nodePort := "+nodePort,
				"spec.type := ExternalName; spec.externalName := db.invalid", "spec.clusterIP := None"),
			optional("spec.selector", "{app: x}", "{app: z}", "{app: x, track: blue}"),
			optional("spec.ports[port=80].targetPort", "8080", "http"),
			optional("spec.ports[port=80].appProtocol", "http", "h2c"),
			optional("spec.ports[port=443]", "{name: https}", "{name: tls, targetPort: 8443}"),
			combined("spec.ports[port=9090] := {name: metrics}", "spec.ports[port=9091] := {name: metrics}"),
			combined("spec.sessionAffinity := ClientIP", "spec.sessionAffinity := ClientIP; spec.sessionAffinityConfig := {clientIP: {timeoutSeconds: 60}}"),
			optional("spec.publishNotReadyAddresses", "true", "false"),
			optional("spec.internalTrafficPolicy", "Local"),
			optional("spec.ipFamilyPolicy", "PreferDualStack"),
			theirs("spec.ports[port=15000]", "{name: debug}"),
		},
	},
	&kind{
		name: "ConfigMap", apiVersion: "v1", base: "{}",
		ignore: "data.a", watch: "data.b", exact: "data",
		slots: []slot{
			optional("data.a", "one", "two", "''"),
			optional("data.b", "one", "two"),
			combined("data.c := text", "binaryData.c := AAEC"),
			optional("binaryData.d", "AAEC", "AQID"),
			theirs("data.theirs", "x", "z"),
		},
	},
	&kind{
		name: "Secret", apiVersion: "v1", base: "{}",
		ignore: "data.a", watch: "data.b", exact: "data",
		slots: []slot{
			optional("data.a", "UzNDUjNUYTE=", "UzNDUjNUYTI=", "''"),
			optional("data.b", "UzNDUjNUYjE=", "UzNDUjNUYjI="),
			combined("stringData.c := S3CR3Tc1", "stringData.c := S3CR3Tc2", "data.c := UzNDUjNUYzM="),
			theirs("data.theirs", "UzNDUjNUdDE=", "UzNDUjNUdDI="),
		},
	},
	&kind{
		name: "Role", apiVersion: "rbac.authorization.k8s.io/v1", base: "{}",
		ignore: "metadata.labels.tier", watch: "rules", exact: "rules",
		slots: []slot{
			optional("rules", "[{apiGroups: [''], resources: [pods], verbs: [get]}]", "[{apiGroups: [''], resources: [pods], verbs: [get, list]}]",
				"[{apiGroups: [''], resources: [pods], verbs: [get]}, {apiGroups: [''], resources: [secrets], verbs: ['*']}]"),
		},
	},
	&kind{
		name: "RoleBinding", apiVersion: "rbac.authorization.k8s.io/v1", base: "{roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: r}}",
		ignore: "metadata.labels.tier", watch: "subjects", exact: "subjects",
		slots: []slot{
			optional("subjects",
				"[{kind: User, name: ann}]",
				"[{kind: User, name: ann}, {kind: Group, name: ops}]",
				"[{kind: ServiceAccount, name: sa, namespace: stress}]"),
		},
	},
	&kind{
		name: "NetworkPolicy", apiVersion: "networking.k8s.io/v1", base: "{}",
		ignore: "spec.ingress", watch: "spec.ingress", exact: "spec",
		slots: []slot{
			required("spec.podSelector", "{}", "{matchLabels: {app: x}}", "{matchLabels: {app: z}}"),
			optional("spec.ingress",
				"[{ports: [{port: 80}]}]",
				"[{}]",
				"[{from: [{podSelector: {}}]}]",
				"[{from: [{namespaceSelector: {}, podSelector: {matchLabels: {a: b}}}]}]"),
			optional("spec.egress", "[{ports: [{port: 53, protocol: UDP}]}]", "[{}]"),
			optional("spec.policyTypes", "[Ingress, Egress]", "[Ingress]", "[Egress]"),
		},
	},
	&kind{
		name: "Ingress", apiVersion: "networking.k8s.io/v1", base: "{}",
		ignore: "spec.tls", watch: "spec.rules", exact: "spec",
		slots: []slot{
			required("spec.rules",
				"[{host: a.invalid, http: {paths: [{path: /, pathType: Prefix, backend: "+backend+"}]}}]",
				"[{host: b.invalid}, {host: a.invalid}]"),
			optional("spec.defaultBackend", backend, "{service: {name: web, port: {name: http}}}", "{resource: {kind: Bucket, name: b}}"),
			optional("spec.tls", "[{hosts: [a.invalid], secretName: s}]", "[{secretName: t}]"),
			optional("spec.ingressClassName", "one", "two"),
		},
	},
	&kind{
		name: "HorizontalPodAutoscaler", apiVersion: "autoscaling/v2", base: "{spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: x}}}",
		ignore: "spec.minReplicas", watch: "spec.maxReplicas", exact: "spec",
		slots: []slot{
			required("spec.maxReplicas", "5", "9"),
			optional("spec.minReplicas", "2", "3"),
			optional("spec.metrics",
				"[{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}}]",
				"[{type: Resource, resource: {name: memory, target: {type: AverageValue, averageValue: 1024Mi}}}]"),
			optional("spec.behavior.scaleDown", "{stabilizationWindowSeconds: 60}", "{selectPolicy: Disabled}"),
			optional("spec.behavior.scaleUp", "{policies: [{type: Pods, value: 1, periodSeconds: 60}]}", "{stabilizationWindowSeconds: 0}"),
		},
	},
	&kind{
		name: "PodDisruptionBudget", apiVersion: "policy/v1", base: "{spec: {}}",
		ignore: "spec.unhealthyPodEvictionPolicy", watch: "spec.selector", exact: "spec",
		slots: []slot{
			combined("spec.minAvailable := 1", "spec.minAvailable := 50%", "spec.maxUnavailable := 1", "spec.maxUnavailable := 0"),
			optional("spec.selector", "{matchLabels: {app: x}}", "{}", "{matchExpressions: [{key: a, operator: Exists}]}"),
			optional("spec.unhealthyPodEvictionPolicy", "AlwaysAllow", "IfHealthyBudget"),
		},
	},
	&kind{
		name: "ServiceAccount", apiVersion: "v1", base: "{}",
		keys:   map[string]string{"secrets": "name"},
		lists:  []string{"secrets"},
		ignore: "imagePullSecrets", watch: "automountServiceAccountToken", exact: "secrets",
		slots: []slot{
			optional("automountServiceAccountToken", "false", "true"),
			optional("imagePullSecrets", "[{name: a}]", "[{name: a}, {name: b}]"),
			optional("secrets[name=a]", "{}"),
			optional("secrets[name=b]", "{}"),
			theirs("secrets[name=token]", "{}"),
		},
	},
	&kind{
		name: "Gadget", apiVersion: "stress.test/v1", base: "{spec: {}}",
		keys:   map[string]string{"routes": "name", "ports": "port", "tags": ""},
		lists:  []string{"spec.routes", "spec.ports"},
		ignore: "spec.size", watch: "spec.routes", exact: "spec",
		slots: []slot{
			optional("spec.size", "2", "0", "1"),
			optional("spec.note", "a", "''"),
			optional("spec.enabled", "false", "true"),
			optional("spec.ratio", "0.5", "2"),
			optional("spec.args", "[a]", "[a, b]", "[]"),
			optional("spec.tags[=a]", "a"),
			optional("spec.tags[=b]", "b"),
			optional("spec.params.a", "one", "two"),
			optional("spec.params.b", "one"),
			optional("spec.match", "{a: b}", "{c: d}", "{}"),
			optional("spec.steps", "[{run: a}]", "[{run: a, retries: 0}, {run: b}]"),
			optional("spec.routes[name=a]", "{to: x}", "{to: z, weight: 0}", "{}"),
			optional("spec.routes[name=b]", "{to: x}", "{weight: 5}"),
			optional("spec.ports[port=80]", "{label: a}", "{label: b, protocol: TCP}"),
			optional("spec.ports[port=81]", "{}"),
			optional("spec.tls", "{secret: a}", "{secret: b, mode: lax}"),
			optional("spec.store", "{s3: {bucket: a}}", "{disk: {path: /a}}", "{disk: {}}"),
			theirs("spec.tags[=theirs]", "theirs"),
			theirs("spec.params.theirs", "x"),
			theirs("spec.routes[name=theirs]", "{to: q}"),
			theirs("spec.tls.ca", "x"),
		},
	},
	&kind{
		name: "Blob", apiVersion: "stress.test/v1", base: "{spec: {}}",
		ignore: "spec.size", watch: "spec.conf", exact: "spec",
		slots: []slot{
			optional("spec.size", "1", "0", "big"),
			optional("spec.conf.a", "one", "two", "false"),
			optional("spec.conf.deep.b", "1", "2"),
			optional("spec.list", "[a]", "[{name: a, v: 1}, {name: b}]", "[]"),
			optional("spec.shape", "{a: 1}", "{b: 2}", "{}", "text", "[1]"),
			theirs("spec.conf.theirs", "x"),
			theirs("spec.extra", "{k: v}"),
		},
	},
)

// withMetadata gives each kind the slots of its labels, annotations and finalizers.
func withMetadata(kinds ...*kind) []*kind {
	for _, k := range kinds {
		k.slots = append(k.slots,
			optional("metadata.labels.tier", "web", "db"),
			optional("metadata.annotations.note", "a", "b"),
			optional("metadata.finalizers[=stress.test/ours]", "stress.test/ours"),
			theirs("metadata.labels.team", "red", "blue"),
			theirs("metadata.annotations.ticket", "T1"),
		)
		if k.keys == nil {
			k.keys = map[string]string{}
		}
		k.keys["finalizers"] = ""
	}
	return kinds
}
