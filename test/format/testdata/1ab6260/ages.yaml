# Saved from commit 1ab6260. Never edit or regenerate this file: see ../../README.md.
reason: The record says how many pod templates have been written since a value was removed.
situation:
  desired:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {namespace: default, name: ages}
    spec:
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: 'web:1'}]}}
  typed: true
  steps:
  - {do: ensure, changes: {$c/args: [--old], $c/image: 'web:0'}}
  - {do: ensure, changes: {$c/image: 'web:0'}}
  - {do: ensure}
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
      format.example.com/live-check: '{"v":1,"record":"XI_BSgQxDIbf5fda0EE8mGcQPAyIsMwh28a12KZlmlkPQ99duuth2Vsg__f9yQ7lLCA8a34PT3BoogbawTV-yNpiURC41vZ4nuDwEzWAMBubfG1pFoNDFuPAxhdOtRhbLNpAe-8OrYofmyZJvJV1zJnNf7_xUVK7llUQfuWIAZjkmtjkErxRp7v8wzy9fL5uuC3xRY2jytpAhx0x80muahrn_387-L70PshVcjlLAB0QPcctYHHgkwzBtPS_AAAA__8.1c4c2d54"}'
    creationTimestamp: '2027-01-02T13:19:52Z'
    generation: 3
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}},
        'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {
                'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:19:52Z'
    name: ages
    namespace: default
    resourceVersion: '205'
    uid: 89405fdc-1172-475d-a3a7-53d6e083d2d5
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
    updateStrategy: {rollingUpdate: {partition: 0}, type: RollingUpdate}
  status: {availableReplicas: 0, replicas: 0}
