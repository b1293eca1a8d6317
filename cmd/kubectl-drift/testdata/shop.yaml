apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop, labels: {app: web}}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec: {containers: [{name: app, image: "web:1", resources: {requests: {cpu: 0.2}}}]}
---
apiVersion: v1
kind: Service
metadata: {name: web, namespace: shop, labels: {app: web}}
spec: {selector: {app: web}, ports: [{port: 80}]}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: flags, namespace: shop}
data: {beta: "off", theme: dark}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: limits, namespace: shop}
data: {rate: "100"}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: routes, namespace: shop}
data: {home: /}
---
apiVersion: v1
kind: Secret
metadata: {name: db, namespace: shop}
stringData: {password: plantedvalue}
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: {name: web, namespace: shop}
spec: {maxReplicas: 3, targetCPUUtilizationPercentage: 70, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}
---
apiVersion: conformance.test/v1
kind: Widget
metadata: {name: edge, namespace: shop}
spec: {size: 1, rules: [{host: a}]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: shop-reader}
rules: [{apiGroups: [""], resources: [configmaps], verbs: [list]}]
