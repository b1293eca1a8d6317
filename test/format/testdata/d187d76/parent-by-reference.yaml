# Saved from commit d187d76. Never edit or regenerate this file: see ../README.md.
reason: The controller reference is part of the hash.
situation:
  desired:
    apiVersion: v1
    data:
      a: "1"
      b: "2"
    kind: ConfigMap
    metadata:
      name: parent-by-reference
      namespace: default
  options:
    controlledBy:
      apiVersion: conformance.test/v1
      kind: Widget
      metadata:
        name: parent
        namespace: default
        uid: 7b0c1f0e-5a52-4f0b-9d55-0d6f3a1c2e41
  steps:
  - do: ensure
  typed: true
outcome:
  action: Unchanged
  dryRuns: 0
  typed:
    inSync: true
    verdict: Intact
  unstructured:
    inSync: true
    verdict: Intact
  writes: 0
stored:
  apiVersion: v1
  data:
    a: "1"
    b: "2"
  kind: ConfigMap
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:7936c5c79da3fb5fc31d0fd98bf9d4dc81ddd9fcc48df85e436563f893b1f719
    creationTimestamp: "2026-12-31T21:21:04Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:data:
          f:a: {}
          f:b: {}
        f:metadata:
          f:annotations:
            f:format.example.com/last-applied-hash: {}
          f:ownerReferences:
            k:{"uid":"7b0c1f0e-5a52-4f0b-9d55-0d6f3a1c2e41"}: {}
      manager: format.example.com
      operation: Apply
      time: "2026-12-31T21:21:04Z"
    name: parent-by-reference
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: parent
      uid: 7b0c1f0e-5a52-4f0b-9d55-0d6f3a1c2e41
    resourceVersion: "239"
    uid: c5aa6a92-e52d-4135-828a-c5cc7527df1d
