# Saved from commit d187d76. Never edit or regenerate this file: see ../README.md.
reason: An unstructured Secret with data is stamped as a typed one is.
situation:
  desired:
    apiVersion: v1
    data:
      empty: ""
      token: b25l
    kind: Secret
    metadata:
      name: secret-data
      namespace: default
    type: Opaque
  steps:
  - do: ensure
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
    empty: ""
    token: b25l
  kind: Secret
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:0f1c8103ac0a2fecc4f0ddbca1e7b5016b8854ef03bd3a3e9d0cf683c7f360f9
    creationTimestamp: "2026-12-31T21:21:04Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:data:
          f:empty: {}
          f:token: {}
        f:metadata:
          f:annotations:
            f:format.example.com/last-applied-hash: {}
        f:type: {}
      manager: format.example.com
      operation: Apply
      time: "2026-12-31T21:21:04Z"
    name: secret-data
    namespace: default
    resourceVersion: "244"
    uid: f46d84c3-3133-44ff-bef1-9dfde51b93e5
  type: Opaque
