# Saved from commit d187d76. Never edit or regenerate this file: see ../README.md.
reason: The stamp is no part of the live digest, even when all annotations are under
  Exact.
situation:
  desired:
    apiVersion: v1
    data:
      a: "1"
      b: "2"
    kind: ConfigMap
    metadata:
      annotations:
        note: a
      name: exact-annotations
      namespace: default
  options:
    exact:
    - metadata.annotations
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
      format.example.com/last-applied-hash: v1:91d5b0351cf53c7f0bcc650248329d4a761993911ee1dadfc164edc28e4bafef
      format.example.com/live-check: '{"v":1,"intent":"2a7cccccd68bc7c026c3d6b6e77b72a1","exact":["metadata.annotations"]}'
      note: a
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
            f:format.example.com/live-check: {}
            f:note: {}
      manager: format.example.com
      operation: Apply
      time: "2026-12-31T21:21:04Z"
    name: exact-annotations
    namespace: default
    resourceVersion: "229"
    uid: 50ddcffe-c217-46a8-9d46-70285ed8684a
