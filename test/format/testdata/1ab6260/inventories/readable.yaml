# Saved from commit 1ab6260. Never edit or regenerate this file: see ../../../README.md.
reason: A readable inventory lists children of several kinds, in two namespaces and in none.
family:
  parent:
    apiVersion: conformance.test/v1
    kind: Widget
    metadata: {namespace: default, name: readable}
    spec: {size: 1}
  inventory: true
  children:
  - desired:
      apiVersion: v1
      kind: ConfigMap
      metadata: {namespace: default, name: readable-wanted}
      data: {a: '1'}
    typed: true
  - desired:
      apiVersion: v1
      kind: ConfigMap
      metadata: {namespace: default, name: readable-surplus}
      data: {a: '1'}
    typed: true
  - desired:
      apiVersion: v1
      kind: Secret
      metadata: {namespace: kube-public, name: readable-elsewhere}
      data: {a: b25l}
    typed: true
  - desired:
      apiVersion: rbac.authorization.k8s.io/v1
      kind: ClusterRole
      metadata: {name: readable-role}
    typed: true
  - desired:
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {namespace: default, name: readable-disposable}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
    typed: true
    options: {disposable: true}
  - desired:
      apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {namespace: default, name: readable-data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
    typed: true
surplus:
  ClusterRole/readable-role: Pruned
  ConfigMap/readable-surplus: Pruned
  PersistentVolumeClaim/readable-data: Retained
  PersistentVolumeClaim/readable-disposable: Pruned
  Secret/readable-elsewhere: Pruned
stored:
- apiVersion: conformance.test/v1
  kind: Widget
  metadata:
    annotations:
      format.example.com/hashdrift-inventory: '{"parent":"Widget.conformance.test/default/readable","children":[{"apiVersion":"v1","kind":"ConfigMap","namespace":"default","names":["readable-surplus","readable-wanted"]},{"apiVersion":"v1","kind":"PersistentVolumeClaim","namespace":"default","names":["readable-data","readable-disposable"]},{"apiVersion":"v1","kind":"Secret","namespace":"kube-public","names":["readable-elsewhere"]},{"apiVersion":"rbac.authorization.k8s.io/v1","kind":"ClusterRole","names":["readable-role"]}]}'
    creationTimestamp: '2027-01-02T13:19:54Z'
    generation: 1
    managedFields:
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:format.example.com/hashdrift-inventory': {}}}}
      manager: hashdrift-notes
      operation: Update
      time: '2027-01-02T13:19:54Z'
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:spec': {.: {}, 'f:public': {}, 'f:size': {}, 'f:tier': {}}}
      manager: user
      operation: Update
      time: '2027-01-02T13:19:54Z'
    name: readable
    namespace: default
    resourceVersion: '256'
    uid: 8106486d-5492-47df-b7b2-663c83772d97
  spec: {public: true, size: 1, tier: basic}
- apiVersion: v1
  data: {a: '1'}
  kind: ConfigMap
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:08cc7a47e3d4a4f9fc7ffa96b4ab4c5c0241e56a57aea92b086ea31ec6b517a4
      format.example.com/live-check: '{"v":1,"record":"XM9BS_tAEAXw7_L-181f28Yk3ateRRDUg4hMdidlaTIbNlOLhv3ukmA9eJ35DW_eDKGBYVE-nb_GBgYTi8LOoDE8c5pCFFh8bGDgSWndwOIflfTp3pENjkE8LG6jdOFwTyMMBlb61SJRSUOUCXbOBvEsnB6548TieIJ9_RPmonQxDSSO_ytPerWmt310x4fl9o571pVqOrFZvKbY95wuk5-XXoI_sMJcOiYmT23PMDiFBTSb66psKl_clPttUda-K9q63RZVtXPNrq63fl8jv-WcvwMAAP__.bfc4dfe1"}'
    creationTimestamp: '2027-01-02T13:19:54Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {'f:a': {}}, 'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {},
            'f:format.example.com/live-check': {}}, 'f:ownerReferences': {'k:{"uid":"8106486d-5492-47df-b7b2-663c83772d97"}': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:19:54Z'
    name: readable-wanted
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: readable
      uid: 8106486d-5492-47df-b7b2-663c83772d97
    resourceVersion: '247'
    uid: 83107db0-4d3e-4de8-ac88-abffaf0bbe45
- apiVersion: v1
  data: {a: '1'}
  kind: ConfigMap
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:08cc7a47e3d4a4f9fc7ffa96b4ab4c5c0241e56a57aea92b086ea31ec6b517a4
      format.example.com/live-check: '{"v":1,"record":"XM9BT_swDAXw7_L-1_QP20q75oaAI0LiMA4IITdxp7DWmVJvCFX57qgV48DV_lnPb4LQwLB4ODe3HzsYjCwKO4GOYcdpDFFgcV7BwJPSsoHFPyrpy70jGxyCeFjcRenC_pGOMBhY6VeLRCUNUUbYKRvET-H0zB0nFscj7OufMBeli2kgcfxfedSrJb3tozs8zbf33LMuVNOJzew1xb7ndJn8vPQS_J4V5tIxMXlqe4bBKcxgu7quym3li5uyWRdl7buirdt1UVUbt93U9do3NfJbzvk7AAD__w.410d7f86"}'
    creationTimestamp: '2027-01-02T13:19:54Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {'f:a': {}}, 'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {},
            'f:format.example.com/live-check': {}}, 'f:ownerReferences': {'k:{"uid":"8106486d-5492-47df-b7b2-663c83772d97"}': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:19:54Z'
    name: readable-surplus
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: readable
      uid: 8106486d-5492-47df-b7b2-663c83772d97
    resourceVersion: '249'
    uid: 6347072a-286c-4f0a-9196-92bc3c040d75
- apiVersion: v1
  data: {a: b25l}
  kind: Secret
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:068fa44aef302f0d074d80c324175e21f526a6d8720dd481d364a8f3446d4cda
      format.example.com/live-check: '{"v":1,"record":"hI09T8QwEET_y9AhyxHQuUbQpQAJ6o29iQz2OrL3PqTI__2UFNdeOZqn9zYIZYbD6_vH198Cg8aicBtojT9cWywCh_MLDAIpHQ8cntEN_qMEOHyzr6wwyKx0h0SKksYibZ9zqZnU8pXymtj6koeV6pHCbwwLq_VFDko8W-WmQ-CZTkmHyhRoSrwnE02cHhqfxrfRf17Qe--3AAAA__8.90fa4005"}'
      format.example.com/parent: Widget.conformance.test/default/readable
    creationTimestamp: '2027-01-02T13:19:54Z'
    labels: {format.example.com/parent: 4126f6d3385bc34ad516ed19b8b2038a}
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {'f:a': {}}, 'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {},
            'f:format.example.com/live-check': {}, 'f:format.example.com/parent': {}}, 'f:labels': {'f:format.example.com/parent': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:19:54Z'
    name: readable-elsewhere
    namespace: kube-public
    resourceVersion: '251'
    uid: 8e1fc49b-24b1-46fe-a882-a7b7e25bac70
  type: Opaque
- apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:58a265f8783566c90858e2da9ded734f027aed21eb3519d35b503e262d44de8f
      format.example.com/live-check: '{"v":1,"record":"hM0xS0QxEATg_zK2jwTRQtJaCBYHWmi9L9nTeMnuI9l3ikf-u5g_cOXAzDcXCFVGwNf52V7usaCzGMIFtOU3bj2rIKCtFB3t9qkt_5JlFXd66C6rP99iwSlLQsBj2btxe9XCWFDZKJHRxETU5q7_x6O2Sub4h-pW2EWtfqM2j_Ge0webiyqzJZGdcTef-Eh7Md-YEq2FMRYUWrlcFW8Od4f49I0xxvgLAAD__w.ae9c6e51"}'
      format.example.com/parent: Widget.conformance.test/default/readable
    creationTimestamp: '2027-01-02T13:19:54Z'
    labels: {format.example.com/parent: 4126f6d3385bc34ad516ed19b8b2038a}
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {},
            'f:format.example.com/parent': {}}, 'f:labels': {'f:format.example.com/parent': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:19:54Z'
    name: readable-role
    resourceVersion: '253'
    uid: 3d4718aa-acfe-48e7-9101-1a81e114c583
  rules: null
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:079a1a938d330c8bc25280a5d82ddf8a4e5d0a978a80512603c34cc87273a31c
      format.example.com/live-check: '{"v":1,"disposable":true,"record":"XI8_T8MwFMS_y80O0D8kbdYiMaGiDq0E6uDYl8pqYhf7BYYo3x3Fogtvejrd6e43wuueqPHR2irtoJDoBfUIfXNHxuSCR43vBRSuzlvUeJ_VJPRyDN3Qc9dp10Ohp2irReew90G0uOAT6nFSCD-e8cCWkd4wof7812CCb0PstTd8ECZ5zJVNF8x1P2df2FGyVeJANfslhq5jvCt_807OXihQd7BIbXXTEQqDmw2bxVO53pS2eF5vl8W6sm3RVM2yKMuV2ayqamm3FabzpJBuNJnGGKb0FmwejgO1PUUn3HtDnBUiUxhixhoR-TUwSf6ThKgv84rFq8M0328AAAD__w.3cda54bf"}'
    creationTimestamp: '2027-01-02T13:19:54Z'
    finalizers: [kubernetes.io/pvc-protection]
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}},
          'f:ownerReferences': {'k:{"uid":"8106486d-5492-47df-b7b2-663c83772d97"}': {}}}, 'f:spec': {'f:accessModes': {},
          'f:resources': {'f:requests': {'f:storage': {}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:19:54Z'
    name: readable-disposable
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: readable
      uid: 8106486d-5492-47df-b7b2-663c83772d97
    resourceVersion: '255'
    uid: c4d94c98-16b4-4cd6-ae7b-8783c30076db
  spec:
    accessModes: [ReadWriteOnce]
    resources: {requests: {storage: 1Gi}}
    volumeMode: Filesystem
  status: {phase: Pending}
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:079a1a938d330c8bc25280a5d82ddf8a4e5d0a978a80512603c34cc87273a31c
      format.example.com/live-check: '{"v":1,"record":"XI8xb_owFMS_y83O_18CJJC1SJ0qWgYYKgbHPpBFYlP7pR2ifPcqVln6pqfTne5-I7zuiQbv67LcFVBI9IJmhL67I2NywaPB1wIKN-ctGrzNahJ6OYZu6PncaddDoadoq0XnsPdBtLjgE5pxUgjfnvHACyO9YULz8afBBH8Jsdfe8J8wyf9c2XbB3PZzdseOkq0SB6rZLzF0HeND-Z13cvZKgXqARWqr245QGNxs2CyeqtWmssV6tS2LVW0vRVu3ZVFVS7NZ1nVptzWm86SQ7jSZxhim9BpsHo4DtT1FJ9x7Q5wVIlMYYsYaEfk5MEn-k4Sor_OKxYvDNN9PAAAA__8.8795d51e"}'
    creationTimestamp: '2027-01-02T13:19:54Z'
    finalizers: [kubernetes.io/pvc-protection]
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}},
          'f:ownerReferences': {'k:{"uid":"8106486d-5492-47df-b7b2-663c83772d97"}': {}}}, 'f:spec': {'f:accessModes': {},
          'f:resources': {'f:requests': {'f:storage': {}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:19:54Z'
    name: readable-data
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: readable
      uid: 8106486d-5492-47df-b7b2-663c83772d97
    resourceVersion: '257'
    uid: 5eb29e9c-e727-4a9f-85cb-d88dead48245
  spec:
    accessModes: [ReadWriteOnce]
    resources: {requests: {storage: 1Gi}}
    volumeMode: Filesystem
  status: {phase: Pending}
