# Saved from commit 1ab6260. Never edit or regenerate this file: see ../../../README.md.
reason: The successor has been created under hashdrift-copy, and its fields have yet to go to their managers.
family:
  parent:
    apiVersion: conformance.test/v1
    kind: Widget
    metadata: {namespace: default, name: successor-just-created}
    spec: {size: 1}
  children:
  - desired:
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: {namespace: default, name: successor-just-created}
      spec:
        serviceName: new
        selector: {matchLabels: {app: successor-just-created}}
        template:
          metadata: {labels: {app: successor-just-created}}
          spec: {containers: [{name: app, image: 'web:1'}]}
    typed: true
    options: {recreate: {propagation: Orphan, paths: [spec.serviceName]}}
old:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:d46719ad72daf4648f111df8efa6c074bf7a097d80e915177d9540f543855d88
      format.example.com/live-check: '{"v":1,"record":"dJBBT-MwEIX_y-w12W27m23JDYkDBwQSleCAepjaL8XUsSPPpJWo8t-RkyJQJXyyRu998-adKHALqsmsGpG_VJAgKNUn4s49IYmLgWrirpM_hzkVtHfBUk1rZUXT-zWUCmqhbFl59IUQldXFIFSfhoLiMSA9okFCMBCqXy7gJoYmppaDwW-F6LRo66PZP2TvDTx0lGrqUWS9pug90ufkHOrZ2d2Y53yT9MZAJKbyrRctTQIrLBXUuyy31cI2FlXJdtmU_wyvSq4Wq3JuzFXFy9n_2cLSsBkKkg4m3ybwMBpT_res5vWOt_Ay1dX9vHHIDKSDM7ifokWfcyjazrNi5H3r0F9gf73Pbn28njjnLLkFdgFpatS1vMvgI7b1_KuC7B82Q34fAQAA__8.82785903"}'
    creationTimestamp: '2027-01-02T13:20:12Z'
    generation: 2
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}},
          'f:ownerReferences': {'k:{"uid":"d52dfde5-ad7f-4ca8-a528-1cc95a70602d"}': {}}}, 'f:spec': {'f:selector': {},
          'f:serviceName': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {
                'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:20:12Z'
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"proxy"}': {.: {}, 'f:image': {},
                  'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}}}}}
      manager: injector
      operation: Update
      time: '2027-01-02T13:20:12Z'
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:status': {'f:collisionCount': {}, 'f:currentRevision': {}, 'f:observedGeneration': {}, 'f:replicas': {},
          'f:updateRevision': {}, 'f:updatedReplicas': {}}}
      manager: kube-controller-manager
      operation: Update
      subresource: status
      time: '2027-01-02T13:20:12Z'
    name: successor-just-created
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: successor-just-created
      uid: d52dfde5-ad7f-4ca8-a528-1cc95a70602d
    resourceVersion: '310'
    uid: b702ef93-70dd-4b8b-8e30-538c52d6f72f
  spec:
    persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain, whenScaled: Retain}
    podManagementPolicy: OrderedReady
    replicas: 1
    revisionHistoryLimit: 10
    selector: {matchLabels: {app: successor-just-created}}
    serviceName: old
    template:
      metadata: {labels: {app: successor-just-created}}
      spec:
        containers:
        - image: web:1
          imagePullPolicy: IfNotPresent
          name: app
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        - image: proxy:1
          imagePullPolicy: IfNotPresent
          name: proxy
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
    updateStrategy: {rollingUpdate: {partition: 0}, type: RollingUpdate}
  status:
    availableReplicas: 0
    collisionCount: 0
    currentRevision: successor-just-created-595f75ff9
    observedGeneration: 2
    replicas: 1
    updateRevision: successor-just-created-bdf78bcc7
    updatedReplicas: 1
