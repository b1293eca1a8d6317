# Saved from commit 1ab6260. Never edit or regenerate this file: see ../../../README.md.
reason: The successor is complete and has adopted the pod. The pod is still lent, and the note is still there.
family:
  parent:
    apiVersion: conformance.test/v1
    kind: Widget
    metadata: {namespace: default, name: successor-has-adopted}
    spec: {size: 1}
  children:
  - desired:
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: {namespace: default, name: successor-has-adopted}
      spec:
        volumeClaimTemplates:
        - metadata: {name: data}
          spec:
            accessModes: [ReadWriteOnce]
            resources: {requests: {storage: 2Gi}}
            storageClassName: successor-has-adopted
        selector: {matchLabels: {app: successor-has-adopted}}
        template:
          metadata: {labels: {app: successor-has-adopted}}
          spec: {containers: [{name: app, image: 'web:1'}]}
    typed: true
    options: {growClaims: true}
old:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:ebfb40e8d38854293dcef0e560654f32f657ae17134bef33f203a0307d254e87
      format.example.com/live-check: '{"v":1,"live":"v1:70aa9b5d259e26fd8f0c5f7e0ad26bfdc4c5189436f1ca5202ff39089f2a14ed","record":"7JJPbxMxEMW_y_S6C9pmlUZ7pBFcgNAWUSSUw8R-Saz6z2LPNkLRfndkbyKiSnDk1Jtlz8_vvZk5kmcH6uhOzdwOVFGCF-qOxL35hphM8NQR9316-9xQRU_Ga-roQViwHewDhCpyENYsXDjvg7CY4BN1x7GicPCI99giwisk6n68-FwFvw3RsVd4I0gyCW1sUE-rzC5hIaVU4oAq10sM1iKeb06mHo3eFT-nTGlQCimFWO851axDL9BU0WByNa5nbdMu2rptZqjbVs_rxaZV9c1WzxeNul40N0zjeqwo9VA5WoKFkhDz2bGo_UfewKapW_1fBcexIoHrLQsKetEt--KHq_rd4vtyWZizbM7LxiNOvTOOdzndAZuu-RM28-M6c8_BDg63lo37epKdyEvhE3W1cvMD7uhCjkuGT0EXiu7B-jEawcor0LqiiBSGWCZ5pIifA5KUc5IQJ2vNBzMlmG5uLaf0-V8zGSfnuR76dftet--_bt_ZdFaljt4bi_QrCVwxJixDUej3nPL7F3ht_G5a2vF3AAAA__8.78c28a92"}'
    creationTimestamp: '2027-01-02T13:20:16Z'
    generation: 3
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}}, 'f:ownerReferences': {
            'k:{"uid":"e2341484-413e-44d6-8b4c-7fd681c2817a"}': {}}}, 'f:spec': {'f:selector': {}, 'f:template': {
            'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {},
                  'f:name': {}}}}}, 'f:volumeClaimTemplates': {}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:20:16Z'
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/live-check': {}}}}
      manager: format.example.com
      operation: Update
      time: '2027-01-02T13:20:16Z'
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:status': {'f:collisionCount': {}, 'f:currentRevision': {}, 'f:observedGeneration': {}, 'f:replicas': {},
          'f:updateRevision': {}, 'f:updatedReplicas': {}}}
      manager: kube-controller-manager
      operation: Update
      subresource: status
      time: '2027-01-02T13:20:16Z'
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:spec': {'f:template': {'f:metadata': {'f:annotations': {.: {}, 'f:kubectl.kubernetes.io/restartedAt': {}}}}}}
      manager: kubectl-rollout
      operation: Update
      time: '2027-01-02T13:20:16Z'
    name: successor-has-adopted
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: successor-has-adopted
      uid: e2341484-413e-44d6-8b4c-7fd681c2817a
    resourceVersion: '347'
    uid: b5bc9ed6-3e13-4cc9-b21d-c1a897754915
  spec:
    persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain, whenScaled: Retain}
    podManagementPolicy: OrderedReady
    replicas: 3
    revisionHistoryLimit: 10
    selector: {matchLabels: {app: successor-has-adopted}}
    serviceName: ''
    template:
      metadata:
        annotations: {kubectl.kubernetes.io/restartedAt: '2026-01-01T00:00:00Z'}
        labels: {app: successor-has-adopted}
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
        storageClassName: successor-has-adopted
        volumeMode: Filesystem
      status: {phase: Pending}
  status:
    availableReplicas: 0
    collisionCount: 0
    currentRevision: successor-has-adopted-cb79784c8
    observedGeneration: 3
    replicas: 1
    updateRevision: successor-has-adopted-7854b5d456
    updatedReplicas: 1
