# Saved from commit 1ab6260. Never edit or regenerate this file: see ../../../README.md.
reason: A StatefulSet under GrowClaims is gone, and its pod is lent. Only the note has its autoscaler's count and
  restartedAt. The pod template is the same, so the closed gate holds nothing up.
family:
  parent:
    apiVersion: conformance.test/v1
    kind: Widget
    metadata: {namespace: default, name: excerpt-old-gone}
    spec: {size: 1}
  children:
  - desired:
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: {namespace: default, name: excerpt-old-gone}
      spec:
        volumeClaimTemplates:
        - metadata: {name: data}
          spec:
            accessModes: [ReadWriteOnce]
            resources: {requests: {storage: 2Gi}}
            storageClassName: excerpt-old-gone
        selector: {matchLabels: {app: excerpt-old-gone}}
        template:
          metadata: {labels: {app: excerpt-old-gone}}
          spec: {containers: [{name: app, image: 'web:1'}]}
    typed: true
    options: {growClaims: true, holdRolls: true}
old:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:0e419216cad12d296d89fa1e1687b03cd1f3da8e183a6d338783c40fc1369c34
      format.example.com/live-check: '{"v":1,"live":"v1:464861edb204bd5202aa82084d3021879ef52f88586991d95d34ce98c5ab2edc","record":"7JJBbxMxEIX_y_S6C2wKSbXXIjhACbSIHlAOE-_b1KrX3npmk1bR_ndkbyKiCo699WbZ8_m9NzN78tyBanr84q52SypI4JXqPXFvfyGKDZ5q4r6Xt9uKCrq3vqGabpQV7eBuoFRQB-WGlTPnfVBWG7xQvR8LCjuPeI0WEd5AqP797HMTfBtix97gjUJ0Elq7YO6Xif0IB82lGgcUqV5jcA7xeHMwdWubTfZzyIRHg9hrGVxTboIHFTTYVLheVDNu51WJ2Yfz8r0x8_JiYary3WzRnLfzRdtWhsbVWJD0MCmVwMFoiOncsZq7r7yGk6lR_b-0xrEgRdc7VmTqpEfuGXy2bfFw8ZSZo2JKydYjTh2zHW9Sph3WdfU3YuLHVeK2wQ0dLh3b7udBdiJPhQ_U2bKb7_CDTuTYGIhchSZTdA1ubqNVLL0BrQqKkDDEPL89RTwMEM1n0RAna9VnOyWYbi4di3z7zyTGyXQqRfO6bq_r9rLrdvSbBKmmT9ZBnkTRZU_KOuTP-zuW9P4dvrF-M23p-CcAAP__.1f849832"}'
    creationTimestamp: '2027-01-02T13:19:59Z'
    generation: 3
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}}, 'f:ownerReferences': {
            'k:{"uid":"b712af61-e253-4cc6-87c1-027d3f67ff1c"}': {}}}, 'f:spec': {'f:selector': {}, 'f:template': {
            'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {},
                  'f:name': {}}}}}, 'f:volumeClaimTemplates': {}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:19:59Z'
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/live-check': {}}}}
      manager: format.example.com
      operation: Update
      time: '2027-01-02T13:19:59Z'
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:status': {'f:collisionCount': {}, 'f:currentRevision': {}, 'f:observedGeneration': {}, 'f:replicas': {},
          'f:updateRevision': {}, 'f:updatedReplicas': {}}}
      manager: kube-controller-manager
      operation: Update
      subresource: status
      time: '2027-01-02T13:19:59Z'
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:spec': {'f:template': {'f:metadata': {'f:annotations': {.: {}, 'f:kubectl.kubernetes.io/restartedAt': {}}}}}}
      manager: kubectl-rollout
      operation: Update
      time: '2027-01-02T13:19:59Z'
    name: excerpt-old-gone
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: excerpt-old-gone
      uid: b712af61-e253-4cc6-87c1-027d3f67ff1c
    resourceVersion: '225'
    uid: c4d1ee54-2f8a-4f7d-9ada-03a46d942e5e
  spec:
    persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain, whenScaled: Retain}
    podManagementPolicy: OrderedReady
    replicas: 3
    revisionHistoryLimit: 10
    selector: {matchLabels: {app: excerpt-old-gone}}
    serviceName: ''
    template:
      metadata:
        annotations: {kubectl.kubernetes.io/restartedAt: '2026-01-01T00:00:00Z'}
        labels: {app: excerpt-old-gone}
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
      spec:
        accessModes: [ReadWriteOnce]
        resources: {requests: {storage: 1Gi}}
        storageClassName: excerpt-old-gone
        volumeMode: Filesystem
      status: {phase: Pending}
  status:
    availableReplicas: 0
    collisionCount: 0
    currentRevision: excerpt-old-gone-bb9c9f4c6
    observedGeneration: 3
    replicas: 1
    updateRevision: excerpt-old-gone-5f9ff68598
    updatedReplicas: 1
