# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: The adopted manager keeps a label and the replica count, and that calls for no further takeover.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {labels: {app: web}, name: adopt-with-leftovers, namespace: default}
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
  options: {adopt: [manager], ignore: [spec.replicas]}
  steps:
  - {changes: {/metadata/labels/old: 'yes', /spec/replicas: 3}, do: create, manager: manager}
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
      format.example.com/last-applied-hash: v1:eaec02bed51e205aa2dd0a2b5d89c4ddb85a656450c8e5082825776b5b311deb
      format.example.com/live-check: '{"v":1,"intent":"7baa19e15d709ddc2cd41ce6e5740da5","ignore":["spec.replicas"],"adopted":["manager"],"record":"jJDLauswEIbf5c9WcBI4hVS7hF6hC0OglBZTJvY0FdUNa-JijN69yAkmq1JtNOj_Rt8wIzw5hsb7x8NjO0AhsRfoERTNM3fJBA8NijH961dQ-DK-hcYNRxsGV1gFx0ItCU1t3gchMcEn6DErWNqzTacfIzQWu9XVy_UROSukyE1JEltuJHSldiTN59MvTcIuWhKe4AvzX0RN8ELGc5eg30aw76f7vIMNFHqyx1Ivhsjb24Ss5nh7GVemCncH5FrBODqUt2_e67KiM16mUIihk5NsdlehE-j1cr2c2cX_-81694pc5zqX8xMAAP__.14117142"}'
    creationTimestamp: '2027-01-01T05:52:29Z'
    generation: 2
    labels: {app: web, old: 'yes'}
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}, 'f:labels': {'f:app': {}}},
        'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:env': {
                    'k:{"name":"A"}': {.: {}, 'f:name': {}, 'f:value': {}}, 'k:{"name":"B"}': {.: {}, 'f:name': {}, 'f:value': {}}}, 'f:image': {}, 'f:name': {},
                  'f:ports': {'k:{"containerPort":8080,"protocol":"TCP"}': {.: {}, 'f:containerPort': {}, 'f:name': {}}}}}}}}}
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
      fieldsV1: {'f:metadata': {'f:labels': {.: {}, 'f:app': {}, 'f:old': {}}}, 'f:spec': {'f:template': {'f:metadata': {'f:labels': {.: {}, 'f:app': {}}}}}}
      manager: manager
      operation: Update
      time: '2027-01-01T05:52:29Z'
    name: adopt-with-leftovers
    namespace: default
    resourceVersion: '213'
    uid: ba287213-db56-4009-87eb-7f319707c057
  spec:
    progressDeadlineSeconds: 600
    replicas: 3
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
