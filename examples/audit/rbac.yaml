# An auditor for the namespace shop. It reads the kinds that the example operator creates.
apiVersion: v1
kind: ServiceAccount
metadata: {name: drift-auditor, namespace: shop}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: drift-auditor, namespace: shop}
rules:
# The children. Secrets are left out, because whoever may list them may read their values.
- {apiGroups: [""], resources: [configmaps, persistentvolumeclaims, services], verbs: [get, list]}
- {apiGroups: [apps], resources: [deployments], verbs: [get, list]}
- {apiGroups: [networking.k8s.io], resources: [ingresses], verbs: [get, list]}
# The ReplicaSets, which show what kubectl rollout undo has changed.
- {apiGroups: [apps], resources: [replicasets], verbs: [list]}
# The parents, for their pauses and their inventories.
- {apiGroups: [apps.example.com], resources: [apps], verbs: [get, list]}
# The events that kubectl drift explain shows.
- {apiGroups: [""], resources: [events], verbs: [list]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: drift-auditor, namespace: shop}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: drift-auditor}
subjects:
- {kind: ServiceAccount, name: drift-auditor, namespace: shop}
