# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: A changed value is an edit.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {labels: {app: web}, name: edited-value, namespace: default}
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
  steps: [{do: ensure}, {changes: {$c/image: 'web:debug'}, do: update, manager: kubectl-edit}]
  typed: true
outcome:
  unstructured: {verdict: Edited, inSync: false}
  typed: {verdict: Edited, inSync: false}
  action: Skipped
  writes: 0
  dryRuns: 1
stored:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:9d78d8cb183b41777fa7157899febdb7d36eb6ea1b7fa8af7ead07756edd6cd9
      format.example.com/live-check: '{"v":1,"record":"jJBPSwMxEMW_y-s1YCsKNbcWqxfBQkFE6WG6HdZg_plMV8uS7y7ZlqUnMZeEvN_Me7wenhxD4zl8rdofKGT2At2DonnhlE3w0KAY81U3g8Kn8Xto3HO04egqq-BYaE9Cw5j3QUhM8Bm6LwqWdmzzaWOExmQzu329O6AUhRy5qUriaE1DGfq6BrDcSEhVcCTNx9MfG4RdtCQ8wBcx_uPaBC9kPKcM_d6DfTfc50IWUOjIHup7coy8XGUUNcrLS3lt1uGhRdkqGEdt_fvmna59nfGaQiGGJCez0XsdkkDPp_PpyE5uHhfzzRvKtmxLPb8BAAD__w.f3db7ecb"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    generation: 2
    labels: {app: web}
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}, 'f:labels': {'f:app': {}}},
        'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {
                  .: {}, 'f:env': {'k:{"name":"A"}': {.: {}, 'f:name': {}, 'f:value': {}}, 'k:{"name":"B"}': {.: {}, 'f:name': {}, 'f:value': {}}}, 'f:name': {},
                  'f:ports': {'k:{"containerPort":8080,"protocol":"TCP"}': {.: {}, 'f:containerPort': {}, 'f:name': {}}}}}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:30Z'
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"app"}': {'f:image': {}}}}}}}
      manager: kubectl-edit
      operation: Update
      time: '2027-01-01T05:52:30Z'
    name: edited-value
    namespace: default
    resourceVersion: '236'
    uid: f742eff8-10f4-4d61-a5d6-5b50dbb8252b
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
          image: web:debug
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
