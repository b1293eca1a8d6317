# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: A Set neither writes nor prunes the PersistentVolumeClaim that it tied by owner reference.
situation:
  desired:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {namespace: default, name: set-claim}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  typed: true
  inSet: true
  options:
    controlledBy:
      apiVersion: conformance.test/v1
      kind: Widget
      metadata: {namespace: default, name: set-claim, uid: d33419f0-4dbb-5c6c-91ea-ca854f55e09a}
  steps: [{do: ensure}]
outcome:
  unstructured: {verdict: Intact, inSync: true}
  typed: {verdict: Intact, inSync: true}
  action: Unchanged
  writes: 0
  dryRuns: 0
stored:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:b4281ee4d63a7e6571c8550bd940822c1bd255cc7f3857999d14bacf6286ebac
      format.example.com/live-check: '{"v":1,"record":"XI9BS8NAEIX_y-t1Aw1txORoBUGQSsVWkB62mxdZm8zW3YkeQv67JNiLe1revGG-b4DYjqiQyo5vrzBIFEU1wF78njH5IKjwncPg7KVGhecpTUrRfWj7jpvW-g4GHdXWVu28LBLUqg-SUA2jQfgRxh0bRopjQvX-78JC8pKBMDi1wZ23U_-eLXUea-xp4IJoDG3LeE3-kBZNTf-5gbnaLPyjvzu8wKD3U6FerdZ52SyzdX06ZYW7cVmZ02bO3hbrpii4LC3G42iQLnSzgXNM6SnUMyx2tPUheuVWHHE0iEyhj7PKgMivnknnf9IQ7ccEkT94jNP7DQAA__8.6d739ed8"}'
    creationTimestamp: '2027-01-01T05:52:33Z'
    finalizers: [kubernetes.io/pvc-protection]
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}, 'f:ownerReferences': {'k:{"uid":"d33419f0-4dbb-5c6c-91ea-ca854f55e09a"}': {}}},
        'f:spec': {'f:accessModes': {}, 'f:resources': {'f:requests': {'f:storage': {}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:33Z'
    name: set-claim
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: set-claim
      uid: d33419f0-4dbb-5c6c-91ea-ca854f55e09a
    resourceVersion: '372'
    uid: 9f90ae75-0f7d-4c38-b6d3-bc0a9b55349a
  spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, volumeMode: Filesystem}
  status: {phase: Pending}