stored:
- apiVersion: conformance.test/v1
  kind: Widget
  metadata:
    annotations:
      format.example.com/hashdrift-replacements: '{"parent":"Widget.conformance.test/default/successor-just-created","replacements":[{"group":"apps","kind":"StatefulSet","namespace":"default","name":"successor-just-created","uid":"b702ef93-70dd-4b8b-8e30-538c52d6f72f","orphans":{"hasPods":true,"selector":"app=successor-just-created","labels":{"app":"successor-just-created"}},"template":"d0e863f0b8249b18","excerpt":{"apiVersion":"apps/v1","kind":"StatefulSet","metadata":{"annotations":{"format.example.com/last-applied-hash":"v1:d46719ad72daf4648f111df8efa6c074bf7a097d80e915177d9540f543855d88","format.example.com/live-check":"{\"v\":1,\"record\":\"dJBBT-MwEIX_y-w12W27m23JDYkDBwQSleCAepjaL8XUsSPPpJWo8t-RkyJQJXyyRu998-adKHALqsmsGpG_VJAgKNUn4s49IYmLgWrirpM_hzkVtHfBUk1rZUXT-zWUCmqhbFl59IUQldXFIFSfhoLiMSA9okFCMBCqXy7gJoYmppaDwW-F6LRo66PZP2TvDTx0lGrqUWS9pug90ufkHOrZ2d2Y53yT9MZAJKbyrRctTQIrLBXUuyy31cI2FlXJdtmU_wyvSq4Wq3JuzFXFy9n_2cLSsBkKkg4m3ybwMBpT_res5vWOt_Ay1dX9vHHIDKSDM7ifokWfcyjazrNi5H3r0F9gf73Pbn28njjnLLkFdgFpatS1vMvgI7b1_KuC7B82Q34fAQAA__8.82785903\"}"},"managedFields":[{"apiVersion":"apps/v1","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:format.example.com/last-applied-hash":{},"f:format.example.com/live-check":{}},"f:ownerReferences":{"k:{\"uid\":\"d52dfde5-ad7f-4ca8-a528-1cc95a70602d\"}":{}}},"f:spec":{"f:selector":{},"f:serviceName":{},"f:template":{"f:metadata":{"f:labels":{"f:app":{}}},"f:spec":{"f:containers":{"k:{\"name\":\"app\"}":{".":{},"f:image":{},"f:name":{}}}}}}},"manager":"format.example.com","operation":"Apply","time":"2027-01-02T13:20:12Z"},{"apiVersion":"apps/v1","fieldsType":"FieldsV1","fieldsV1":{"f:spec":{"f:template":{"f:spec":{"f:containers":{"k:{\"name\":\"proxy\"}":{".":{},"f:image":{},"f:imagePullPolicy":{},"f:name":{},"f:resources":{},"f:terminationMessagePath":{},"f:terminationMessagePolicy":{}}}}}}},"manager":"injector","operation":"Update","time":"2027-01-02T13:20:12Z"}],"name":"successor-just-created","namespace":"default","ownerReferences":[{"apiVersion":"conformance.test/v1","blockOwnerDeletion":true,"controller":true,"kind":"Widget","name":"successor-just-created","uid":"d52dfde5-ad7f-4ca8-a528-1cc95a70602d"}],"uid":"b702ef93-70dd-4b8b-8e30-538c52d6f72f"},"spec":{"replicas":1,"template":{"metadata":{"labels":{"app":"successor-just-created"}}}}},"inSecret":true}]}'
    creationTimestamp: '2027-01-02T13:20:12Z'
    generation: 1
    managedFields:
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:spec': {.: {}, 'f:public': {}, 'f:size': {}, 'f:tier': {}}}
      manager: user
      operation: Update
      time: '2027-01-02T13:20:12Z'
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:format.example.com/hashdrift-replacements': {}}}}
      manager: hashdrift-notes
      operation: Update
      time: '2027-01-02T13:20:13Z'
    name: successor-just-created
    namespace: default
    resourceVersion: '311'
    uid: d52dfde5-ad7f-4ca8-a528-1cc95a70602d
  spec: {public: true, size: 1, tier: basic}