stored:
- apiVersion: conformance.test/v1
  kind: Widget
  metadata:
    annotations:
      format.example.com/hashdrift-replacements: '{"parent":"Widget.conformance.test/default/successor-has-adopted","replacements":[{"group":"apps","kind":"StatefulSet","namespace":"default","name":"successor-has-adopted","uid":"b5bc9ed6-3e13-4cc9-b21d-c1a897754915","orphans":{"hasPods":true,"selector":"app=successor-has-adopted","labels":{"app":"successor-has-adopted"},"areRolling":true,"claimSizes":{"data":"1Gi"}},"template":"22e8d082ed354ef2","lendsPods":true,"excerpt":{"apiVersion":"apps/v1","kind":"StatefulSet","metadata":{"annotations":{"format.example.com/last-applied-hash":"v1:ebfb40e8d38854293dcef0e560654f32f657ae17134bef33f203a0307d254e87","format.example.com/live-check":"{\"v\":1,\"live\":\"v1:70aa9b5d259e26fd8f0c5f7e0ad26bfdc4c5189436f1ca5202ff39089f2a14ed\",\"record\":\"7JJPbxMxEMW_y_S6C9pmlUZ7pBFcgNAWUSSUw8R-Saz6z2LPNkLRfndkbyKiSnDk1Jtlz8_vvZk5kmcH6uhOzdwOVFGCF-qOxL35hphM8NQR9316-9xQRU_Ga-roQViwHewDhCpyENYsXDjvg7CY4BN1x7GicPCI99giwisk6n68-FwFvw3RsVd4I0gyCW1sUE-rzC5hIaVU4oAq10sM1iKeb06mHo3eFT-nTGlQCimFWO851axDL9BU0WByNa5nbdMu2rptZqjbVs_rxaZV9c1WzxeNul40N0zjeqwo9VA5WoKFkhDz2bGo_UfewKapW_1fBcexIoHrLQsKetEt--KHq_rd4vtyWZizbM7LxiNOvTOOdzndAZuu-RM28-M6c8_BDg63lo37epKdyEvhE3W1cvMD7uhCjkuGT0EXiu7B-jEawcor0LqiiBSGWCZ5pIifA5KUc5IQJ2vNBzMlmG5uLaf0-V8zGSfnuR76dftet--_bt_ZdFaljt4bi_QrCVwxJixDUej3nPL7F3ht_G5a2vF3AAAA__8.78c28a92\"}"},"managedFields":[{"apiVersion":"apps/v1","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:format.example.com/last-applied-hash":{}},"f:ownerReferences":{"k:{\"uid\":\"e2341484-413e-44d6-8b4c-7fd681c2817a\"}":{}}},"f:spec":{"f:selector":{},"f:template":{"f:metadata":{"f:labels":{"f:app":{}}},"f:spec":{"f:containers":{"k:{\"name\":\"app\"}":{".":{},"f:image":{},"f:name":{}}}}},"f:volumeClaimTemplates":{}}},"manager":"format.example.com","operation":"Apply","time":"2027-01-02T13:20:16Z"},{"apiVersion":"apps/v1","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:format.example.com/live-check":{}}}},"manager":"format.example.com","operation":"Update","time":"2027-01-02T13:20:16Z"},{"apiVersion":"apps/v1","fieldsType":"FieldsV1","fieldsV1":{"f:spec":{"f:template":{"f:metadata":{"f:annotations":{".":{},"f:kubectl.kubernetes.io/restartedAt":{}}}}}},"manager":"kubectl-rollout","operation":"Update","time":"2027-01-02T13:20:16Z"}],"name":"successor-has-adopted","namespace":"default","ownerReferences":[{"apiVersion":"conformance.test/v1","blockOwnerDeletion":true,"controller":true,"kind":"Widget","name":"successor-has-adopted","uid":"e2341484-413e-44d6-8b4c-7fd681c2817a"}],"uid":"b5bc9ed6-3e13-4cc9-b21d-c1a897754915"},"spec":{"replicas":3,"template":{"metadata":{"annotations":{"kubectl.kubernetes.io/restartedAt":"2026-01-01T00:00:00Z"},"labels":{"app":"successor-has-adopted"}}}}}}]}'
    creationTimestamp: '2027-01-02T13:20:16Z'
    generation: 1
    managedFields:
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:spec': {.: {}, 'f:public': {}, 'f:size': {}, 'f:tier': {}}}
      manager: user
      operation: Update
      time: '2027-01-02T13:20:16Z'
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:format.example.com/hashdrift-replacements': {}}}}
      manager: hashdrift-notes
      operation: Update
      time: '2027-01-02T13:20:17Z'
    name: successor-has-adopted
    namespace: default
    resourceVersion: '350'
    uid: e2341484-413e-44d6-8b4c-7fd681c2817a
  spec: {public: true, size: 1, tier: basic}
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:d16978718e0074e0c162ae8270927a0962715bedfbb7c97cf78bb125af47d4a4
      format.example.com/live-check: '{"v":1,"live":"v1:5aec84fa545fe45247a07d94d47275d06d95d50d4324994f711ad6b7ba2209ca","record":"7JJPbxMxEMW_y_S6C9pmlUZ7pBFcgNAWUSSUw8R-Saz6z2LPNkLRfndkbyKiSnDk1Jtlz8_vvZk5kmcH6uhOzdwOVFGCF-qOxL35hphM8NQR9316-9xQRU_Ga-roQViwHewDhCpyENYsXDjvg7CY4BN1x7GicPCI99giwisk6n68-FwFvw3RsVd4I0gyCW1sUE-rzC5hIaVU4oAq10sM1iKeb06mHo3eFT-nTGlQCimFWO851axDL9BU0WByNa5nbdMu2rptZqjbVs_rxaZV9c1WzxeNul40N0zjeqwo9VA5WoKFkhDz2bGo_UfewKapW_1fBcexIoHrLQsKetEt--KHq_rd4vtyWZizbM7LxiNOvTOOdzndAZuu-RM28-M6c8_BDg63lo37epKdyEvhE3W1cvMD7uhCjkuGT0EXiu7B-jEawcor0LqiiBSGWCZ5pIifA5KUc5IQJ2vXH8yUYLq5tZzS53_NZJyc53ro1-173b7_un1n01mVOnpvLNKvJHDFmLAMRaHfc8rvX-C18btpacffAQAA__8.712b7474"}'
    creationTimestamp: '2027-01-02T13:20:17Z'
    generation: 1
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}}, 'f:ownerReferences': {
            'k:{"uid":"e2341484-413e-44d6-8b4c-7fd681c2817a"}': {}}}, 'f:spec': {'f:selector': {}, 'f:template': {
            'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {},
                  'f:name': {}}}}}, 'f:volumeClaimTemplates': {}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:20:17Z'
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:spec': {'f:template': {'f:metadata': {'f:annotations': {'f:kubectl.kubernetes.io/restartedAt': {}}}}}}
      manager: kubectl-rollout
      operation: Update
      time: '2027-01-02T13:20:16Z'
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/live-check': {}}}}
      manager: format.example.com
      operation: Update
      time: '2027-01-02T13:20:17Z'
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:status': {'f:collisionCount': {}, 'f:currentReplicas': {}, 'f:currentRevision': {}, 'f:observedGeneration': {},
          'f:replicas': {}, 'f:updateRevision': {}, 'f:updatedReplicas': {}}}
      manager: kube-controller-manager
      operation: Update
      subresource: status
      time: '2027-01-02T13:20:17Z'
    name: successor-has-adopted
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: successor-has-adopted
      uid: e2341484-413e-44d6-8b4c-7fd681c2817a
    resourceVersion: '365'
    uid: 0bbdb332-f520-4dbf-9ea9-15872d884c09
  spec:
    persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain, whenScaled: Retain}
    podManagementPolicy: OrderedReady
    replicas: 3
    revisionHistoryLimit: 10
    selector: {matchLabels: {app: successor-has-adopted}}
    serviceName: ''
    template:
      metadata:
        annotations: {kubectl.kubernetes.io/restartedAt: '2026-01-01T00:00:00Z'}
        labels: {app: successor-has-adopted}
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
        resources: {requests: {storage: 2Gi}}
        storageClassName: successor-has-adopted
        volumeMode: Filesystem
      status: {phase: Pending}
  status:
    availableReplicas: 0
    collisionCount: 0
    currentReplicas: 1
    currentRevision: successor-has-adopted-7854b5d456
    observedGeneration: 1
    replicas: 1
    updateRevision: successor-has-adopted-7854b5d456
    updatedReplicas: 1
