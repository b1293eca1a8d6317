# Saved from commit 1ab6260. Never edit or regenerate this file: see ../../../README.md.
reason: A StatefulSet under Recreate with Orphan is gone. Only the copy in a Secret has another manager's sidecar.
family:
  parent:
    apiVersion: conformance.test/v1
    kind: Widget
    metadata: {namespace: default, name: copy-old-gone}
    spec: {size: 1}
  children:
  - desired:
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: {namespace: default, name: copy-old-gone}
      spec:
        serviceName: new
        selector: {matchLabels: {app: copy-old-gone}}
        template:
          metadata: {labels: {app: copy-old-gone}}
          spec: {containers: [{name: app, image: 'web:1'}]}
    typed: true
    options: {recreate: {propagation: Orphan, paths: [spec.serviceName]}}
old:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:539a38c528a707c9a2115c1abaaeef3142aa6a06b50f641bb4897243faee4904
      format.example.com/live-check: '{"v":1,"record":"ZJBBa-MwFIT_y9urvJuw2bXjY2lvoYUG2kPJ4VkapyKyZKSXhBD834tsl5bUJyNmvjczV_LcgWoK_4rVw5oUJXih-krc2xfEZIOnmrjv05_TkhQdrDdU01ZY0B7dFkKKOggbFh593gdhscEnqq-DonD2iM9oEeE1EtVvN3AdfBtix17jtyDJdKhxQR-esvceDjJKJR6hsl5icA7x82UO9WrNfswzd9KhvxTBmWIfPEjR0WaVrrhZsF4XWldlsVpoU1SmNAVMWeq_5X9uqzUNu0FR6qFzpQQHLSHm_45Fv2-4gUvTSv2PQ0O2Ip6sxuM8rjOkSND1jgUj5tti7ob2y13u3OYyceYIuTNbjzjtZzveZ_AZTb38Kpz9w27I30cAAAD__w.b3730467"}'
    creationTimestamp: '2027-01-02T13:20:03Z'
    generation: 2
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}},
          'f:ownerReferences': {'k:{"uid":"c8ab0ac9-cc87-40cd-8d7d-ed77c376af89"}': {}}}, 'f:spec': {'f:selector': {},
          'f:serviceName': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {
                'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:20:03Z'
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"proxy"}': {.: {}, 'f:image': {},
                  'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}}}}}
      manager: injector
      operation: Update
      time: '2027-01-02T13:20:03Z'
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:status': {'f:collisionCount': {}, 'f:currentRevision': {}, 'f:observedGeneration': {}, 'f:replicas': {},
          'f:updateRevision': {}, 'f:updatedReplicas': {}}}
      manager: kube-controller-manager
      operation: Update
      subresource: status
      time: '2027-01-02T13:20:03Z'
    name: copy-old-gone
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: copy-old-gone
      uid: c8ab0ac9-cc87-40cd-8d7d-ed77c376af89
    resourceVersion: '251'
    uid: c229a20a-1535-448b-b527-cf7ac9a52793
  spec:
    persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain, whenScaled: Retain}
    podManagementPolicy: OrderedReady
    replicas: 1
    revisionHistoryLimit: 10
    selector: {matchLabels: {app: copy-old-gone}}
    serviceName: old
    template:
      metadata: {labels: {app: copy-old-gone}}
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
    currentRevision: copy-old-gone-86c8c94db4
    observedGeneration: 2
    replicas: 1
    updateRevision: copy-old-gone-7fb5b9d5d4
    updatedReplicas: 1
