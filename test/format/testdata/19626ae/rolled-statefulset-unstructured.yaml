# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: An unstructured StatefulSet that has rolled on a Secret keeps rolled-on.
situation:
  desired:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {namespace: default, name: rolled-statefulset-unstructured}
    spec:
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: 'web:1'}]}}
  options:
    rollOn:
    - apiVersion: v1
      kind: Secret
      metadata: {namespace: default, name: rolled-statefulset-unstructured-secret}
      data: {password: b25l}
  steps:
  - do: create
    config: rolled-statefulset-unstructured-secret
    manager: user
    changes: {/data/password: b2xk}
  - {do: ensure}
  - do: update
    config: rolled-statefulset-unstructured-secret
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
  apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    annotations:
      format.example.com/configs: Secret/rolled-statefulset-unstructured-secret=deccaa98d474487e
      format.example.com/last-applied-hash: v1:8ff5973c02bef6e833bf885ac44fb75fd8e3e4f7e7a0e50e2cb619dffd0d8d0f
      format.example.com/live-check: '{"v":1,"record":"lJDBSgMxFEX_5XabtlZRMD-goLtBK4iL18zrNJq8hORVhWH-XTLqrghmlcA9uYc7QigyLG7PL7bDFQwqi8KOoOwfuVSfBBaUc12_b2Dw5qWHRaekvD-GjhUGkZV6Upo5kaSkPkltz30qkXTFnxRz4JVLce2S7P1QYbE4vJ493N3AnIqVFAL3y7l_sSzdpt9imgxqZtd-rhzYaSrtHknd4Z52HOq3e25Qt7l8uj7OkHLMgZTn8L9sT2oYhD_Kfg1dEiUvXCrs8wgfaWhTf_DOtil_lm_89DK18xUAAP__.4ee19b90"}'
      format.example.com/rolled-on: 863d14286bec4feb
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
    name: rolled-statefulset-unstructured
    namespace: default
    resourceVersion: '351'
    uid: 347101af-f0cd-4fcc-a491-11e798cc8c48
  spec:
    persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain, whenScaled: Retain}
    podManagementPolicy: OrderedReady
    replicas: 1
    revisionHistoryLimit: 10
    selector: {matchLabels: {app: web}}
    serviceName: ''
    template:
      metadata: {annotations: {format.example.com/rolled-on: 863d14286bec4feb}, labels: {app: web}}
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
    name: rolled-statefulset-unstructured-secret
    namespace: default
    resourceVersion: '350'
    uid: b4d4645b-af90-473e-a559-9d515b70c9ad
  type: Opaque
