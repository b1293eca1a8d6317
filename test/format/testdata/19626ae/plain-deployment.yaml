# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: The server's defaults are no part of what the owner applied.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {labels: {app: web}, name: plain-deployment, namespace: default}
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
      format.example.com/last-applied-hash: v1:9d78d8cb183b41777fa7157899febdb7d36eb6ea1b7fa8af7ead07756edd6cd9
      format.example.com/live-check: '{"v":1,"record":"jJBPawIxEMW_y_MaqJYWbG7a2vbQgyCUYvEwroMG849k3CJLvnvJKoun0lwS8n4z7_E6eHIMjefj-_qwgEJmL9AdKJpPTtkEDw2KMd-1Eygcjd9B44WjDWdXWQXHQjsS6se8D0Jigs_QXVGwtGWbLxsjNEaryePX0wmlKOTITVUSR2saytD3NYDlRkKqgiNpDh9_bBB20ZJwD9_E-I9rE7yQ8Zwy9HcH9m1_XwuZQaEle6rv0TnyfJFR1CDPb-WlWYbXPcpGwTja178f3ura1xWvKRRiSHIxG7yXIQn0dDwdD-zo4W02Xa1RNmVT6vkNAAD__w.f6e2fc29"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    generation: 1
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
    name: plain-deployment
    namespace: default
    resourceVersion: '263'
    uid: a7c90299-06c8-4998-b277-f6251b6498fa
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