stored:
- apiVersion: conformance.test/v1
  kind: Widget
  metadata:
    annotations:
      format.example.com/hashdrift-replacements: '{"parent":"Widget.conformance.test/default/copy-old-gone","replacements":[{"group":"apps","kind":"StatefulSet","namespace":"default","name":"copy-old-gone","uid":"c229a20a-1535-448b-b527-cf7ac9a52793","orphans":{"hasPods":true,"selector":"app=copy-old-gone","labels":{"app":"copy-old-gone"}},"template":"185605c7a98a0565","excerpt":{"apiVersion":"apps/v1","kind":"StatefulSet","metadata":{"annotations":{"format.example.com/last-applied-hash":"v1:539a38c528a707c9a2115c1abaaeef3142aa6a06b50f641bb4897243faee4904","format.example.com/live-check":"{\"v\":1,\"record\":\"ZJBBa-MwFIT_y9urvJuw2bXjY2lvoYUG2kPJ4VkapyKyZKSXhBD834tsl5bUJyNmvjczV_LcgWoK_4rVw5oUJXih-krc2xfEZIOnmrjv05_TkhQdrDdU01ZY0B7dFkKKOggbFh593gdhscEnqq-DonD2iM9oEeE1EtVvN3AdfBtix17jtyDJdKhxQR-esvceDjJKJR6hsl5icA7x82UO9WrNfswzd9KhvxTBmWIfPEjR0WaVrrhZsF4XWldlsVpoU1SmNAVMWeq_5X9uqzUNu0FR6qFzpQQHLSHm_45Fv2-4gUvTSv2PQ0O2Ip6sxuM8rjOkSND1jgUj5tti7ob2y13u3OYyceYIuTNbjzjtZzveZ_AZTb38Kpz9w27I30cAAAD__w.b3730467\"}"},"managedFields":[{"apiVersion":"apps/v1","fieldsType":"FieldsV1","fieldsV1":{"f:metadata":{"f:annotations":{"f:format.example.com/last-applied-hash":{},"f:format.example.com/live-check":{}},"f:ownerReferences":{"k:{\"uid\":\"c8ab0ac9-cc87-40cd-8d7d-ed77c376af89\"}":{}}},"f:spec":{"f:selector":{},"f:serviceName":{},"f:template":{"f:metadata":{"f:labels":{"f:app":{}}},"f:spec":{"f:containers":{"k:{\"name\":\"app\"}":{".":{},"f:image":{},"f:name":{}}}}}}},"manager":"format.example.com","operation":"Apply","time":"2027-01-02T13:20:03Z"},{"apiVersion":"apps/v1","fieldsType":"FieldsV1","fieldsV1":{"f:spec":{"f:template":{"f:spec":{"f:containers":{"k:{\"name\":\"proxy\"}":{".":{},"f:image":{},"f:imagePullPolicy":{},"f:name":{},"f:resources":{},"f:terminationMessagePath":{},"f:terminationMessagePolicy":{}}}}}}},"manager":"injector","operation":"Update","time":"2027-01-02T13:20:03Z"}],"name":"copy-old-gone","namespace":"default","ownerReferences":[{"apiVersion":"conformance.test/v1","blockOwnerDeletion":true,"controller":true,"kind":"Widget","name":"copy-old-gone","uid":"c8ab0ac9-cc87-40cd-8d7d-ed77c376af89"}],"uid":"c229a20a-1535-448b-b527-cf7ac9a52793"},"spec":{"replicas":1,"template":{"metadata":{"labels":{"app":"copy-old-gone"}}}}},"inSecret":true}]}'
    creationTimestamp: '2027-01-02T13:20:03Z'
    generation: 1
    managedFields:
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:spec': {.: {}, 'f:public': {}, 'f:size': {}, 'f:tier': {}}}
      manager: user
      operation: Update
      time: '2027-01-02T13:20:03Z'
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:format.example.com/hashdrift-replacements': {}}}}
      manager: hashdrift-notes
      operation: Update
      time: '2027-01-02T13:20:04Z'
    name: copy-old-gone
    namespace: default
    resourceVersion: '252'
    uid: c8ab0ac9-cc87-40cd-8d7d-ed77c376af89
  spec: {public: true, size: 1, tier: basic}
