# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: A pull secret that desired gives twice was merged into one.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {labels: {app: web}, name: repeated-pull-secret, namespace: default}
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
          imagePullSecrets: [{name: a}, {name: a}]
  steps: [{do: ensure}]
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
      format.example.com/last-applied-hash: v1:8449e3b4a217baa2478d37bce0cafdc7a7a7ac6ab7c6d57faec471e66ad46832
      format.example.com/live-check: '{"v":1,"live":"v1:42303dde9848fa7b4eba43d881a78028a8c39caa9af470d7166dfcc6f2327153","record":"jJBPS0MxEMS_y_QasBXFmluLfxA8PCiIKD1s06VG849kWymPfHdJWx89ibkkZH47M2yPQJ6hccOufD5BoXAQ6B6U7AvnYmOABqVULnYTKHzZsIbGHScX976xCp6F1iR0GAshComNoUD3VcHRil05OiZojBaT69fbLWpVKIlNUzInZw0V6MtWwLGRmJvgSczH8x8Owj45Ej7AZzX-k2piELKBc4F-78Fhd7hPC5lBYUdu296jfeL5fUFVgzw_lzvbxYcN6lLBetq0v29e6bavE95aKKSY5Rg2ZHcxC_R0PB0P7OjqcTZdvKEuB8Nu69yCTebT-K9rY9r5CQAA__8.84022910"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    generation: 1
    labels: {app: web}
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}, 'f:labels': {'f:app': {}}},
        'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {
                  .: {}, 'f:env': {'k:{"name":"A"}': {.: {}, 'f:name': {}, 'f:value': {}}, 'k:{"name":"B"}': {.: {}, 'f:name': {}, 'f:value': {}}}, 'f:image': {},
                  'f:name': {}, 'f:ports': {'k:{"containerPort":8080,"protocol":"TCP"}': {.: {}, 'f:containerPort': {}, 'f:name': {}}}}}, 'f:imagePullSecrets': {
                'k:{"name":"a"}': {}}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:30Z'
    name: repeated-pull-secret
    namespace: default
    resourceVersion: '273'
    uid: 48a4c452-f19d-4ed3-b357-d40b058f6d63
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
        imagePullSecrets: [{name: a}]
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status: {}
