# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: The record lists what a write removed from a StatefulSet's pod template, and another value from kubectl is no edit.
situation:
  desired:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {namespace: default, name: removed}
    spec:
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: 'web:1'}]}}
  typed: true
  steps:
  - {do: ensure, changes: {$c/args: [--old]}}
  - {do: ensure}
  - {do: update, manager: kubectl, changes: {$c/args: [--other]}}
outcome:
  unstructured: {verdict: Intact, inSync: true}
  typed: {verdict: Intact, inSync: true}
  action: Unchanged
  writes: 0
  dryRuns: 0
stored:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:cb55707a308478da6c21121ecf68823acc70e2346d89c38f13a31981fd4fc220
      format.example.com/live-check: '{"v":1,"record":"fM_BSgQxDAbgd_m9DsgeBM0z7G1AlGWRTCdqsU3LJLMeSt9duip48hZIvvz8DcpZQDje-8vyjAkm6qAGrvFRNotFQeBa7fZywISPqCsIs7PL655mcUzI4ryy89WpFmePRQ3Uep9gVcLYmCQJXrYxZ_bwfuRFkn2HVRBu5sPd08OOgVxyTexyPf7zPv1jfoNCUeeoshno1BAzv42Kn7LQqPDTePh-7n3ITXK5yAo6IQaO-4pz_woAAP__.5aa94fbb"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    generation: 3
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}}, 'f:spec': {'f:selector': {},
          'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:30Z'
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"app"}': {'f:args': {}}}}}}}
      manager: kubectl
      operation: Update
      time: '2027-01-01T05:52:30Z'
    name: removed
    namespace: default
    resourceVersion: '313'
    uid: 4cad312f-214c-4c03-a8f7-838da30ec0ea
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
        - args: [--other]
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
