# What a platform team runs beside the shop.
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: log-shipper, labels: {app: log-shipper}}
spec:
  selector: {matchLabels: {app: log-shipper}}
  updateStrategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 10%}}
  template:
    metadata: {labels: {app: log-shipper}}
    spec:
      hostNetwork: false
      tolerations: [{operator: Exists}]
      topologySpreadConstraints: [{maxSkew: 1, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway}]
      containers:
      - name: shipper
        image: example.com/platform/shipper:2.0.3
        env: [{name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}]
        resources: {requests: {cpu: 0.05, memory: 64Mi}}
        volumeMounts: [{name: logs, mountPath: /var/log, readOnly: true}, {name: state, mountPath: /state, readOnly: false}]
      volumes: [{name: logs, hostPath: {path: /var/log}}, {name: state, emptyDir: {medium: Memory}}]
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: log-shipper, labels: {app: log-shipper}}
automountServiceAccountToken: false
imagePullSecrets: [{name: platform}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: log-shipper}
rules:
- {apiGroups: [""], resources: [pods, namespaces], verbs: [get, list, watch]}
- {nonResourceURLs: [/metrics], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: log-shipper}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: log-shipper}
subjects: [{kind: ServiceAccount, name: log-shipper, namespace: platform}]
---
apiVersion: v1
kind: Namespace
metadata: {name: platform, labels: {team: platform, pod-security.kubernetes.io/warn: baseline}}
---
apiVersion: v1
kind: LimitRange
metadata: {name: defaults}
spec: {limits: [{type: PersistentVolumeClaim, max: {storage: 1Ti}}]}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: batch}
spec: {hard: {count/replicationcontrollers: "500", count/podtemplates: "500"}}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: platform}
value: 100000
globalDefault: false
description: Keeps the platform's pods on their nodes.
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: cold, labels: {tier: cold}}
provisioner: example.com/disk
allowVolumeExpansion: true
mountOptions: [noatime]
parameters: {type: hdd}
---
apiVersion: conformance.test/v1
kind: Widget
metadata: {name: edge}
spec:
  size: 3
  version: "1.10"
  balancer: {enabled: false}
  zones: [east, west]
  rules: [{host: a.example.com, weight: 80}, {host: b.example.com}]
  members: [{id: one, role: lead}, {id: two}]
  gateways: [{port: 53, protocol: UDP, note: dns}, {port: 443, note: web}]
  values: {retries: 3, tls: {enabled: true}}