- allowVolumeExpansion: true
  apiVersion: storage.k8s.io/v1
  kind: StorageClass
  metadata:
    creationTimestamp: '2027-01-02T13:20:16Z'
    managedFields:
    - apiVersion: storage.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:allowVolumeExpansion': {}, 'f:provisioner': {}, 'f:reclaimPolicy': {}, 'f:volumeBindingMode': {}}
      manager: administrator
      operation: Update
      time: '2027-01-02T13:20:16Z'
    name: successor-has-adopted
    resourceVersion: '325'
    uid: 173ad241-61cd-4c2a-b7f7-57cb5ad09ec7
  provisioner: format.example.com/none
  reclaimPolicy: Delete
  volumeBindingMode: Immediate
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    creationTimestamp: '2027-01-02T13:20:16Z'
    finalizers: [kubernetes.io/pvc-protection]
    labels: {app: successor-has-adopted}
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:spec': {'f:volumeName': {}}}
      manager: binder
      operation: Update
      time: '2027-01-02T13:20:16Z'
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:status': {'f:capacity': {.: {}, 'f:storage': {}}, 'f:phase': {}}}
      manager: binder
      operation: Update
      subresource: status
      time: '2027-01-02T13:20:16Z'
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:labels': {.: {}, 'f:app': {}}}, 'f:spec': {'f:accessModes': {}, 'f:resources': {
            'f:requests': {}}, 'f:storageClassName': {}, 'f:volumeMode': {}}}
      manager: kube-controller-manager
      operation: Update
      time: '2027-01-02T13:20:16Z'
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:spec': {'f:resources': {'f:requests': {'f:storage': {}}}}}
      manager: format.example.com
      operation: Update
      time: '2027-01-02T13:20:17Z'
    name: data-successor-has-adopted-0
    namespace: default
    resourceVersion: '349'
    uid: e157ce5e-f93e-40b1-bec7-a548389c779a
  spec:
    accessModes: [ReadWriteOnce]
    resources: {requests: {storage: 2Gi}}
    storageClassName: successor-has-adopted
    volumeMode: Filesystem
    volumeName: successor-has-adopted
  status: {capacity: {storage: 1Gi}, phase: Bound}
