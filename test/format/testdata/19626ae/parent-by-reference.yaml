# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: The controller reference is part of the hash.
situation:
  desired:
    apiVersion: v1
    data: {a: '1', b: '2'}
    kind: ConfigMap
    metadata: {name: parent-by-reference, namespace: default}
  options:
    controlledBy:
      apiVersion: conformance.test/v1
      kind: Widget
      metadata: {name: parent, namespace: default, uid: 7b0c1f0e-5a52-4f0b-9d55-0d6f3a1c2e41}
  steps: [{do: ensure}]
  typed: true
outcome:
  unstructured: {verdict: Intact, inSync: true}
  typed: {verdict: Intact, inSync: true}
  action: Unchanged
  writes: 0
  dryRuns: 0
stored:
  apiVersion: v1
  data: {a: '1', b: '2'}
  kind: ConfigMap
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:7936c5c79da3fb5fc31d0fd98bf9d4dc81ddd9fcc48df85e436563f893b1f719
      format.example.com/live-check: '{"v":1,"record":"XI_BTuswEEX_5WbrSHFf8qDeFkQ2UAkkNgihiTOuTN1x5bggFPnfUSrKguXMPaMzd4bQgWGw6-9WT9dQmFgyzAw6-mdOk48Cgw8NhZEynRMYVNTSl32DwrBMun_grUdR2HsZYbCJ4vzuno5QOHCm31uRmCn7KBPMXBTip3B6ZMeJxfIE8_JHXYlec-TFFKLdbxf-hgPnc5zTiRVslJxiCJwum583Kjeyf99AXWpWXX8bQoTCyS_A1dBY7RquO-pWdeuaoV6PXVc343_3j7RdcatRXksp3wEAAP__.df45e9de"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {'f:a': {}, 'f:b': {}}, 'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}},
          'f:ownerReferences': {'k:{"uid":"7b0c1f0e-5a52-4f0b-9d55-0d6f3a1c2e41"}': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:30Z'
    name: parent-by-reference
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: parent
      uid: 7b0c1f0e-5a52-4f0b-9d55-0d6f3a1c2e41
    resourceVersion: '262'
    uid: 52c6a977-45d7-4c8d-b7dc-42fbff9111bf
