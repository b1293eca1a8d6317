# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: Another manager's label and sidecar are no edit.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {labels: {app: web}, name: additions, namespace: default}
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
  steps:
  - {do: ensure}
  - changes: {$pod/containers/-: {image: 'proxy:1', name: proxy}, /metadata/labels/mesh: 'on'}
    do: update
    manager: mesh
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
      format.example.com/live-check: '{"v":1,"record":"jJDPSjMxFMXf5XQb-NpPhZpdq9WNi0JFRBnkdnqpwfwjuR0pQ95dMi1DV2I2CTm_e8_h9PDkGBrx4_nqbgWFzF6ge1A0L5yyCR4aFGP-182g8GX8Dhr3HG04usoqOBbakdAw5n0QEhN8hu6LgqUt23zaGKEx2cxuXm8PKEUhR26rkjha01KG_l8DWG4lpCo4kvbz6ZcNwi5aEh7gixh_cW2DFzKeU4Z-78G-G-5zIQsodGQP9T05Rl6uMooa5eWlvDbr8LBHaRSMo339--atrn2d8ZpCIYYkJ7PRex2SQM-n8-nITq4fF_PNG0pTmlLPTwAAAP__.18232e05"}'
    creationTimestamp: '2027-01-01T05:52:29Z'
    generation: 2
    labels: {app: web, mesh: 'on'}
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}, 'f:labels': {'f:app': {}}},
        'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {
                  .: {}, 'f:env': {'k:{"name":"A"}': {.: {}, 'f:name': {}, 'f:value': {}}, 'k:{"name":"B"}': {.: {}, 'f:name': {}, 'f:value': {}}}, 'f:image': {},
                  'f:name': {}, 'f:ports': {'k:{"containerPort":8080,"protocol":"TCP"}': {.: {}, 'f:containerPort': {}, 'f:name': {}}}}}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:29Z'
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:labels': {'f:mesh': {}}}, 'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"proxy"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {},
                  'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}}}}}
      manager: mesh
      operation: Update
      time: '2027-01-01T05:52:29Z'
    name: additions
    namespace: default
    resourceVersion: '209'
    uid: cacbc6df-d3cf-49c8-a99d-8042892a7ac5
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
        - image: proxy:1
          imagePullPolicy: IfNotPresent
          name: proxy
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status: {}
