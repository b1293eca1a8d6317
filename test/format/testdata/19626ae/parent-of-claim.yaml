# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: A PersistentVolumeClaim keeps the owner reference to its parent, and is not written.
situation:
  desired:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {namespace: default, name: parent-of-claim}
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
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:68ac844db71fe8ce4d4d19f7176ef4aa07d331063312db1d796144bff54cd7e1
      format.example.com/live-check: '{"v":1,"record":"XI-xbuMwEET_ZdxSgAQfz5Ba3-GuMZy4cIrABUWNAsYUaZOrpBD074GEuAkrYnYW-96EYAaiwfOhv9dHKGQGQTPB3NyZKbsY0OCjgsLVhQ4NnpY0C4Ocox8H7r1xAxQGiumMmHU5hChGXAwZzTQrxM_AdGLPxGCZ0bz-uLAJVc1IKLQ-2utx6f-hp6xjSSMVbAySovdMj-QbadN3dO97qIfNRv__632EwuiWQr-1XburfhXa1LrQZV0VtSnbom-pt_q3NruyxHyZFfKNdjWwljkfYrfC4kTTvSQnPAZLXBQScxzTqjIh8T4yy_rPEpN5WyCqfw7z8r4CAAD__w.371df00a"}'
    creationTimestamp: '2027-01-01T05:52:33Z'
    finalizers: [kubernetes.io/pvc-protection]
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}, 'f:ownerReferences': {'k:{"uid":"f3cdb714-5a95-5091-9a0b-fbe53565a700"}': {}}},
        'f:spec': {'f:accessModes': {}, 'f:resources': {'f:requests': {'f:storage': {}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:33Z'
    name: parent-of-claim
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: parent
      uid: f3cdb714-5a95-5091-9a0b-fbe53565a700
    resourceVersion: '365'
    uid: 0a4a701b-2bd4-422d-82ec-8d48ee1f87e3
  spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, volumeMode: Filesystem}
  status: {phase: Pending}