- apiVersion: v1
  data:
    object.json.gz: H4sIAAAAAAAA/7xWW3PiOhJ+35+hZztjGxxf3oAsCQRmCJfA5OQUJUttUJAtR5ZhPKn89y3Z3JJJzplTW7t5ilutvnz99SdeEM7YPciciRSFCGdZ/mVrIwNtWEpRiCYKK4gLPgGFDJSAwhQrjMIXhNNUKKyYSHP9GQuZYHUBP3CScbggIvnCca5MnGWcATXXOF+jEG3tkDYvPTvA1HMojpuXTT+2bZvGPsT4klheM4o9bAUe9S0IbNf2PBq4TSt2mw3fdanvI+PDZGwLJlkD2aAQvTyi7SMKbeMRSSBC0kcUPiLab7en5nD3795iWZo725k7XuI0+lffN1ft3d2EQ6cF2RMe+ItZPhmNsv5c+Mocb8r+XX9RluMiCHwT09ub1uA5T/Lr7Hp532+tbr/O0mbeDHrfk8FqLpnMhsv1z829uonbs40tH2aLqflzPuskz+uoy92gN7vjdNHtdSfxWgzYcNIKxKbbGbY7z4vSW/XF9yTL8NVubnYvB2NxeTl6GDnT7dX0h8Wv5fNsPgmyYhVYRby5+SYfHOp8dxvlNBg+tPq3USnHRE3venLQXsyKsmzYpOd0+aJPVTJb7srt5Lk5f270i5/dRbcM0qVDBpO8vbndrJpJo4x2w3Y2XUrI3e38m1q2Spsugu3NTe/qdnI19FgsNvOYlE/4p/zK3JuGtLrBKvYaoyh1/PTpKR0MNl266mZYTeztcLvqeZG9vC06Xtt37hrNuHXXai2X/oXveL4bWI1H9IpeDUQkVHSasgRyhZMMhcixHM+0bNNypnYjdKzQdh6QgVaQgqycUegYKMEpXgHtMuA0R+Efn5I6rjymZQYoRLX7/cl+b1dEDs9ZHofveR7+HtNfXo1PfM+I+vJaeYldCnIMMUhICVRpNuHLIyrYnriuQ2MKrompF5tNgn0Tu45v2oQELvasS8uhGkQdrwqYZ0DqYnPgQJSQh4JykFtG4CtO4GBSkGQcK/ioeY4j4Pu+cZZ9lIGIVGGWgjzVneIEqsJxltV1oYtDNpbg1TF1ui+j/jsMUqLwgw1HBhLZceqolWW8RAZSTIf4mCivxn/JhFOXb0H6ve4zKX6Uf9l/9TEqOB8Jzkj5Hhb9v4RcFLJmxX5cMmFpBcMQ8lwHwGr9F6fH0L+izNKnmh1vsZ1lVLf6vwZXYVXkBxg5ZzpORxSpOjRDCikhVWPYsjpHbRaRZjHQ6zMVOICVcUbwEauiauT9/dpKx2fOb2HZFBGYerJScA7SPJx8glJeRIcpoRDt2/ob8P40UD1llBeEQJ4LaT4VuTIrFQSK6vM8w1VQCjEuuH6Cf9GK92pHRFotT0rgQkGu6pFEXJDNN333CjjUHShZgIFOfR4s+6d/zuiqevX/rtCCafffEamq7wNWp5IbtnUME3mWA3HQMD2LUrMZ+ZHpQ8My3YZPXIdexp4T69fisIKZjpIrSNW94EUCHY5ZMgZtYCI9kh/t1pBWrYPOMga9tciozBOC+bn11UCZoMNq6Amk6hAEfZMUpCYOplp6Tmyz9UdNshuWKyHLAUuYQqFtGehMglGCFVkPjqJaSepnwGpOvpFrJLiG+1yKztWa/4Owe/DO1euPF7TXJrSDKNSk+UWeUC/+KtRIQg7pGTN0vtNc99v3mU6hLxS2X85OTS5W6EP/Q9Yu41DpzaHASln/UYnVjf9DkX8aiKb50djhRa5AdpnMVZ1dYXkiVIvvcKm1IidroAUHuZ/0ft/No137ACkkU2VHpAp+qF8auJaYwAgkE3QCRKT6p1DD0uOuBW+iJFawqrZBLzxLV3sJ02uEpWK1LFg6bK3d4zduFXOOoo23mHEccTjpqKXV5K2Qa9N7Ff+EmaYbuLHnxnGgZe4DjXferdx7df8sbkRjz48I8dDhzpn226+v//pPAAAA///ZV/26BQ0AAA==
  kind: Secret
  metadata:
    creationTimestamp: '2027-01-02T13:20:13Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {'f:object.json.gz': {}}, 'f:metadata': {'f:annotations': {}, 'f:ownerReferences': {
            'k:{"uid":"d52dfde5-ad7f-4ca8-a528-1cc95a70602d"}': {}}}, 'f:type': {}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:20:13Z'
    name: hashdrift-ae16eae8714d9d0d0e8f
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      kind: Widget
      name: successor-just-created
      uid: d52dfde5-ad7f-4ca8-a528-1cc95a70602d
    resourceVersion: '312'
    uid: 5d249c01-1bd8-454f-a764-edba46e92814
  type: format.example.com/replacement
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:da7801b22447655df81285921763e390f555a47623de8f29d0639f8b8e893d6e
      format.example.com/live-check: '{"v":1,"record":"dJBBaxsxEIX_y_SqbW23W7t7K_TQQ2mhhuQQfBhLbx3FWmnRzNoQs_89aNchwRCdxPDeN2_ehSJ3oIbsphX5SoYEUam5EPf-Dll8itQQ9718OS3J0NFHRw1tlRXtELZQMtRB2bHy5IsxKatPUai5jIbSOSL_R4uMaCHUPNzAbYptyh1Hi88K0XnRPiR7_Fe8vxCgk1TzAFP0mlMIyK-Ta6h77w5TnutNMlgLkZSrp0G0shmscGRo8EXu6pVrHeqK3bqtvlneVFyvNtXS2h81rxffFytH4240JD1suU0QYDXl8u9Y7eMf3iPIXFf_8caxMJBP3uLvHC3iTIYUXR9YMfHedRhusJ-eF79D-jlzrllKC-wj8tyo7_hQwGfsm-VbBcU_7sbyXgIAAP__.356768b9"}'
    creationTimestamp: '2027-01-02T13:20:13Z'
    generation: 1
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}},
          'f:ownerReferences': {.: {}, 'k:{"uid":"d52dfde5-ad7f-4ca8-a528-1cc95a70602d"}': {}}}, 'f:spec': {'f:persistentVolumeClaimRetentionPolicy': {
            .: {}, 'f:whenDeleted': {}, 'f:whenScaled': {}}, 'f:podManagementPolicy': {}, 'f:replicas': {}, 'f:revisionHistoryLimit': {},
          'f:selector': {}, 'f:serviceName': {}, 'f:template': {'f:metadata': {'f:labels': {.: {}, 'f:app': {}}},
            'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {},
                  'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}, 'k:{"name":"proxy"}': {
                  .: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {},
                  'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {}, 'f:restartPolicy': {}, 'f:schedulerName': {},
              'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}}}, 'f:updateStrategy': {'f:rollingUpdate': {
              .: {}, 'f:partition': {}}, 'f:type': {}}}}
      manager: hashdrift-copy
      operation: Update
      time: '2027-01-02T13:20:13Z'
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:status': {'f:collisionCount': {}, 'f:currentReplicas': {}, 'f:currentRevision': {}, 'f:observedGeneration': {},
          'f:replicas': {}, 'f:updateRevision': {}, 'f:updatedReplicas': {}}}
      manager: kube-controller-manager
      operation: Update
      subresource: status
      time: '2027-01-02T13:20:13Z'
    name: successor-just-created
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: successor-just-created
      uid: d52dfde5-ad7f-4ca8-a528-1cc95a70602d
    resourceVersion: '323'
    uid: 0717ba61-54e4-4a1a-93e7-9c42215e77df
  spec:
    persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain, whenScaled: Retain}
    podManagementPolicy: OrderedReady
    replicas: 1
    revisionHistoryLimit: 10
    selector: {matchLabels: {app: successor-just-created}}
    serviceName: new
    template:
      metadata: {labels: {app: successor-just-created}}
      spec:
        containers:
        - image: web:1
          imagePullPolicy: IfNotPresent
          name: app
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        - image: proxy:1
          imagePullPolicy: IfNotPresent
          name: proxy
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
    updateStrategy: {rollingUpdate: {partition: 0}, type: RollingUpdate}
  status:
    availableReplicas: 0
    collisionCount: 0
    currentReplicas: 1
    currentRevision: successor-just-created-bdf78bcc7
    observedGeneration: 1
    replicas: 1
    updateRevision: successor-just-created-bdf78bcc7
    updatedReplicas: 1
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2027-01-02T13:20:12Z'
    generateName: successor-just-created-
    generation: 1
    labels:
      app: successor-just-created
      apps.kubernetes.io/pod-index: '0'
      controller-revision-hash: successor-just-created-bdf78bcc7
      statefulset.kubernetes.io/pod-name: successor-just-created-0
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:app': {}, 'f:apps.kubernetes.io/pod-index': {},
            'f:controller-revision-hash': {}, 'f:statefulset.kubernetes.io/pod-name': {}}, 'f:ownerReferences': {
            .: {}, 'k:{"uid":"0717ba61-54e4-4a1a-93e7-9c42215e77df"}': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {
              .: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {},
              'f:terminationMessagePolicy': {}}, 'k:{"name":"proxy"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {},
              'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}},
          'f:dnsPolicy': {}, 'f:enableServiceLinks': {}, 'f:hostname': {}, 'f:restartPolicy': {}, 'f:schedulerName': {},
          'f:securityContext': {}, 'f:subdomain': {}, 'f:terminationGracePeriodSeconds': {}}}
      manager: kube-controller-manager
      operation: Update
      time: '2027-01-02T13:20:13Z'
    name: successor-just-created-0
    namespace: default
    ownerReferences:
    - apiVersion: apps/v1
      blockOwnerDeletion: true
      controller: true
      kind: StatefulSet
      name: successor-just-created
      uid: 0717ba61-54e4-4a1a-93e7-9c42215e77df
    resourceVersion: '322'
    uid: 7e294e91-fcb2-4042-bc98-eef2c2cb21a0
  spec:
    containers:
    - image: web:1
      imagePullPolicy: IfNotPresent
      name: app
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
    - image: proxy:1
      imagePullPolicy: IfNotPresent
      name: proxy
      resources: {}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: successor-just-created-0
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Always
    schedulerName: default-scheduler
    securityContext: {}
    subdomain: old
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
  status: {phase: Pending, qosClass: BestEffort}
