# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: The evidence of a repair is in no digest.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {labels: {app: web}, name: repair, namespace: default}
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
  - {changes: {$c/image: 'web:debug'}, do: update, manager: kubectl-edit}
  - {do: ensure}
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
      format.example.com/live-check: '{"v":1,"repair":{"time":"2027-01-01T05:52:30Z","manager":"kubectl-edit","paths":["spec.template.spec.containers[name=app].image"]},"record":"jJBNazIxFIX_y3EbeJ0XCzY7pR-bLgSplJZZXMeLDc0XyXWKDPnvJaMMrkqzSch57j2HM8CTY2g8LF6bZgeFzF6gB1A0O07ZBA8NijH_6xsofBl_qDhHG86usgqOhQ4kNI55H4TEBJ-hh6Jgac82XzZGaMy2zd3b_QmlKOTIXVUSR2s6ytD_awDLnYRUBUfSfb78skHYRUvCI3wT4y-uXfBCxnPK0B8D2PfjfS1kBYWe7Km-Z-fI68eMoiZ5fStvzCY8HVFaBePoWP--ea9rX1e8plCIIcnFbPLehCTQy_lyPrGzxfNquX1HaUtb6vkJAAD__w.16262a49"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    generation: 3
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
      time: '2027-01-01T05:52:30Z'
    name: repair
    namespace: default
    resourceVersion: '271'
    uid: 1d4e99e1-08eb-4011-9c07-03acbd245c28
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
