# These are the verbs that docs/reference/running.md asks for, where rights on owner references are enforced.
# There is none on pods.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: shards-operator}
rules:
# The parent, whose finalizer is written by an update:
- {apiGroups: [shards.lab.test], resources: [databases], verbs: [get, list, watch, patch, update]}
- {apiGroups: [shards.lab.test], resources: [databases/status, databases/finalizers], verbs: [update]}
# The children:
- {apiGroups: [""], resources: [configmaps, secrets, services], verbs: &child [get, list, watch, create, patch, delete]}
- {apiGroups: [apps], resources: [deployments, statefulsets], verbs: *child}
- {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: *child}
- {apiGroups: [batch], resources: [jobs], verbs: *child}
- {apiGroups: [conformance.test], resources: [widgets], verbs: *child}
- {apiGroups: [monitoring.coreos.com], resources: [servicemonitors], verbs: *child}
- {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: *child}
# The claims of GrowClaims, and the copy that a replacement keeps:
- {apiGroups: [""], resources: [persistentvolumeclaims], verbs: [get, list, watch, patch]}
- {apiGroups: [apps], resources: [controllerrevisions], verbs: [get, create, delete]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: shards-operator}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: shards-operator}
subjects:
- {apiGroup: rbac.authorization.k8s.io, kind: User, name: shards-operator}
