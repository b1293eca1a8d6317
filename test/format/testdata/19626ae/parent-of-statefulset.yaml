# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: A StatefulSet whose claims are deleted with it keeps the owner reference to its parent, and is not written.
situation:
  desired:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {namespace: default, name: parent-of-statefulset}
    spec:
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: 'web:1'}]}}
      persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}
      volumeClaimTemplates:
      - metadata: {name: data}
        spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  typed: true
  options:
    controlledBy:
      apiVersion: conformance.test/v1
      kind: Widget
      metadata: {namespace: default, name: parent, uid: f3cdb714-5a95-5091-9a0b-fbe53565a700}
  steps: [{do: ensure}]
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
      format.example.com/last-applied-hash: v1:21754900f81832f3b314af1726ff6cc4f6d2ae1f15fd8c2dbc33bbe477645d9b
      format.example.com/live-check: '{"v":1,"live":"v1:15ea5785c0c506659a27f3767d36340c8348041b9e84bfa76b4556f091f00e6f","record":"7FLNbts8EHyX9ZXGZ32pEljX9O_QwqldJC0KH1bUOGZDkSq5ihEYfPeCVIwYPfTWW27E7szO7HCP5LgHNXQ3jNX3_0lRhBNqjsSDuUWIxjtqiIch_vdYkaIH4zpqaCMs2I12AyFFPYQ7Fi4857ywGO8iNcekyB8cwho7BDiNSM2PP4bPXLWEBylqrdcPq4x_CwspbQkjFGnvJHhrEU6VZyOzXQfz85rUaZFZ_fGdtZ4UjSYDdhe6a6-qN_Oal_W8Xiyr-ZIX7XzXor6oL2u-WiwobZOiOEDnDYbsLAqc3Ho79ri2bPo1csF4d-Ot0U8Zd9jDFZ_IOtOL8hxYaPEhY3oWvf_ELWycQh2yxU1Vf1uOlJIiQT9YFhTwWYz2L5yT0RwKG4cwhWp6vs8JHNA21UsgmZ-2mff4ss7XZ9mJeS58inHVXx7whc7kWGvE-Nl3hUVrcHcXjGDlNGirKCD6MZQvPlLArxFRyjuKD5O16oOhlNJkJ5dzdK-39npr_-zWTk7yKGrovbGIT1HQFzVhGQtt2HPM_Ru4zrh7KieafgcAAP__.29063303"}'
    creationTimestamp: '2027-01-01T05:52:33Z'
    generation: 1
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}}, 'f:ownerReferences': {'k:{"uid":"f3cdb714-5a95-5091-9a0b-fbe53565a700"}': {}}},
        'f:spec': {'f:persistentVolumeClaimRetentionPolicy': {'f:whenDeleted': {}}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {
              'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}, 'f:volumeClaimTemplates': {}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:33Z'
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/live-check': {}}}}
      manager: format.example.com
      operation: Update
      time: '2027-01-01T05:52:33Z'
    name: parent-of-statefulset
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: parent
      uid: f3cdb714-5a95-5091-9a0b-fbe53565a700
    resourceVersion: '368'
    uid: a3d16f90-2a82-4951-98a1-a66026ed5bc1
  spec:
    persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete, whenScaled: Retain}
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
    volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, volumeMode: Filesystem}
      status: {phase: Pending}
  status: {availableReplicas: 0, replicas: 0}
