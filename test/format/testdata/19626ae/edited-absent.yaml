# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: A value in a field that was to stay absent is an edit.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {labels: {app: web}, name: edited-absent, namespace: default}
    spec:
      minReadySeconds: 0
      paused: false
      replicas: 2
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
          - args: []
            env: [{name: A, value: a}, {name: B, value: b}]
            image: web:1
            name: app
            ports: [{containerPort: 8080, name: http}]
            workingDir: ''
          hostNetwork: false
  steps: [{do: ensure}, {changes: {/spec/minReadySeconds: 5}, do: update, manager: kubectl-edit}]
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
      format.example.com/live-check: '{"v":1,"intent":"d415f1059ad091b0e589d189fb5f417e","absent":["spec.minReadySeconds","spec.paused","spec.template.spec.containers[name=app].args","spec.template.spec.containers[name=app].workingDir","spec.template.spec.hostNetwork"],"record":"jJBBawIxEIX_y_MaqJaW2twUbXsoRSqU0uJh3J2uwWwSklGRZf97SRTxVJpTeO_NzMfr4KhlaDzM65fJCAqJnUB3oGA-OCbjHTQohHSzz_bWuBoaMw7WH9ucVWhZqCahMuacFxLjXYLuegVLa7bptDFAY7Ac3X8-7tD3CilwlZ3WuHem-rjkyrs6QQ8VAu0S19A_ZBMrRA7WVJSgbzOj5Up8LLMk1eb1jyPCbbAkXMJXpP8Bq7wTMo5jgv7uQLHJn5UCu31Rzu1NoLAnu8v_wTHwdJ7Qq4s9vbYXZuGfGvQrBdNSk7UDr3Uu9xzPPArBRzmdvVAsfBTo8XA8vGQHd8-T8fKrrDv4uDWumZkIjaJsfJI3lmycm-zz-w0AAP__.cb910d85"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    generation: 2
    labels: {app: web}
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}, 'f:labels': {'f:app': {}}},
        'f:spec': {'f:paused': {}, 'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {
                  .: {}, 'f:args': {}, 'f:env': {'k:{"name":"A"}': {.: {}, 'f:name': {}, 'f:value': {}}, 'k:{"name":"B"}': {.: {}, 'f:name': {}, 'f:value': {}}},
                  'f:image': {}, 'f:name': {}, 'f:ports': {'k:{"containerPort":8080,"protocol":"TCP"}': {.: {}, 'f:containerPort': {}, 'f:name': {}}}, 'f:workingDir': {}}},
              'f:hostNetwork': {}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:30Z'
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:spec': {'f:minReadySeconds': {}}}
      manager: kubectl-edit
      operation: Update
      time: '2027-01-01T05:52:30Z'
    name: edited-absent
    namespace: default
    resourceVersion: '227'
    uid: 1f191805-3760-43a8-a132-96c4748c3819
  spec:
    minReadySeconds: 5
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