- apiVersion: v1
  data:
    object.json.gz: H4sIAAAAAAAA/7xWW3PiOhJ+35+hZ5zxBWPsNzKEmYQJSbgl4eQUJUttEMiWI8sGksp/35LNLSQ5M1tbuzzhdqsvX3/9ya8Ip2wMMmMiQQHCaZp9KyxUQ0uWUBSggcIKopwPQKEaikFhihVGwSvCSSIUVkwkmX6MhIyxOoM1jlMOZ0TE3zjOlIHTlDOgxhxncxSgwgpcx8dOk7h2E3umR3xsW5ZLLBxiDBA5Vt3GuIHNRuiaUaNuhWG96Xt23YkwQN0366j2aTJWgEHmQJYoQK9PqHhCgVV7QhKIkPQJBU9ocnV+jo3rVedyON34uSyu8pUdPiwebV6Ix9EPe3l7VR8vcbrpbibdwcP8vN106irjbji62vTiYkFextNfZHYvutO6HK9cMbp6YHNjKYm9ji4mlzdJLBeF6U6Hy/kdlW06Mq3Jo3nu0c6y272ZzcLO3PWdGZ1n5CJ5fjbaImnb7NoXF3BhXahx0XNaNDpXbG15C7VpX9HufH3XNyArCLQXV92rfmOecZeRlrdu2qMb/172omz1Qv3uvFgPz+P7y+j2YtE37/FYyvkk69Qf7jnl2TgVI2sQ91rj63t4nroPfv78MurlZqffeO68pHd3P38NfsbTutspbKM+GxXDQWHf3pk39mXayNb5dVMubpaDXttazEYLVynmidDeWE7u3DxuCDxe5sNeuHhZqMlLAZNpazIMnWY3ffFXtnfpmKTVarWn09VZ6HiOWW94T+gNvdUQkVCyaMhiyBSOUxQg27Q9w7QM0x5aTmCbgelMUA3NIAFZOqPArqEYJ3gGtMOA0wwFf33J5aj0GG5SQAGq3McH+9gq+RsckzsKTukd/BnBX99qX/ge8fP1rfQSqwRkHyKQkBAo0yyD1yeUs4qvpIlDExPfIKTpGXWTUKNJPWoA9TzieA0cNX0Noo5XBsxSIFWxGXAgSshdQRnIghHo4Rh2JgVxyrGCz5rnOAS+7Run6WcZiEgUZgnIQ90JjqEsHKdpVRc622VjMZ7tUyfbMqrfbpASBZ8sNqohke6njlppyjeohhTTIT4nylvtv2TCocv3IP1Z96kU680/9l8+3Oac3wrOyOYUFv1fQiZyWbFiOy4Zs6SE4RqyTAfAav4Pb/ehP6LMkkXFjvfYjlKqW/1fg6uwyrMdjJwzHee7yBO1a4bkUkKi+lCwKkdlFqFmMdAfRyqwAyvljOA9VnnZyOn5ykr7R87vYVnmIRh6slJwDtLYvfkCpSwPd1NCAdq29Rvw/q6hasqIiHRjCE6NmUh0NG3OUlzGohDhnOsL94NEnIocEUm5MwmBMwWZqiYRckGWN/psGzhUhSuZQw0d2ttZthf9PaOz8o7/or6caa8/kaSyyx0yh0pt1zqEsW0f2yY2LNdxjXq9GRqha3sGiTxMfOzanu/ou2G3cKmOkilI1FjwPIbvHLO4D9rARLKnOlrNISk7Bp2lD3pHUa00Dwjmx9a3GkoFvS5HHEOidkHQjaQgNU0w1UJz4JalHypK/WSZEnLzi8VMocAya+hIcFGMFZn/2ktoKaAneGrivdNkJDjV5DnSm2NJ5r+PtoXqWJn+ekVb3UErCAON/wfpQZdRT6hbCRkkR+PXaQ5T3G7WVxqEvlEovh29NbiYoU/9d1k7jEOpJbsCS9X8j0osT/wfivy7hmiS7Y3feZ4pkB0mM1VlV1ge6NPiK7zROpCROdCcg9wOeLvUxt6ufYDkkqnNd5EoWKsPDfyQmMAtSCboAIhI9GeOY+pxV2I2UBIrmJXc11vNktlWnvTSYKlYtfumDlvpcv+dW8mcvSDjAjOOQw4HjTS1ZLwXaW06Vej3hDSaDdIkfp2G+mP9M922TxbrVLFP4nlR6IY+damO90HHrbe3f/07AAD//zvQLY7IDAAA
  kind: Secret
  metadata:
    creationTimestamp: '2027-01-02T13:20:04Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {'f:object.json.gz': {}}, 'f:metadata': {'f:annotations': {}, 'f:ownerReferences': {
            'k:{"uid":"c8ab0ac9-cc87-40cd-8d7d-ed77c376af89"}': {}}}, 'f:type': {}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:20:04Z'
    name: hashdrift-d23849e1b3d11309d379
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      kind: Widget
      name: copy-old-gone
      uid: c8ab0ac9-cc87-40cd-8d7d-ed77c376af89
    resourceVersion: '253'
    uid: 02a32459-b6b2-4616-bdc5-be53c4379b98
  type: format.example.com/replacement
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: '2027-01-02T13:20:03Z'
    generateName: copy-old-gone-
    generation: 1
    labels:
      app: copy-old-gone
      apps.kubernetes.io/pod-index: '0'
      controller-revision-hash: copy-old-gone-7fb5b9d5d4
      statefulset.kubernetes.io/pod-name: copy-old-gone-0
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:generateName': {}, 'f:labels': {.: {}, 'f:app': {}, 'f:apps.kubernetes.io/pod-index': {},
            'f:controller-revision-hash': {}, 'f:statefulset.kubernetes.io/pod-name': {}}}, 'f:spec': {'f:containers': {
            'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {},
              'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}, 'k:{"name":"proxy"}': {.: {}, 'f:image': {},
              'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}},
          'f:dnsPolicy': {}, 'f:enableServiceLinks': {}, 'f:hostname': {}, 'f:restartPolicy': {}, 'f:schedulerName': {},
          'f:securityContext': {}, 'f:subdomain': {}, 'f:terminationGracePeriodSeconds': {}}}
      manager: kube-controller-manager
      operation: Update
      time: '2027-01-02T13:20:03Z'
    name: copy-old-gone-0
    namespace: default
    resourceVersion: '256'
    uid: 36698ec9-cc05-40ed-bd78-61eb1f4f0c8a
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
    hostname: copy-old-gone-0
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
