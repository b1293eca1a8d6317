# Saved from commit 1ab6260. Never edit or regenerate this file: see ../../README.md.
reason: A removed value that has an age is still an edit when kubectl brings it back.
situation:
  desired:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {namespace: default, name: edited-aged}
    spec:
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: 'web:1'}]}}
  typed: true
  steps:
  - {do: ensure, changes: {$c/args: [--old], $c/image: 'web:0'}}
  - {do: ensure, changes: {$c/image: 'web:0'}}
  - {do: ensure}
  - {do: update, manager: kubectl, changes: {$c/args: [--old]}}
outcome:
  unstructured: {verdict: Edited, inSync: false}
  typed: {verdict: Edited, inSync: false}
  action: Skipped
  writes: 0
  dryRuns: 1
stored:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:cb55707a308478da6c21121ecf68823acc70e2346d89c38f13a31981fd4fc220
      format.example.com/live-check: '{"v":1,"record":"XI-9TsNAEITfZWgPIRcpuJKazgiBIheb8xBO3J9861BY9-7oEgor3Uo73ze7G5JEwuLxrXy-HGBQmRR2gxT_zqX6nGAhpdSnywCDH59mWIwqyq81jFQYRKrMonLlUsoq6nOqsFtrBrXQ9U1loNO89DmKuu9XOTHUW1mBxS9P6IAyliDKa3CnDnf5h3E4fDyv2Je4nFR84lJhjxt8lDNvatvP__-2821qrZMLY75whj3CO_HrjMlAzuyCYWp_AQAA__8.b0b0026b"}'
    creationTimestamp: '2027-01-02T13:19:52Z'
    generation: 4
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}},
        'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {
                'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:19:52Z'
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"app"}': {'f:args': {}}}}}}}
      manager: kubectl
      operation: Update
      time: '2027-01-02T13:19:52Z'
    name: edited-aged
    namespace: default
    resourceVersion: '209'
    uid: eb86be5d-077b-4812-8b43-05cd178371db
  spec:
    persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain, whenScaled: Retain}
    podManagementPolicy: OrderedReady
    replicas: 1
    revisionHistoryLimit: 10
    selector: {matchLabels: {app: web}}
    serviceName: ''
    template:
      metadata: {labels: {app: web}}
      spec:
        containers:
        - args: [--old]
          image: web:1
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
    updateStrategy: {rollingUpdate: {partition: 0}, type: RollingUpdate}
  status: {availableReplicas: 0, replicas: 0}
