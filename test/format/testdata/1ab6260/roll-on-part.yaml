# Saved from commit 1ab6260. Never edit or regenerate this file: see ../../README.md.
reason: A workload has rolled on parts of a ConfigMap and a Secret, and does not roll for their other keys.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {namespace: default, name: roll-on-part}
    spec:
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: 'web:1'}]}}
  typed: true
  options:
    rollOn:
    - apiVersion: v1
      kind: ConfigMap
      metadata: {namespace: default, name: roll-on-part-config}
      data: {a: '1', b: '1'}
    - apiVersion: v1
      kind: Secret
      metadata: {namespace: default, name: roll-on-part-secret}
      data: {a: b25l, b: b25l}
    parts: {roll-on-part-config: a, roll-on-part-secret: a}
  steps:
  - {do: create, config: roll-on-part-config, manager: user, changes: {/data/a: '0'}}
  - {do: create, config: roll-on-part-secret, manager: user}
  - {do: ensure}
  - {do: update, config: roll-on-part-config, manager: user, changes: {/data/a: '1'}}
  - {do: ensure}
  - {do: update, config: roll-on-part-config, manager: user, changes: {/data/b: '2'}}
  - {do: update, config: roll-on-part-secret, manager: user, changes: {/data/b: dHdv}}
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
      format.example.com/configs: ConfigMap/roll-on-part-config#part=6b86b273ff34fce1,Secret/roll-on-part-secret#part=0b65c0ffdffef8dc
      format.example.com/last-applied-hash: v1:9961e956eeebf0e117a7739b5c73464a48b50dc6921383392020c4d0c873ca5c
      format.example.com/live-check: '{"v":1,"record":"lJBBSzsxEMW_y9tr_i37hyLm3IOCnpRFEA_T7LQGk0lMxqos-90lWy9KL85pBt6b9-NNEIoMi_5_Hm_vYVBZFHYCZT9wqT4JLCjnuj72MHjxMsJiyzmkz9i0BpGVRlJabCJJSX2S2s59KpF0xR8Uc-CVS3Htkuz9ocKiew3Xx6sNzDlZSSHw-G-J77ZyMcQB82xQM7v2uXJgp6m0PZK65xvacagn9AyLd94tBuWYAykvwj-RnkUwCL-Curt-83D59oPOJVHywqXCPk7wkQ58YrKtxe_Sm39-mtt8BQAA__8.f43214d1"}'
      format.example.com/rolled-on: aa522f1f9b2b145a
    creationTimestamp: '2027-01-02T13:19:52Z'
    generation: 2
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/configs': {}, 'f:format.example.com/last-applied-hash': {},
            'f:format.example.com/live-check': {}, 'f:format.example.com/rolled-on': {}}}, 'f:spec': {'f:selector': {},
          'f:template': {'f:metadata': {'f:annotations': {'f:format.example.com/rolled-on': {}}, 'f:labels': {'f:app': {}}},
            'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:19:52Z'
    name: roll-on-part
    namespace: default
    resourceVersion: '218'
    uid: bcd98792-e51f-40da-9335-2d89f29df09c
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 10
    selector: {matchLabels: {app: web}}
    strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}
    template:
      metadata: {annotations: {format.example.com/rolled-on: aa522f1f9b2b145a}, labels: {app: web}}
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
  data: {a: '1', b: '2'}
  kind: ConfigMap
  metadata:
    creationTimestamp: '2027-01-02T13:19:52Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {.: {}, 'f:a': {}, 'f:b': {}}}
      manager: user
      operation: Update
      time: '2027-01-02T13:19:52Z'
    name: roll-on-part-config
    namespace: default
    resourceVersion: '219'
    uid: 08474861-0147-486b-991f-0732765fce4c
- apiVersion: v1
  data: {a: b25l, b: dHdv}
  kind: Secret
  metadata:
    creationTimestamp: '2027-01-02T13:19:52Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {.: {}, 'f:a': {}, 'f:b': {}}, 'f:type': {}}
      manager: user
      operation: Update
      time: '2027-01-02T13:19:52Z'
    name: roll-on-part-secret
    namespace: default
    resourceVersion: '220'
    uid: ad745c35-2f7a-4bb1-ae42-bd83a380f2d6
  type: Opaque
