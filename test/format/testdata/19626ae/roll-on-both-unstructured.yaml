# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: An unstructured CronJob notes the digests of two unstructured configs in sorted order.
situation:
  desired:
    apiVersion: batch/v1
    kind: CronJob
    metadata: {namespace: default, name: roll-on-both-unstructured}
    spec:
      schedule: '@daily'
      jobTemplate:
        spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: 'web:1'}]}}}
  options:
    rollOn:
    - apiVersion: v1
      kind: Secret
      metadata: {namespace: default, name: roll-on-both-unstructured-secret}
      data: {password: b25l}
    - apiVersion: v1
      kind: ConfigMap
      metadata: {namespace: default, name: roll-on-both-unstructured-config}
      data: {a: '1'}
      binaryData: {b: AAE=}
  steps:
  - {do: create, config: roll-on-both-unstructured-secret, manager: user}
  - {do: create, config: roll-on-both-unstructured-config, manager: user}
  - {do: ensure}
outcome:
  unstructured: {verdict: Intact, inSync: true}
  typed: {verdict: Intact, inSync: true}
  action: Unchanged
  writes: 0
  dryRuns: 0
stored:
  apiVersion: batch/v1
  kind: CronJob
  metadata:
    annotations:
      format.example.com/configs: ConfigMap/roll-on-both-unstructured-config=adac0d65890d111e,Secret/roll-on-both-unstructured-secret=9cae4a0a6cc2b084
      format.example.com/last-applied-hash: v1:6593562b00bb93d219c987b168e2b7a15990ea5a5dce7cb1898b6c8a8830831d
      format.example.com/live-check: '{"v":1,"record":"bI8xTwMxDIX_y-t6bWmnKmvFQAfEUDGAGHw5txe42FFiStEp_x2lgo3xPfuT_c0QigyHzWF73F_RobAY3AxK4ZlzCSpw6Mn8uL5s0OEjyACHfVY5aI8OkY0GMrpBImpkQaW0eNIcyVZ8pZgmXnmNa69yCucCh8X9chuXD6i1Q0nsG_Cu_ZFjmsi4xb_a_um8ilEQzgXudUaIdG4eX9y79uavFqWE-tYhczHK9qRT8N9weOQLZ9R6O-5HHj6ntr4Yd7x7uWuDnwAAAP__.2bb781fc"}'
    creationTimestamp: '2027-01-01T05:52:32Z'
    generation: 1
    managedFields:
    - apiVersion: batch/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/configs': {}, 'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}},
        'f:spec': {'f:jobTemplate': {'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:name': {}}}, 'f:restartPolicy': {}}}}},
          'f:schedule': {}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:32Z'
    name: roll-on-both-unstructured
    namespace: default
    resourceVersion: '335'
    uid: 5b4cd318-bbc5-4710-b725-0275b5b7480e
  spec:
    concurrencyPolicy: Allow
    failedJobsHistoryLimit: 1
    jobTemplate:
      metadata: {}
      spec:
        template:
          metadata: {}
          spec:
            containers:
            - image: web:1
              imagePullPolicy: IfNotPresent
              name: app
              resources: {}
              terminationMessagePath: /dev/termination-log
              terminationMessagePolicy: File
            dnsPolicy: ClusterFirst
            restartPolicy: Never
            schedulerName: default-scheduler
            securityContext: {}
            terminationGracePeriodSeconds: 30
    schedule: '@daily'
    successfulJobsHistoryLimit: 3
    suspend: false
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
    name: roll-on-both-unstructured-secret
    namespace: default
    resourceVersion: '333'
    uid: c5bb9173-eff4-4c08-9ac6-47bed7ef2a2e
  type: Opaque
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
    name: roll-on-both-unstructured-config
    namespace: default
    resourceVersion: '334'
    uid: 16dd5828-7739-4ff1-bc54-a0272b5c44f6
