package histories

// workload is a kind with a pod template at that path, and with some slots of its own.
func workload(name, apiVersion, base, template string, own ...slot) *kind {
	pod := template + ".spec"
	app := pod + ".containers[name=app]"
	return &kind{
		name: name, apiVersion: apiVersion, base: base,
		slots: append(own, podSlots(template)...),
		keys: map[string]string{
			"containers": "name", "initContainers": "name", "env": "name",
			"volumes": "name", "volumeMounts": "mountPath", "ports": "containerPort",
		},
		lists:  []string{pod + ".containers", pod + ".initContainers", app + ".env"},
		ignore: app + ".resources", watch: app + ".image", exact: pod,
	}
}

func podSlots(template string) []slot {
	pod := template + ".spec"
	app := pod + ".containers[name=app]"
	return []slot{
		required(app+".image", "app:1", "app:2", "app:latest"),
		optional(app+".args", "[a]", "[a, b]", "[b, a]"),
		optional(app+".env[name=A]", "{value: one}", "{value: two}",
			"{valueFrom: {secretKeyRef: {name: s, key: k}}}", "{valueFrom: {fieldRef: {fieldPath: metadata.name}}}"),
		optional(app+".env[name=B]", "{value: $(A)}", "{value: b}", "{}"),
		optional(app+".ports[containerPort=80]", "{name: http}", "{name: web}"),
		optional(app+".ports[containerPort=9090]", "{name: metrics}", "{}"),
		optional(app+".resources.limits.memory", "1Gi", "2048Mi"),
		optional(app+".resources.requests.cpu", "100m", `"0.5"`),
		optional(app+".readinessProbe", "{httpGet: {path: /, port: 80}}", "{tcpSocket: {port: 80}}", "{httpGet: {path: /ok, port: 80}, periodSeconds: 5}"),
		optional(app+".securityContext.privileged", "false", "true"),
		optional(app+".imagePullPolicy", "Always", "Never"),
		optional(pod+".containers[name=side]", "{image: 'side:1'}", "{image: 'side:2', args: [x]}"),
		optional(pod+".initContainers[name=first]", "{image: 'init:1'}", "{image: 'init:2'}"),
		optional(pod+".initContainers[name=second]", "{image: 'init:1', args: [two]}"),
		combined(pod+".volumes[name=v] := {emptyDir: {}}; "+app+".volumeMounts[mountPath=/v] := {name: v}",
			pod+".volumes[name=v] := {configMap: {name: c}}; "+app+".volumeMounts[mountPath=/v] := {name: v, readOnly: true}",
			pod+".volumes[name=v] := {secret: {secretName: s}}; "+app+".volumeMounts[mountPath=/w] := {name: v}"),
		optional(pod+".nodeSelector", "{disk: ssd}", "{disk: hdd, zone: a}"),
		optional(pod+".tolerations", "[{key: a, operator: Exists}]", "[{key: b, operator: Exists}]"),
		optional(pod+".serviceAccountName", "one", "two"),
		optional(pod+".terminationGracePeriodSeconds", "0", "60"),
		optional(pod+".securityContext.runAsUser", "1000", "0"),
		optional(template+".metadata.annotations.checksum", "a", "b"),
		theirs(template+".metadata.annotations.restartedAt", "monday", "tuesday"),
		theirs(pod+".containers[name=mesh]", "{image: 'mesh:1'}"),
		theirs(app+".env[name=DEBUG]", "{value: 'yes'}"),
		theirs(app+".resources.limits.cpu", `"2"`),
		theirs(pod+".containers[name=logs]", "{image: 'logs:1', volumeMounts: [{name: v, mountPath: /logs}]}", "{image: 'logs:1', args: [x]}"),
		theirs(app+".ports[containerPort=5005]", "{name: debug}", "{}"),
		theirs(app+".resources.requests.memory", "1500Mi"),
		optional(app+".lifecycle.preStop", "{exec: {command: [stop]}}", "{sleep: {seconds: 5}}"),
		optional(pod+".affinity.podAntiAffinity", "{requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: a}]}",
			"{preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, podAffinityTerm: {topologyKey: a}}]}"),
		combined(pod+".hostNetwork := true; "+pod+".dnsPolicy := ClusterFirstWithHostNet",
			pod+".dnsPolicy := None; "+pod+".dnsConfig := {nameservers: [192.0.2.1]}"),
	}
}
