# Saved from commit 1ab6260. Never edit or regenerate this file: see ../../../README.md.
reason: The claim has grown, the note is written and the pod is lent, but the old StatefulSet has not been deleted.
family:
  parent:
    apiVersion: conformance.test/v1
    kind: Widget
    metadata: {namespace: default, name: old-still-there}
    spec: {size: 1}
  children:
  - desired:
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: {namespace: default, name: old-still-there}
      spec:
        volumeClaimTemplates:
        - metadata: {name: data}
          spec:
            accessModes: [ReadWriteOnce]
            resources: {requests: {storage: 2Gi}}
            storageClassName: old-still-there
        selector: {matchLabels: {app: old-still-there}}
        template:
          metadata: {labels: {app: old-still-there}}
          spec: {containers: [{name: app, image: 'web:1'}]}
    typed: true
    options: {growClaims: true}
old:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:d798f746342cfdc0711d141fb250d524ff5de473a94c7ad9c30131269974f931
      format.example.com/live-check: '{"v":1,"live":"v1:ef5c3963258f9977fb0125122594471d27ab0becb2fcf0e5b863fb1f8f90c04b","record":"7JLBbts8EITfZXOV_r8G3KTWNUVzaevWaesChQ8ramQToUiFu7KRGnr3gpSNGkGuveVGkPtxZnb3SJ47UEWPT7-__1xRQQKvVB2Je_sDUWzwVBH3vfy_n1FBD9Y3VNG9sqId3D2UCuqg3LBy5rwPymqDF6qOY0Hh4BFXaBHhDYSqX88-N8G3IXbsDf5TiE5CtQvmYZnY93DQXKpxQJHqNQbnEM83J1Nr22yzn1Om4JpS1DpX6g4RVNBgU12Les43_KY0Ndpy_m7RlotrcDk3MGbWLt7yTUPjZixIepgUSuBgNMR07ljN7iPXcDL1qX9BahwLUnS9Y0WGLjrknrFXw7Jc7-8ycxZMGdl6xKlftuNtSnRAXc3-Bkz8uEncPrihw61j2307yU7kpfCJulp21wd8pQs5NgYin0KTKVqBm3W0iqU3oE1BERKGmKd3pIjHAaL5LBriZG12Z6cE082tY5HPL89hnDynSjSvu_a6a_9w1852kx5V9ME6yJMoumxJWYf8d79jSe9f4Bvrt9OKjn8CAAD__w.801c5496"}'
    creationTimestamp: '2027-01-02T13:20:08Z'
    generation: 3
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}}, 'f:ownerReferences': {
            'k:{"uid":"feb4a7a0-cbef-489f-96ea-4cecc1f95a7d"}': {}}}, 'f:spec': {'f:selector': {}, 'f:template': {
            'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {},
                  'f:name': {}}}}}, 'f:volumeClaimTemplates': {}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:20:08Z'
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/live-check': {}}}}
      manager: format.example.com
      operation: Update
      time: '2027-01-02T13:20:08Z'
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:status': {'f:collisionCount': {}, 'f:currentRevision': {}, 'f:observedGeneration': {}, 'f:replicas': {},
          'f:updateRevision': {}, 'f:updatedReplicas': {}}}
      manager: kube-controller-manager
      operation: Update
      subresource: status
      time: '2027-01-02T13:20:09Z'
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:spec': {'f:template': {'f:metadata': {'f:annotations': {.: {}, 'f:kubectl.kubernetes.io/restartedAt': {}}}}}}
      manager: kubectl-rollout
      operation: Update
      time: '2027-01-02T13:20:09Z'
    name: old-still-there
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: old-still-there
      uid: feb4a7a0-cbef-489f-96ea-4cecc1f95a7d
    resourceVersion: '290'
    uid: 26ea7ecd-174e-4a30-a31f-2085ec015c77
  spec:
    persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain, whenScaled: Retain}
    podManagementPolicy: OrderedReady
    replicas: 3
    revisionHistoryLimit: 10
    selector: {matchLabels: {app: old-still-there}}
    serviceName: ''
    template:
      metadata:
        annotations: {kubectl.kubernetes.io/restartedAt: '2026-01-01T00:00:00Z'}
        labels: {app: old-still-there}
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
        storageClassName: old-still-there
        volumeMode: Filesystem
      status: {phase: Pending}
  status:
    availableReplicas: 0
    collisionCount: 0
    currentRevision: old-still-there-6f6cf55fc4
    observedGeneration: 3
    replicas: 1
    updateRevision: old-still-there-dc88cd688
    updatedReplicas: 1
