# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: A Deployment that has never rolled notes a ConfigMap's digest, and has nothing in its pod template.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {namespace: default, name: roll-on-configmap}
    spec:
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: 'web:1'}]}}
  typed: true
  options:
    rollOn:
    - apiVersion: v1
      kind: ConfigMap
      metadata: {namespace: default, name: roll-on-configmap-config}
      data: {a: '1'}
      binaryData: {b: AAE=}
  steps: [{do: create, config: roll-on-configmap-config, manager: user}, {do: ensure}]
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
      format.example.com/configs: ConfigMap/roll-on-configmap-config=adac0d65890d111e
      format.example.com/last-applied-hash: v1:d6477c5536fffb45d19e3b3d1b9a80e62a81e5a0df79e205f6a7c11ab6425353
      format.example.com/live-check: '{"v":1,"record":"fJBPSwNBDMW_y_O6tlQQdK714MGbIIJ4SKfpOnYmM0xS_7Dsd5esCp7MKYH3I--9CUKFEXA87bf9FgOUxRAmUEsP3DVVQQC1puu3DQYck-wRcMMt18_i2gGFjfZktGAi1chSFfXzUHshW_EHlZZ5FWtZxyqHNCoCzsar14vtOeZ5gDaODihnjla774UsvtzRjrN-O2oO3W8uH69PC2RcWibjRfzHRP6H-X0Uqxgl4a4ITxNSodF7eOdd8Jw_tTg_P88-XwEAAP__.4c920b11"}'
    creationTimestamp: '2027-01-01T05:52:32Z'
    generation: 1
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/configs': {}, 'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}},
        'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {},
                  'f:name': {}}}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:32Z'
    name: roll-on-configmap
    namespace: default
    resourceVersion: '330'
    uid: a5e977e9-d6b7-4f62-8fd1-5a05b4cc4798
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 10
    selector: {matchLabels: {app: web}}
    strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}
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
    name: roll-on-configmap-config
    namespace: default
    resourceVersion: '329'
    uid: 0a345ae4-4c74-4d7c-bd3a-cfed370ebb25
