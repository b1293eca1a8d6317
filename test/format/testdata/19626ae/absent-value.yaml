# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: Arguments that a webhook drops are noted as absent, and are not written again.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {labels: {app: web, mutate: drop-args}, name: absent-value, namespace: default}
    spec:
      replicas: 2
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
          - args: [--verbose]
            env: [{name: A, value: a}, {name: B, value: b}]
            image: web:1
            name: app
            ports: [{containerPort: 8080, name: http}]
  steps: [{do: ensure}]
  typed: true
droppedValue: true
outcome:
  unstructured: {verdict: Intact, inSync: true}
  typed: {verdict: Intact, inSync: true}
  action: Unchanged
  writes: 0
  dryRuns: 1
stored:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:7fa5dd6073dd6d32f4bacd3597f6456ec796bf804fd5eba14c052b40d2054c84
      format.example.com/live-check: '{"v":1,"live":"v1:ba7c1cc311ceb91f25d831e1b3f423f1c8cf85d627a05d80b8a8a978835b0b18","absent":["spec.template.spec.containers[name=app].args"],"record":"7FFPSzsxFPwus9eUX_tDpebWotWDh0JBRFnkdftog_lHkl2pS767ZFtKPfTuwVvIzJuZN6-HJcOQMKORZQOByDZB9iCvnjlE5SwkyPv4r5tA4EPZDSTu2Gu3N4UrYDjRhhINY9a6REk5GyH7LKBpzToeFD0kqtXk-uW2LWNtolS8q0U797sv5CwQPTeFHNhr1VCE_F8yaW6SCwUwlJrd0wXRopDYeD0I9z-SXQpy7to4m0hZDhHyrQeFbXmg6t4f3fgGtQDbboCOtc0g0JFuhzX2nuf3EVmc4Pk5vFRLt9gi1wLK0Lb8ffJallaP9BJMwLuQDv6nOEsXEuR0PB2fuNXVw2y6ekWuc53zsERygTd_tzt092sPlb8DAAD__w.e29d28c6"}'
    creationTimestamp: '2027-01-01T05:52:29Z'
    generation: 2
    labels: {app: web, mutate: drop-args}
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}}, 'f:labels': {'f:app': {}, 'f:mutate': {}}}, 'f:spec': {'f:replicas': {},
          'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:args': {}, 'f:env': {
                    'k:{"name":"A"}': {.: {}, 'f:name': {}, 'f:value': {}}, 'k:{"name":"B"}': {.: {}, 'f:name': {}, 'f:value': {}}}, 'f:image': {}, 'f:name': {},
                  'f:ports': {'k:{"containerPort":8080,"protocol":"TCP"}': {.: {}, 'f:containerPort': {}, 'f:name': {}}}}}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:29Z'
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/live-check': {}}}}
      manager: format.example.com
      operation: Update
      time: '2027-01-01T05:52:29Z'
    name: absent-value
    namespace: default
    resourceVersion: '205'
    uid: 49fa3866-409e-4c3d-8452-12240f1ae8db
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