stored:
- apiVersion: conformance.test/v1
  kind: Widget
  metadata:
    annotations:
      format.example.com/hashdrift-replacements: '{"parent":"Widget.conformance.test/default/old-still-there","replacements":[{"group":"apps","kind":"StatefulSet","namespace":"default","name":"old-still-there","uid":"26ea7ecd-174e-4a30-a31f-2085ec015c77","orphans":{"hasPods":true,"selector":"app=old-still-there","labels":{"app":"old-still-there"},"areRolling":true,"claimSizes":{"data":"1Gi"}},"template":"d4f26f70c2f6f8b3","lendsPods":true,"excerpt":{"apiVersion":"apps/v1","kind":"StatefulSet","metadata":{"annotations":{"format.example.com/last-applied-hash":"v1:d798f746342cfdc0711d141fb250d524ff5de473a94c7ad9c30131269974f931","format.example.com/live-check":"{\"v\":1,\"live\":\"v1:ef5c3963258f9977fb0125122594471d27ab0becb2fcf0e5b863fb1f8f90c04b\",\"record\":\"7JLBbts8EITfZXOV_r8G3KTWNUVzaevWaesChQ8ramQToUiFu7KRGnr3gpSNGkGuveVGkPtxZnb3SJ47UEWPT7-__1xRQQKvVB2Je_sDUWzwVBH3vfy_n1FBD9Y3VNG9sqId3D2UCuqg3LBy5rwPymqDF6qOY0Hh4BFXaBHhDYSqX88-N8G3IXbsDf5TiE5CtQvmYZnY93DQXKpxQJHqNQbnEM83J1Nr22yzn1Om4JpS1DpX6g4RVNBgU12Les43_KY0Ndpy_m7RlotrcDk3MGbWLt7yTUPjZixIepgUSuBgNMR07ljN7iPXcDL1qX9BahwLUnS9Y0WGLjrknrFXw7Jc7-8ycxZMGdl6xKlftuNtSnRAXc3-Bkz8uEncPrihw61j2307yU7kpfCJulp21wd8pQs5NgYin0KTKVqBm3W0iqU3oE1BERKGmKd3pIjHAaL5LBriZG12Z6cE082tY5HPL89hnDynSjSvu_a6a_9w1852kx5V9ME6yJMoumxJWYf8d79jSe9f4Bvrt9OKjn8CAAD__w.801c5496\"}"},"managedFields":[{"apiVersion":"apps/v1","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:format.example.com/last-applied-hash":{}},"f:ownerReferences":{"k:{\"uid\":\"feb4a7a0-cbef-489f-96ea-4cecc1f95a7d\"}":{}}},"f:spec":{"f:selector":{},"f:template":{"f:metadata":{"f:labels":{"f:app":{}}},"f:spec":{"f:containers":{"k:{\"name\":\"app\"}":{".":{},"f:image":{},"f:name":{}}}}},"f:volumeClaimTemplates":{}}},"manager":"format.example.com","operation":"Apply","time":"2027-01-02T13:20:08Z"},{"apiVersion":"apps/v1","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:format.example.com/live-check":{}}}},"manager":"format.example.com","operation":"Update","time":"2027-01-02T13:20:08Z"},{"apiVersion":"apps/v1","fieldsType":"FieldsV1","fieldsV1":{"f:spec":{"f:template":{"f:metadata":{"f:annotations":{".":{},"f:kubectl.kubernetes.io/restartedAt":{}}}}}},"manager":"kubectl-rollout","operation":"Update","time":"2027-01-02T13:20:09Z"}],"name":"old-still-there","namespace":"default","ownerReferences":[{"apiVersion":"conformance.test/v1","blockOwnerDeletion":true,"controller":true,"kind":"Widget","name":"old-still-there","uid":"feb4a7a0-cbef-489f-96ea-4cecc1f95a7d"}],"uid":"26ea7ecd-174e-4a30-a31f-2085ec015c77"},"spec":{"replicas":3,"template":{"metadata":{"annotations":{"kubectl.kubernetes.io/restartedAt":"2026-01-01T00:00:00Z"},"labels":{"app":"old-still-there"}}}}}}]}'
    creationTimestamp: '2027-01-02T13:20:08Z'
    generation: 1
    managedFields:
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:spec': {.: {}, 'f:public': {}, 'f:size': {}, 'f:tier': {}}}
      manager: user
      operation: Update
      time: '2027-01-02T13:20:08Z'
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:format.example.com/hashdrift-replacements': {}}}}
      manager: hashdrift-notes
      operation: Update
      time: '2027-01-02T13:20:10Z'
    name: old-still-there
    namespace: default
    resourceVersion: '292'
    uid: feb4a7a0-cbef-489f-96ea-4cecc1f95a7d
  spec: {public: true, size: 1, tier: basic}
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:d798f746342cfdc0711d141fb250d524ff5de473a94c7ad9c30131269974f931
      format.example.com/live-check: '{"v":1,"live":"v1:ef5c3963258f9977fb0125122594471d27ab0becb2fcf0e5b863fb1f8f90c04b","record":"7JLBbts8EITfZXOV_r8G3KTWNUVzaevWaesChQ8ramQToUiFu7KRGnr3gpSNGkGuveVGkPtxZnb3SJ47UEWPT7-__1xRQQKvVB2Je_sDUWzwVBH3vfy_n1FBD9Y3VNG9sqId3D2UCuqg3LBy5rwPymqDF6qOY0Hh4BFXaBHhDYSqX88-N8G3IXbsDf5TiE5CtQvmYZnY93DQXKpxQJHqNQbnEM83J1Nr22yzn1Om4JpS1DpX6g4RVNBgU12Les43_KY0Ndpy_m7RlotrcDk3MGbWLt7yTUPjZixIepgUSuBgNMR07ljN7iPXcDL1qX9BahwLUnS9Y0WGLjrknrFXw7Jc7-8ycxZMGdl6xKlftuNtSnRAXc3-Bkz8uEncPrihw61j2307yU7kpfCJulp21wd8pQs5NgYin0KTKVqBm3W0iqU3oE1BERKGmKd3pIjHAaL5LBriZG12Z6cE082tY5HPL89hnDynSjSvu_a6a_9w1852kx5V9ME6yJMoumxJWYf8d79jSe9f4Bvrt9OKjn8CAAD__w.801c5496"}'
    creationTimestamp: '2027-01-02T13:20:08Z'
    generation: 3
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}}, 'f:ownerReferences': {
            'k:{"uid":"feb4a7a0-cbef-489f-96ea-4cecc1f95a7d"}': {}}}, 'f:spec': {'f:selector': {}, 'f:template': {
            'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {},
                  'f:name': {}}}}}, 'f:volumeClaimTemplates': {}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:20:08Z'
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/live-check': {}}}}
      manager: format.example.com
      operation: Update
      time: '2027-01-02T13:20:08Z'
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:status': {'f:collisionCount': {}, 'f:currentRevision': {}, 'f:observedGeneration': {}, 'f:replicas': {},
          'f:updateRevision': {}, 'f:updatedReplicas': {}}}
      manager: kube-controller-manager
      operation: Update
      subresource: status
      time: '2027-01-02T13:20:09Z'
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:spec': {'f:template': {'f:metadata': {'f:annotations': {.: {}, 'f:kubectl.kubernetes.io/restartedAt': {}}}}}}
      manager: kubectl-rollout
      operation: Update
      time: '2027-01-02T13:20:09Z'
    name: old-still-there
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: old-still-there
      uid: feb4a7a0-cbef-489f-96ea-4cecc1f95a7d
    resourceVersion: '290'
    uid: 26ea7ecd-174e-4a30-a31f-2085ec015c77
  spec:
    persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain, whenScaled: Retain}
    podManagementPolicy: OrderedReady
    replicas: 3
    revisionHistoryLimit: 10
    selector: {matchLabels: {app: old-still-there}}
    serviceName: ''
    template:
      metadata:
        annotations: {kubectl.kubernetes.io/restartedAt: '2026-01-01T00:00:00Z'}
        labels: {app: old-still-there}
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
        storageClassName: old-still-there
        volumeMode: Filesystem
      status: {phase: Pending}
  status:
    availableReplicas: 0
    collisionCount: 0
    currentRevision: old-still-there-6f6cf55fc4
    observedGeneration: 3
    replicas: 1
    updateRevision: old-still-there-dc88cd688
    updatedReplicas: 1