stored:
- apiVersion: conformance.test/v1
  kind: Widget
  metadata:
    annotations:
      format.example.com/hashdrift-replacements: '{"parent":"Widget.conformance.test/default/excerpt-old-gone","replacements":[{"group":"apps","kind":"StatefulSet","namespace":"default","name":"excerpt-old-gone","uid":"c4d1ee54-2f8a-4f7d-9ada-03a46d942e5e","orphans":{"hasPods":true,"selector":"app=excerpt-old-gone","labels":{"app":"excerpt-old-gone"},"areRolling":true,"claimSizes":{"data":"1Gi"}},"template":"e4baa55180396e7d","lendsPods":true,"excerpt":{"apiVersion":"apps/v1","kind":"StatefulSet","metadata":{"annotations":{"format.example.com/last-applied-hash":"v1:0e419216cad12d296d89fa1e1687b03cd1f3da8e183a6d338783c40fc1369c34","format.example.com/live-check":"{\"v\":1,\"live\":\"v1:464861edb204bd5202aa82084d3021879ef52f88586991d95d34ce98c5ab2edc\",\"record\":\"7JJBbxMxEIX_y_S6C2wKSbXXIjhACbSIHlAOE-_b1KrX3npmk1bR_ndkbyKiCo699WbZ8_m9NzN78tyBanr84q52SypI4JXqPXFvfyGKDZ5q4r6Xt9uKCrq3vqGabpQV7eBuoFRQB-WGlTPnfVBWG7xQvR8LCjuPeI0WEd5AqP797HMTfBtix97gjUJ0Elq7YO6Xif0IB82lGgcUqV5jcA7xeHMwdWubTfZzyIRHg9hrGVxTboIHFTTYVLheVDNu51WJ2Yfz8r0x8_JiYary3WzRnLfzRdtWhsbVWJD0MCmVwMFoiOncsZq7r7yGk6lR_b-0xrEgRdc7VmTqpEfuGXy2bfFw8ZSZo2JKydYjTh2zHW9Sph3WdfU3YuLHVeK2wQ0dLh3b7udBdiJPhQ_U2bKb7_CDTuTYGIhchSZTdA1ubqNVLL0BrQqKkDDEPL89RTwMEM1n0RAna9VnOyWYbi4di3z7zyTGyXQqRfO6bq_r9rLrdvSbBKmmT9ZBnkTRZU_KOuTP-zuW9P4dvrF-M23p-CcAAP__.1f849832\"}"},"managedFields":[{"apiVersion":"apps/v1","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:format.example.com/last-applied-hash":{}},"f:ownerReferences":{"k:{\"uid\":\"b712af61-e253-4cc6-87c1-027d3f67ff1c\"}":{}}},"f:spec":{"f:selector":{},"f:template":{"f:metadata":{"f:labels":{"f:app":{}}},"f:spec":{"f:containers":{"k:{\"name\":\"app\"}":{".":{},"f:image":{},"f:name":{}}}}},"f:volumeClaimTemplates":{}}},"manager":"format.example.com","operation":"Apply","time":"2027-01-02T13:19:59Z"},{"apiVersion":"apps/v1","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:format.example.com/live-check":{}}}},"manager":"format.example.com","operation":"Update","time":"2027-01-02T13:19:59Z"},{"apiVersion":"apps/v1","fieldsType":"FieldsV1","fieldsV1":{"f:spec":{"f:template":{"f:metadata":{"f:annotations":{".":{},"f:kubectl.kubernetes.io/restartedAt":{}}}}}},"manager":"kubectl-rollout","operation":"Update","time":"2027-01-02T13:19:59Z"}],"name":"excerpt-old-gone","namespace":"default","ownerReferences":[{"apiVersion":"conformance.test/v1","blockOwnerDeletion":true,"controller":true,"kind":"Widget","name":"excerpt-old-gone","uid":"b712af61-e253-4cc6-87c1-027d3f67ff1c"}],"uid":"c4d1ee54-2f8a-4f7d-9ada-03a46d942e5e"},"spec":{"replicas":3,"template":{"metadata":{"annotations":{"kubectl.kubernetes.io/restartedAt":"2026-01-01T00:00:00Z"},"labels":{"app":"excerpt-old-gone"}}}}}}]}'
    creationTimestamp: '2027-01-02T13:19:59Z'
    generation: 1
    managedFields:
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:spec': {.: {}, 'f:public': {}, 'f:size': {}, 'f:tier': {}}}
      manager: user
      operation: Update
      time: '2027-01-02T13:19:59Z'
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:format.example.com/hashdrift-replacements': {}}}}
      manager: hashdrift-notes
      operation: Update
      time: '2027-01-02T13:20:00Z'
    name: excerpt-old-gone
    namespace: default
    resourceVersion: '227'
    uid: b712af61-e253-4cc6-87c1-027d3f67ff1c
  spec: {public: true, size: 1, tier: basic}
