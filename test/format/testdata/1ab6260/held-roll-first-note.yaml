# Saved from commit 1ab6260. Never edit or regenerate this file: see ../../README.md.
reason: The note that hashdrift-notes has put on a workload with no stamp keeps its held roll due.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {namespace: default, name: held-roll-first-note}
    spec:
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: 'web:1'}]}}
  typed: true
  options:
    rollOn:
    - apiVersion: v1
      kind: ConfigMap
      metadata: {namespace: default, name: held-roll-first-note-config}
      data: {a: '1'}
    holdRolls: true
  steps:
  - {do: ensure, config: held-roll-first-note-config, changes: {/data/a: '0'}}
  - {do: create, manager: user}
  - {do: ensure-all}
outcome:
  unstructured: {verdict: Unstamped, inSync: false}
  typed: {verdict: Unstamped, inSync: false}
  action: Waiting
  writes: 0
  dryRuns: 0
  held: ConfigMap/held-roll-first-note-config
stored:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations: {format.example.com/configs: ConfigMap/held-roll-first-note-config=unknown}
    creationTimestamp: '2027-01-02T13:19:52Z'
    generation: 2
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:format.example.com/configs': {}}}}
      manager: hashdrift-notes
      operation: Update
      time: '2027-01-02T13:19:52Z'
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:spec': {'f:progressDeadlineSeconds': {}, 'f:replicas': {}, 'f:revisionHistoryLimit': {}, 'f:selector': {},
          'f:strategy': {'f:rollingUpdate': {.: {}, 'f:maxSurge': {}, 'f:maxUnavailable': {}}, 'f:type': {}}, 'f:template': {
            'f:metadata': {'f:labels': {.: {}, 'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {
                  .: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {},
                  'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {}, 'f:restartPolicy': {}, 'f:schedulerName': {},
              'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}}}}}
      manager: user
      operation: Update
      time: '2027-01-02T13:19:52Z'
    name: held-roll-first-note
    namespace: default
    resourceVersion: '235'
    uid: e2eb45fe-2616-4408-bc44-1c266d0d099d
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
  data: {a: '1'}
  kind: ConfigMap
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:cb8270e9887d7e76f4792748aa2dcf2bfa72baf528370d949e083fe89e072f39
      format.example.com/live-check: '{"v":1,"record":"PMqxCsJADIDhd_ldbxGcsnZ2EXSV0J4StLniBUGOvLvg4Px9A9e1Isynen5OFHr1QAa62aW-ujVHeO8pLBr6E4SdHvQzX8nCw3xBmJrf7H7UjcJaQ__bvYWGNe_IyMz8BgAA__8.aaa45572"}'
    creationTimestamp: '2027-01-02T13:19:52Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {'f:a': {}}, 'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {},
            'f:format.example.com/live-check': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:19:52Z'
    name: held-roll-first-note-config
    namespace: default
    resourceVersion: '234'
    uid: 07453688-b5a1-4348-b8c7-20e4ec9235a9