- allowVolumeExpansion: true
  apiVersion: storage.k8s.io/v1
  kind: StorageClass
  metadata:
    creationTimestamp: '2027-01-02T13:20:08Z'
    managedFields:
    - apiVersion: storage.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:allowVolumeExpansion': {}, 'f:provisioner': {}, 'f:reclaimPolicy': {}, 'f:volumeBindingMode': {}}
      manager: administrator
      operation: Update
      time: '2027-01-02T13:20:08Z'
    name: old-still-there
    resourceVersion: '267'
    uid: c27ba394-c74c-4c4c-9615-4a46c9d3c3bb
  provisioner: format.example.com/none
  reclaimPolicy: Delete
  volumeBindingMode: Immediate
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    creationTimestamp: '2027-01-02T13:20:08Z'
    finalizers: [kubernetes.io/pvc-protection]
    labels: {app: old-still-there}
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:spec': {'f:volumeName': {}}}
      manager: binder
      operation: Update
      time: '2027-01-02T13:20:08Z'
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:status': {'f:capacity': {.: {}, 'f:storage': {}}, 'f:phase': {}}}
      manager: binder
      operation: Update
      subresource: status
      time: '2027-01-02T13:20:08Z'
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:labels': {.: {}, 'f:app': {}}}, 'f:spec': {'f:accessModes': {}, 'f:resources': {
            'f:requests': {}}, 'f:storageClassName': {}, 'f:volumeMode': {}}}
      manager: kube-controller-manager
      operation: Update
      time: '2027-01-02T13:20:08Z'
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:spec': {'f:resources': {'f:requests': {'f:storage': {}}}}}
      manager: format.example.com
      operation: Update
      time: '2027-01-02T13:20:10Z'
    name: data-old-still-there-0
    namespace: default
    resourceVersion: '291'
    uid: 8bcc481c-898b-419e-a0c9-1ce3e2d3b5e5
  spec:
    accessModes: [ReadWriteOnce]
    resources: {requests: {storage: 2Gi}}
    storageClassName: old-still-there
    volumeMode: Filesystem
    volumeName: old-still-there
  status: {capacity: {storage: 1Gi}, phase: Bound}
