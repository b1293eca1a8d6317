# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: An unstructured CronJob that has rolled keeps rolled-on in the pod template of its job template.
situation:
  desired:
    apiVersion: batch/v1
    kind: CronJob
    metadata: {namespace: default, name: rolled-cronjob-unstructured}
    spec:
      schedule: '@daily'
      jobTemplate:
        spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: 'web:1'}]}}}
  options:
    rollOn:
    - apiVersion: v1
      kind: Secret
      metadata: {namespace: default, name: rolled-cronjob-unstructured-secret}
      data: {password: b25l}
  steps:
  - do: create
    config: rolled-cronjob-unstructured-secret
    manager: user
    changes: {/data/password: b2xk}
  - {do: ensure}
  - do: update
    config: rolled-cronjob-unstructured-secret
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
  apiVersion: batch/v1
  kind: CronJob
  metadata:
    annotations:
      format.example.com/configs: Secret/rolled-cronjob-unstructured-secret=2c41702e191e7f1f
      format.example.com/last-applied-hash: v1:a04a6c333d4c3110c76b638f2440c19bbd6c14f968f5cdfdbd4ed097ddb2a7fe
      format.example.com/live-check: '{"v":1,"record":"lFDBSitBEPyXynVf8rxImKt68RAFJQRFQu9sJzvJzPQw04nKsv8usyh4EMRjVVdXddeASIFhsHnYHLeMBoWjwgyg5Naci5MIg5bU9ovzBRocXexgcJUl3kqLBoGVOlKalmIUJXUSS4U7yYF0zm8Ukue5lbCwEnduX2Awu7lL21W1_EGWxXvu_k3hs4Ocri_XGMcGJbGtzgdpHzkkT8oVftH6jfvbXb8FWolKLnIuMM8DXKB9re2VW1Nf-GyRUsL40iBzUcp6L97Zdxis-MwZ4zg52p67k6_yWb_k5dP_OvgIAAD__w.a9914b14"}'
      format.example.com/rolled-on: 10ea7f375c0a1057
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
    name: rolled-cronjob-unstructured
    namespace: default
    resourceVersion: '360'
    uid: 78221c0f-ba47-4f81-b1ff-ced0e4dcdd04
  spec:
    concurrencyPolicy: Allow
    failedJobsHistoryLimit: 1
    jobTemplate:
      metadata: {}
      spec:
        template:
          metadata: {annotations: {format.example.com/rolled-on: 10ea7f375c0a1057}}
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
    creationTimestamp: '2027-01-01T05:52:33Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {.: {}, 'f:password': {}}, 'f:type': {}}
      manager: user
      operation: Update
      time: '2027-01-01T05:52:33Z'
    name: rolled-cronjob-unstructured-secret
    namespace: default
    resourceVersion: '359'
    uid: 11aa0ee0-b80e-4302-a42b-22e5ba88c25a
  type: Opaque
