# Saved from commit 1ab6260. Never edit or regenerate this file: see ../../README.md.
reason: A new count has landed while RollWhen holds a new image and a changed config, and both stay due.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {namespace: default, name: held-roll}
    spec:
      replicas: 2
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: 'web:1'}]}}
  typed: true
  options:
    rollOn:
    - apiVersion: v1
      kind: ConfigMap
      metadata: {namespace: default, name: held-roll-config}
      data: {a: '1'}
    holdRolls: true
  steps:
  - {do: create, config: held-roll-config, manager: user, changes: {/data/a: '0'}}
  - {do: ensure, changes: {$c/image: 'web:0', /spec/replicas: 1}}
  - {do: update, config: held-roll-config, manager: user, changes: {/data/a: '1'}}
  - {do: ensure}
outcome:
  unstructured: {verdict: Intact, inSync: false}
  typed: {verdict: Intact, inSync: false}
  action: Waiting
  writes: 0
  dryRuns: 0
  held: ConfigMap/held-roll-config, spec.template.spec.containers[name=app].image
stored:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      format.example.com/configs: ConfigMap/held-roll-config=a1daca04eca3768e
      format.example.com/last-applied-hash: v1:e9efd770d2c20af79e0fa6f2dd966e60d537f69bddff11317a120857e7a68669
      format.example.com/live-check: '{"v":1,"record":"lJFPSwNBDMW_y-t17D8QcW4FDyp6UkQQD-lsWgczf5iJrmXZ7y6zxYPSi7mFvJf3CxkQKTAsZHm_3tzCoHJU2AGU_ROX6lOEBeVcF58rGLz72MHiirOkQ2hag8BKHSlNthiTkvoUa2t3qQTSOX9RyMJzl8LCpbjz-wqLWejd4WIDc0pWkgh3Z1P87PFabvo1xtGgZnZtc-Es3lGFXTdoYaeptEEgdW93tGWpxzsyLHreTm7lkIWUJ-G_sE_yGMifoNnD6vz58uMXqktRyUcuFfZlgA-05yOTXcL8fKD5x9ex1XcAAAD__w.27e9a90f"}'
      format.example.com/rolled-on: 9b0732ec08105d63
    creationTimestamp: '2027-01-02T13:19:52Z'
    generation: 2
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/configs': {}, 'f:format.example.com/last-applied-hash': {},
            'f:format.example.com/live-check': {}, 'f:format.example.com/rolled-on': {}}}, 'f:spec': {'f:replicas': {},
          'f:selector': {}, 'f:template': {'f:metadata': {'f:annotations': {'f:format.example.com/rolled-on': {}},
              'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {},
                  'f:name': {}}}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:19:52Z'
    name: held-roll
    namespace: default
    resourceVersion: '225'
    uid: 2e5208ce-030b-4865-8950-9d28e7dbd227
  spec:
    progressDeadlineSeconds: 600
    replicas: 2
    revisionHistoryLimit: 10
    selector: {matchLabels: {app: web}}
    strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}
    template:
      metadata: {annotations: {format.example.com/rolled-on: 9b0732ec08105d63}, labels: {app: web}}
      spec:
        containers:
        - image: web:0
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
  data: {a: '1'}
  kind: ConfigMap
  metadata:
    creationTimestamp: '2027-01-02T13:19:52Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {.: {}, 'f:a': {}}}
      manager: user
      operation: Update
      time: '2027-01-02T13:19:52Z'
    name: held-roll-config
    namespace: default
    resourceVersion: '224'
    uid: c2610d97-46f9-4bb1-834d-79e77922fff7