- allowVolumeExpansion: true
  apiVersion: storage.k8s.io/v1
  kind: StorageClass
  metadata:
    creationTimestamp: '2027-01-02T13:19:59Z'
    managedFields:
    - apiVersion: storage.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:allowVolumeExpansion': {}, 'f:provisioner': {}, 'f:reclaimPolicy': {}, 'f:volumeBindingMode': {}}
      manager: administrator
      operation: Update
      time: '2027-01-02T13:19:59Z'
    name: excerpt-old-gone
    resourceVersion: '204'
    uid: 970199e2-e79d-4ddd-aaae-c419184940bf
  provisioner: format.example.com/none
  reclaimPolicy: Delete
  volumeBindingMode: Immediate
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    creationTimestamp: '2027-01-02T13:19:59Z'
    finalizers: [kubernetes.io/pvc-protection]
    labels: {app: excerpt-old-gone}
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:spec': {'f:volumeName': {}}}
      manager: binder
      operation: Update
      time: '2027-01-02T13:19:59Z'
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:status': {'f:capacity': {.: {}, 'f:storage': {}}, 'f:phase': {}}}
      manager: binder
      operation: Update
      subresource: status
      time: '2027-01-02T13:19:59Z'
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:labels': {.: {}, 'f:app': {}}}, 'f:spec': {'f:accessModes': {}, 'f:resources': {
            'f:requests': {}}, 'f:storageClassName': {}, 'f:volumeMode': {}}}
      manager: kube-controller-manager
      operation: Update
      time: '2027-01-02T13:19:59Z'
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:spec': {'f:resources': {'f:requests': {'f:storage': {}}}}}
      manager: format.example.com
      operation: Update
      time: '2027-01-02T13:20:00Z'
    name: data-excerpt-old-gone-0
    namespace: default
    resourceVersion: '226'
    uid: da4a79d8-ab00-4138-82e3-f7e7a24855ef
  spec:
    accessModes: [ReadWriteOnce]
    resources: {requests: {storage: 2Gi}}
    storageClassName: excerpt-old-gone
    volumeMode: Filesystem
    volumeName: excerpt-old-gone
  status: {capacity: {storage: 1Gi}, phase: Bound}
- apiVersion: v1
  kind: Pod
  metadata:
    annotations: {kubectl.kubernetes.io/restartedAt: '2026-01-01T00:00:00Z'}
    creationTimestamp: '2027-01-02T13:19:59Z'
    generateName: excerpt-old-gone-
    generation: 1
    labels:
      app: excerpt-old-gone
      apps.kubernetes.io/pod-index: '0'
      controller-revision-hash: excerpt-old-gone-5f9ff68598
      statefulset.kubernetes.io/pod-name: excerpt-old-gone-0
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:kubectl.kubernetes.io/restartedAt': {}}, 'f:generateName': {},
          'f:labels': {.: {}, 'f:app': {}, 'f:apps.kubernetes.io/pod-index': {}, 'f:controller-revision-hash': {},
            'f:statefulset.kubernetes.io/pod-name': {}}, 'f:ownerReferences': {}}, 'f:spec': {'f:containers': {
            'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {},
              'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {}, 'f:enableServiceLinks': {},
          'f:hostname': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {},
          'f:volumes': {.: {}, 'k:{"name":"data"}': {.: {}, 'f:name': {}, 'f:persistentVolumeClaim': {.: {}, 'f:claimName': {}}}}}}
      manager: kube-controller-manager
      operation: Update
      time: '2027-01-02T13:19:59Z'
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:ownerReferences': {'k:{"uid":"b712af61-e253-4cc6-87c1-027d3f67ff1c"}': {}}}}
      manager: hashdrift-notes
      operation: Update
      time: '2027-01-02T13:20:00Z'
    name: excerpt-old-gone-0
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      kind: Widget
      name: excerpt-old-gone
      uid: b712af61-e253-4cc6-87c1-027d3f67ff1c
    resourceVersion: '231'
    uid: 001c75aa-31bd-4da3-b986-2d232bb5c3a2
  spec:
    containers:
    - image: web:1
      imagePullPolicy: IfNotPresent
      name: app
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: excerpt-old-gone-0
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    terminationGracePeriodSeconds: 30
    tolerations:
    - effect: NoExecute
      key: node.kubernetes.io/not-ready
      operator: Exists
      tolerationSeconds: 300
    - effect: NoExecute
      key: node.kubernetes.io/unreachable
      operator: Exists
      tolerationSeconds: 300
    volumes: [{name: data, persistentVolumeClaim: {claimName: data-excerpt-old-gone-0}}]
  status: {phase: Pending, qosClass: BestEffort}
