# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: A CronJob that has rolled has rolled-on in the pod template of its job template.
situation:
  desired:
    apiVersion: batch/v1
    kind: CronJob
    metadata: {namespace: default, name: rolled-cronjob}
    spec:
      schedule: '@daily'
      jobTemplate:
        spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: 'web:1'}]}}}
  typed: true
  options:
    rollOn:
    - apiVersion: v1
      kind: ConfigMap
      metadata: {namespace: default, name: rolled-cronjob-config}
      data: {a: '1'}
      binaryData: {b: AAE=}
    - apiVersion: v1
      kind: Secret
      metadata: {namespace: default, name: rolled-cronjob-secret}
      data: {password: b25l}
  steps:
  - {do: create, config: rolled-cronjob-config, manager: user, changes: {/data/a: '0'}}
  - {do: create, config: rolled-cronjob-secret, manager: user}
  - {do: ensure}
  - {do: update, config: rolled-cronjob-config, manager: user, changes: {/data: {a: '1'}}}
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
      format.example.com/configs: ConfigMap/rolled-cronjob-config=adac0d65890d111e,Secret/rolled-cronjob-secret=91b2408e6ed70ed4
      format.example.com/last-applied-hash: v1:391c28581dfabd83544e98f255f595d60f1d785895eb32b12cba8de5394134fd
      format.example.com/live-check: '{"v":1,"record":"lJDBSjQxEITfpfaaf_dXEJdcFWE9iAdRVDz0ZHp34ybpkLSjMsy7SwYFD4J4rEqlqvlGJIoMi9eTw3B-B4PKSWFHUPa3XKqXBIuO1O1XwxEMDj71sDgrki6lg0FkpZ6U5k8piZJ6SbXJrZRIuuQ3ijnw0klcOUlbv6uwWOzuaXMxwPwUKxIC9__m8cWmDIfjU0yTQc3sWvOzdDcccyDlJr9s_eb97a7fBp0kJZ-4VNjHET7SbsbGnW1UPilSzpieDApXpaLXErx7h8UVD1wwTXOj23P_Elp8sV_z-uF_e_gIAAD__w.f504f78d"}'
      format.example.com/rolled-on: 81868816fa98a26f
    creationTimestamp: '2027-01-01T05:52:33Z'
    generation: 2
    managedFields:
    - apiVersion: batch/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/configs': {}, 'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {},
            'f:format.example.com/rolled-on': {}}}, 'f:spec': {'f:jobTemplate': {'f:spec': {'f:template': {'f:metadata': {'f:annotations': {'f:format.example.com/rolled-on': {}}},
                'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:name': {}}}, 'f:restartPolicy': {}}}}}, 'f:schedule': {}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:33Z'
    name: rolled-cronjob
    namespace: default
    resourceVersion: '356'
    uid: 740310ed-c40e-4ac4-b15f-e7e189cd99cf
  spec:
    concurrencyPolicy: Allow
    failedJobsHistoryLimit: 1
    jobTemplate:
      metadata: {}
      spec:
        template:
          metadata: {annotations: {format.example.com/rolled-on: 81868816fa98a26f}}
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
    name: rolled-cronjob-config
    namespace: default
    resourceVersion: '355'
    uid: 46837a44-fcf5-4548-a66a-52c0930c4aee
- apiVersion: v1
  data: {password: b25l}
  kind: Secret
  metadata:
    creationTimestamp: '2027-01-01T05:52:33Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {.: {}, 'f:password': {}}, 'f:type': {}}
      manager: user
      operation: Update
      time: '2027-01-01T05:52:33Z'
    name: rolled-cronjob-secret
    namespace: default
    resourceVersion: '353'
    uid: 890b1d25-4d3e-4d34-b5d7-56b986be690f
  type: Opaque
