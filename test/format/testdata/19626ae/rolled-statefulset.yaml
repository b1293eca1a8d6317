# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: A StatefulSet that has rolled on a ConfigMap keeps rolled-on.
situation:
  desired:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {namespace: default, name: rolled-statefulset}
    spec:
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: 'web:1'}]}}
  typed: true
  options:
    rollOn:
    - apiVersion: v1
      kind: ConfigMap
      metadata: {namespace: default, name: rolled-statefulset-config}
      data: {a: '1'}
      binaryData: {b: AAE=}
  steps:
  - {do: create, config: rolled-statefulset-config, manager: user, changes: {/data/a: '0'}}
  - {do: ensure}
  - {do: update, config: rolled-statefulset-config, manager: user, changes: {/data: {a: '1'}}}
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
      format.example.com/configs: ConfigMap/rolled-statefulset-config=adac0d65890d111e
      format.example.com/last-applied-hash: v1:38813217bcada58554f3a6908baa2c4f1bbabce6c8a4ee3e35145784fe547e3d
      format.example.com/live-check: '{"v":1,"record":"lJBBSwMxEIX_y-s1tvSwh-boWT1YUEE8TLOzNTSZCZtpFZb975JVb0UwpwTel_fxJghlhkeXdNg9w6GyGPwEKvGJxxpV4EGl1M1lC4dTlB4eeyPj4Zz2bHDIbNST0cKJqJFFldqeg46ZbM2flEviddC8CSpDPFZ4rPrHy0OncNdio6bE_c3Sv8rW3Z9uMc8OtXBoP1dOHEzHds9k4f2ODpzqt3tp0H7bvezOC2ScSyLjJfwv26saDumPsl_DoGIUhccK_zohZjq2qT_44NuUP8s3fn6b2_kKAAD__w.7311adc8"}'
      format.example.com/rolled-on: 751bcde688fec8f1
    creationTimestamp: '2027-01-01T05:52:33Z'
    generation: 2
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/configs': {}, 'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {},
            'f:format.example.com/rolled-on': {}}}, 'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:annotations': {'f:format.example.com/rolled-on': {}},
              'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:33Z'
    name: rolled-statefulset
    namespace: default
    resourceVersion: '347'
    uid: fb6ba56f-bc81-465f-9c8a-46db9682046e
  spec:
    persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain, whenScaled: Retain}
    podManagementPolicy: OrderedReady
    replicas: 1
    revisionHistoryLimit: 10
    selector: {matchLabels: {app: web}}
    serviceName: ''
    template:
      metadata: {annotations: {format.example.com/rolled-on: 751bcde688fec8f1}, labels: {app: web}}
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
storedConfigs:
- apiVersion: v1
  binaryData: {b: AAE=}
  data: {a: '1'}
  kind: ConfigMap
  metadata:
    creationTimestamp: '2027-01-01T05:52:33Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:binaryData': {.: {}, 'f:b': {}}, 'f:data': {.: {}, 'f:a': {}}}
      manager: user
      operation: Update
      time: '2027-01-01T05:52:33Z'
    name: rolled-statefulset-config
    namespace: default
    resourceVersion: '346'
    uid: b6f5c222-c3a3-4421-9d87-d0d4031149b0
