# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: A Deployment that has rolled on a Secret keeps rolled-on, so its pods do not restart.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {namespace: default, name: rolled-deployment}
    spec:
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: 'web:1'}]}}
  typed: true
  options:
    rollOn:
    - apiVersion: v1
      kind: Secret
      metadata: {namespace: default, name: rolled-deployment-secret}
      data: {password: b25l}
  steps:
  - do: create
    config: rolled-deployment-secret
    manager: user
    changes: {/data/password: b2xk}
  - {do: ensure}
  - do: update
    config: rolled-deployment-secret
    manager: user
    changes: {/data: {password: b25l}}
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
      format.example.com/configs: Secret/rolled-deployment-secret=e0de4b1449158f19
      format.example.com/last-applied-hash: v1:af561d830cc86ea06ca81873312bae324c283220a2e54d34d17374e5261463dc
      format.example.com/live-check: '{"v":1,"record":"lJDNSgMxFIXf5XQbW4q4mKwFoQoiFSmIyG3mTg3mj9xrVYZ5d8mouyKYVQLny_k4IxJFhsXOXW2fOxgIJ4UdQcU_cBWfEyyoFFkd1zB49amHxSWXkD9jyxpEVupJacZSykrqc5L2HHKNpEv-oFgCL12OK5fT4A8Ci8Wwue3O72FOxWoOgfuzuX4h8Xh9t8E0GUhh134WDuw013aPpO7lhvYc5Fu9NGi7vth1bzOkHEsg5Tn8L9uTGgbhj7JfQ5eTkk9cBfZxhI90aEu_8962JX-Gb_z0NLXzFQAA__8.bfed8def"}'
      format.example.com/rolled-on: 7c93bddd3f9cf410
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
    name: rolled-deployment
    namespace: default
    resourceVersion: '339'
    uid: f2968a87-efdd-4a11-80a9-ac8257de8bc3
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 10
    selector: {matchLabels: {app: web}}
    strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}
    template:
      metadata: {annotations: {format.example.com/rolled-on: 7c93bddd3f9cf410}, labels: {app: web}}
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
  data: {password: b25l}
  kind: Secret
  metadata:
    creationTimestamp: '2027-01-01T05:52:32Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {.: {}, 'f:password': {}}, 'f:type': {}}
      manager: user
      operation: Update
      time: '2027-01-01T05:52:32Z'
    name: rolled-deployment-secret
    namespace: default
    resourceVersion: '338'
    uid: 08e204b3-9893-4829-aa63-79d9780ca1b2
  type: Opaque
