apiVersion: v1
kind: ServiceAccount
metadata:
  name: app-operator
  namespace: default
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: app-operator
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: app-operator
subjects:
- kind: ServiceAccount
  name: app-operator
  namespace: default