- apiVersion: v1
  kind: Pod
  metadata:
    annotations: {kubectl.kubernetes.io/restartedAt: '2026-01-01T00:00:00Z'}
    creationTimestamp: '2027-01-02T13:20:16Z'
    generateName: successor-has-adopted-
    generation: 1
    labels:
      app: successor-has-adopted
      apps.kubernetes.io/pod-index: '0'
      controller-revision-hash: successor-has-adopted-7854b5d456
      statefulset.kubernetes.io/pod-name: successor-has-adopted-0
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:ownerReferences': {'k:{"uid":"e2341484-413e-44d6-8b4c-7fd681c2817a"}': {}}}}
      manager: hashdrift-notes
      operation: Update
      time: '2027-01-02T13:20:17Z'
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:kubectl.kubernetes.io/restartedAt': {}}, 'f:generateName': {},
          'f:labels': {.: {}, 'f:app': {}, 'f:apps.kubernetes.io/pod-index': {}, 'f:controller-revision-hash': {},
            'f:statefulset.kubernetes.io/pod-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"0bbdb332-f520-4dbf-9ea9-15872d884c09"}': {}}},
        'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {},
              'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {},
          'f:enableServiceLinks': {}, 'f:hostname': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {},
          'f:terminationGracePeriodSeconds': {}, 'f:volumes': {.: {}, 'k:{"name":"data"}': {.: {}, 'f:name': {},
              'f:persistentVolumeClaim': {.: {}, 'f:claimName': {}}}}}}
      manager: kube-controller-manager
      operation: Update
      time: '2027-01-02T13:20:17Z'
    name: successor-has-adopted-0
    namespace: default
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: StatefulSet
      name: successor-has-adopted
      uid: 0bbdb332-f520-4dbf-9ea9-15872d884c09
    - apiVersion: conformance.test/v1
      kind: Widget
      name: successor-has-adopted
      uid: e2341484-413e-44d6-8b4c-7fd681c2817a
    resourceVersion: '363'
    uid: 1c0f22ad-a2cc-4b1b-85d8-75dd9a732ec3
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
    hostname: successor-has-adopted-0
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
    volumes: [{name: data, persistentVolumeClaim: {claimName: data-successor-has-adopted-0}}]
  status: {phase: Pending, qosClass: BestEffort}