- apiVersion: v1
  kind: Pod
  metadata:
    annotations: {kubectl.kubernetes.io/restartedAt: '2026-01-01T00:00:00Z'}
    creationTimestamp: '2027-01-02T13:20:09Z'
    generateName: old-still-there-
    generation: 1
    labels:
      app: old-still-there
      apps.kubernetes.io/pod-index: '0'
      controller-revision-hash: old-still-there-dc88cd688
      statefulset.kubernetes.io/pod-name: old-still-there-0
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:kubectl.kubernetes.io/restartedAt': {}}, 'f:generateName': {},
          'f:labels': {.: {}, 'f:app': {}, 'f:apps.kubernetes.io/pod-index': {}, 'f:controller-revision-hash': {},
            'f:statefulset.kubernetes.io/pod-name': {}}, 'f:ownerReferences': {.: {}, 'k:{"uid":"26ea7ecd-174e-4a30-a31f-2085ec015c77"}': {}}},
        'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {},
              'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {},
          'f:enableServiceLinks': {}, 'f:hostname': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {},
          'f:terminationGracePeriodSeconds': {}, 'f:volumes': {.: {}, 'k:{"name":"data"}': {.: {}, 'f:name': {},
              'f:persistentVolumeClaim': {.: {}, 'f:claimName': {}}}}}}
      manager: kube-controller-manager
      operation: Update
      time: '2027-01-02T13:20:09Z'
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:ownerReferences': {'k:{"uid":"feb4a7a0-cbef-489f-96ea-4cecc1f95a7d"}': {}}}}
      manager: hashdrift-notes
      operation: Update
      time: '2027-01-02T13:20:10Z'
    name: old-still-there-0
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      kind: Widget
      name: old-still-there
      uid: feb4a7a0-cbef-489f-96ea-4cecc1f95a7d
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: StatefulSet
      name: old-still-there
      uid: 26ea7ecd-174e-4a30-a31f-2085ec015c77
    resourceVersion: '293'
    uid: b76827bd-6b14-4783-a8ee-a47e23cec605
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
    hostname: old-still-there-0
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
    volumes: [{name: data, persistentVolumeClaim: {claimName: data-old-still-there-0}}]
  status: {phase: Pending, qosClass: BestEffort}
