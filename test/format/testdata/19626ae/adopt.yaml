# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: An object that was taken over lists the manager as adopted, and is not taken over again.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {labels: {app: web}, name: adopt, namespace: default}
    spec:
      replicas: 2
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
          - env: [{name: A, value: a}, {name: B, value: b}]
            image: web:1
            name: app
            ports: [{containerPort: 8080, name: http}]
  options: {adopt: [manager]}
  steps: [{changes: {$c/args: [--old]}, do: create, manager: manager}, {do: ensure}]
  typed: true
outcome:
  unstructured: {verdict: Intact, inSync: true}
  typed: {verdict: Intact, inSync: true}
  action: Unchanged
  writes: 0
  dryRuns: 0
stored:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:9d78d8cb183b41777fa7157899febdb7d36eb6ea1b7fa8af7ead07756edd6cd9
      format.example.com/live-check: '{"v":1,"adopted":["manager"],"record":"jJBPawIxEMW_y_MaqJYWNDelfw4tRRCKtOxhXAcbmn8k4xZZ8t1LVlk8leaSkPebeY_Xw5NjaLxsF1t6g0JmL9A9KJp3TtkEDw2KMd90Myh8G7-HxgNHG06usgqOhfYkNIx5H4TEBJ-h-6Jgacc2nzdGaEw2s_vt4ohSFHLktiqJozUtZejbGsByKyFVwZG0X69_bBB20ZLwAF_F-I9rG7yQ8Zwy9GcP9t1wXwpZQqEje6zvySny6jGjqFFeXctrsw5PB5RGwTg61L8f3una1wWvKRRiSHI2G73XIQn0fDqfjuzk7nk533ygNKUp9fwGAAD__w.ec7ce724"}'
    creationTimestamp: '2027-01-01T05:52:29Z'
    generation: 2
    labels: {app: web}
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}, 'f:labels': {'f:app': {}}},
        'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {
                  .: {}, 'f:env': {'k:{"name":"A"}': {.: {}, 'f:name': {}, 'f:value': {}}, 'k:{"name":"B"}': {.: {}, 'f:name': {}, 'f:value': {}}}, 'f:image': {},
                  'f:name': {}, 'f:ports': {'k:{"containerPort":8080,"protocol":"TCP"}': {.: {}, 'f:containerPort': {}, 'f:name': {}}}}}}}}}
      manager: format.example.com
      operation: Apply
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}}}
      manager: format.example.com
      operation: Update
      time: '2027-01-01T05:52:29Z'
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:labels': {.: {}, 'f:app': {}}}, 'f:spec': {'f:template': {'f:metadata': {'f:labels': {.: {}, 'f:app': {}}}}}}
      manager: manager
      operation: Update
      time: '2027-01-01T05:52:29Z'
    name: adopt
    namespace: default
    resourceVersion: '216'
    uid: 78d4384a-a9b5-4483-b474-dc9478833e1b
  spec:
    progressDeadlineSeconds: 600
    replicas: 2
    revisionHistoryLimit: 10
    selector: {matchLabels: {app: web}}
    strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}
    template:
      metadata: {labels: {app: web}}
      spec:
        containers:
        - env: [{name: A, value: a}, {name: B, value: b}]
          image: web:1
          imagePullPolicy: IfNotPresent
          name: app
          ports: [{containerPort: 8080, name: http, protocol: TCP}]
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status: {}
