# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: The server respells quantities, and the digests go by their values.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {labels: {app: web}, name: quantities, namespace: default}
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
            resources: {requests: {cpu: 0.2, memory: 1024Mi}}
  steps: [{do: ensure}]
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
      format.example.com/last-applied-hash: v1:3055b79ae78e21ce439b71a63cd0096a3eefcad50447712fc74b9cdc80490127
      format.example.com/live-check: '{"v":1,"record":"jFFNSwMxFPwv02vAbalQc2tRe5FSKIgoPbxuHzWYL5O3lbLkv0u2WnoSc8kjM5kZ5vXw5Bga8_3qMF1BIbMX6B4UzTOnbIKHBsWYb45jKHwYv4fGPUcbTq5yFRwL7Ulo-OZ9EBITfIbui4KlHdt8VozQGG3Gty93HUpRyJHbiiSO1rSUoSc1gOVWQqqAI2nfn_5QEHbRkvBAvorxH9c2eCHjOWXotx7sj8P9WwgUjmS7Oo9OkRcPGUVd4MU1vDbr8HhA2SoYR4f69sU7Xfv6odcUCjEkOZtdvNchCfSsmTUX7mi6nM82r4Nc4hy61HI-1_TZcZZhbmMHjUnTuGEBLqQTNMZLg1LKttTzHQAA__8.ba545c97"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    generation: 1
    labels: {app: web}
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}, 'f:labels': {'f:app': {}}},
        'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {
                  .: {}, 'f:env': {'k:{"name":"A"}': {.: {}, 'f:name': {}, 'f:value': {}}, 'k:{"name":"B"}': {.: {}, 'f:name': {}, 'f:value': {}}}, 'f:image': {},
                  'f:name': {}, 'f:ports': {'k:{"containerPort":8080,"protocol":"TCP"}': {.: {}, 'f:containerPort': {}, 'f:name': {}}}, 'f:resources': {'f:requests': {
                      'f:cpu': {}, 'f:memory': {}}}}}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:30Z'
    name: quantities
    namespace: default
    resourceVersion: '268'
    uid: b6ea5253-69a9-463f-9de8-45dab4e14a6c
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
          resources: {requests: {cpu: 200m, memory: 1Gi}}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status: {}
