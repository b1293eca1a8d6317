# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: An unstructured Deployment that has rolled on a ConfigMap keeps rolled-on.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {namespace: default, name: rolled-deployment-unstructured}
    spec:
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: 'web:1'}]}}
  options:
    rollOn:
    - apiVersion: v1
      kind: ConfigMap
      metadata: {namespace: default, name: rolled-deployment-unstructured-config}
      data: {a: '1'}
      binaryData: {b: AAE=}
  steps:
  - do: create
    config: rolled-deployment-unstructured-config
    manager: user
    changes: {/data/a: '0'}
  - {do: ensure}
  - do: update
    config: rolled-deployment-unstructured-config
    manager: user
    changes: {/data: {a: '1'}}
  - {do: ensure}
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
      format.example.com/configs: ConfigMap/rolled-deployment-unstructured-config=adac0d65890d111e
      format.example.com/last-applied-hash: v1:0d75f1b680d45a5d0f34cd0374b25751d3ac86ef095abcbac35df671637c1315
      format.example.com/live-check: '{"v":1,"record":"lJBBSwMxEIX_y-s1tvRg0dwUb-pJqIJ4mM1OazCZCZuxVZb975JVb0UwpwTel_fxRghlhsfmwBebHg6VxeBHUIlbHmpUgQeVUleHNRzeovTwuOGS9DO3rENmo56MZkxEjSyq1Pbc6ZDJlvxBuSReBs2roLKL-wqPxbZbF7mGOxUbNCXuz-b6xeN9vj1eYZocauHQfq6cOJgO7Z7JwusddZzqt3pp0MP6_OnyfYaMc0lkPIf_ZXtSwyH9UfZrGFSMovBQ4Z9HxEz7tvSRO9-W_Bm-8dPL1M5XAAAA__8.b428c94e"}'
      format.example.com/rolled-on: 55bd699c1fb9e9ec
    creationTimestamp: '2027-01-01T05:52:32Z'
    generation: 2
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/configs': {}, 'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {},
            'f:format.example.com/rolled-on': {}}}, 'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:annotations': {'f:format.example.com/rolled-on': {}},
              'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:32Z'
    name: rolled-deployment-unstructured
    namespace: default
    resourceVersion: '343'
    uid: 2bb9238e-1bc1-4441-b277-454be37714e4
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 10
    selector: {matchLabels: {app: web}}
    strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}
    template:
      metadata: {annotations: {format.example.com/rolled-on: 55bd699c1fb9e9ec}, labels: {app: web}}
      spec:
        containers:
        - image: web:1
          imagePullPolicy: IfNotPresent
          name: app
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status: {}
storedConfigs:
- apiVersion: v1
  binaryData: {b: AAE=}
  data: {a: '1'}
  kind: ConfigMap
  metadata:
    creationTimestamp: '2027-01-01T05:52:32Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:binaryData': {.: {}, 'f:b': {}}, 'f:data': {.: {}, 'f:a': {}}}
      manager: user
      operation: Update
      time: '2027-01-01T05:52:32Z'
    name: rolled-deployment-unstructured-config
    namespace: default
    resourceVersion: '342'
    uid: ed8964d5-a1ab-4282-b330-99ca72962493
