# A small web shop, written as such things usually are.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: storefront
  labels: &labels {app.kubernetes.io/name: storefront, app.kubernetes.io/part-of: shop, app.kubernetes.io/component: web, app.kubernetes.io/version: 4.2.0}
spec:
  replicas: 3
  selector: {matchLabels: {app.kubernetes.io/name: storefront}}
  strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}
  template:
    metadata:
      labels: *labels
      annotations: {kubectl.kubernetes.io/default-container: web}
    spec:
      serviceAccountName: storefront
      nodeSelector: {kubernetes.io/os: linux}
      securityContext: {runAsNonRoot: true, runAsUser: 10001, fsGroup: 10001, seccompProfile: {type: RuntimeDefault}}
      containers:
      - name: web
        image: example.com/shop/storefront:4.2.0
        args: [--listen=:8080, --catalog=http://catalog:8080, --log-format=json]
        env:
        - {name: CURRENCY, value: EUR}
        - {name: CACHE_TTL, value: 90s}
        - {name: DB_PASSWORD, valueFrom: {secretKeyRef: {name: orders, key: password}}}
        ports: [{name: http, containerPort: 8080}]
        readinessProbe: {httpGet: {path: /ready, port: http}, periodSeconds: 5}
        livenessProbe: {httpGet: {path: /live, port: http}, initialDelaySeconds: 10}
        resources: {requests: {cpu: 250m, memory: 256Mi}, limits: {memory: 512Mi}}
        securityContext: &confined {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
        volumeMounts:
        - {name: settings, mountPath: /etc/storefront, readOnly: true}
        - {name: scratch, mountPath: /tmp}
      - name: metrics
        image: example.com/shop/exporter:1.9.1
        args: [--scrape=http://127.0.0.1:8080/stats, --listen=:9102]
        ports: [{name: metrics, containerPort: 9102}]
        resources: {requests: {cpu: 10m, memory: 24Mi}, limits: {cpu: 50m, memory: 48Mi}}
        securityContext: *confined
      volumes:
      - {name: settings, configMap: {name: storefront}}
      - {name: scratch, emptyDir: {}}
---
apiVersion: v1
kind: Service
metadata: {name: storefront, labels: {app.kubernetes.io/name: storefront}}
spec:
  selector: {app.kubernetes.io/name: storefront}
  ports: [{name: http, port: 80, targetPort: http}, {name: metrics, port: 9102}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: storefront, labels: {app.kubernetes.io/name: storefront}}
data:
  theme: dark
  settings.toml: |
    [checkout]
    guests = true
    banner = "Free <b>shipping</b> über 50 €"
---
apiVersion: v1
kind: Secret
metadata: {name: orders, labels: {app.kubernetes.io/name: orders}}
stringData: {user: shop, password: not-a-real-one}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: storefront, annotations: {example.com/rate-limit: "100"}}
spec:
  ingressClassName: public
  tls: [{hosts: [shop.example.com], secretName: shop-tls}]
  rules:
  - host: shop.example.com
    http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: storefront, port: {name: http}}}}]}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: storefront}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: storefront}
  minReplicas: 2
  maxReplicas: 10
  metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 70}}}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: storefront}
spec: {minAvailable: 50%, selector: {matchLabels: {app.kubernetes.io/name: storefront}}}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: orders}
spec:
  podSelector: {matchLabels: {app.kubernetes.io/name: orders}}
  policyTypes: [Ingress]
  ingress: [{from: [{podSelector: {matchLabels: {app.kubernetes.io/name: storefront}}}], ports: [{port: 5432, protocol: TCP}]}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: orders, labels: {app.kubernetes.io/name: orders}}
spec:
  serviceName: orders
  replicas: 2
  selector: {matchLabels: {app.kubernetes.io/name: orders}}
  template:
    metadata: {labels: {app.kubernetes.io/name: orders}}
    spec:
      terminationGracePeriodSeconds: 120
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app.kubernetes.io/name: orders}}}
      containers:
      - name: db
        image: example.com/shop/db:16.4
        envFrom: [{secretRef: {name: orders}}]
        ports: [{name: sql, containerPort: 5432}]
        readinessProbe: {exec: {command: [ready, --quiet]}}
        resources: {requests: {cpu: "1", memory: 2Gi}}
        volumeMounts: [{name: data, mountPath: /var/lib/db}]
  volumeClaimTemplates:
  - metadata: {name: data}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 20Gi}}}
---
apiVersion: v1
kind: Service
metadata: {name: orders}
spec: {clusterIP: None, selector: {app.kubernetes.io/name: orders}, ports: [{name: sql, port: 5432}]}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: backup}
spec:
  schedule: 17 3 * * *
  concurrencyPolicy: Forbid
  successfulJobsHistoryLimit: 0
  jobTemplate:
    spec:
      backoffLimit: 2
      template:
        spec:
          restartPolicy: OnFailure
          containers: [{name: dump, image: "example.com/shop/db:16.4", command: [dump, --all], env: [{name: TARGET, value: /backups}]}]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: backups, labels: {app.kubernetes.io/name: backup}}
spec: {accessModes: [ReadWriteOnce], storageClassName: cold, resources: {requests: {storage: 100Gi}}}
