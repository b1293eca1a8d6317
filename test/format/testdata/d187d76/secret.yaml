# Saved from commit d187d76. Never edit or regenerate this file: see ../README.md.
reason: The digests of a Secret cover its keys, with stringData moved to data, and
  no value.
situation:
  desired:
    apiVersion: v1
    kind: Secret
    metadata:
      name: secret
      namespace: default
    stringData:
      password: one
      user: admin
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
    password: b25l
    user: YWRtaW4=
  kind: Secret
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:d89fa8727c794bb08f44a604d36fa08d67c77aefeb2bfd022d6f22bfc8bb886b
    creationTimestamp: "2026-12-31T21:21:04Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:data:
          f:password: {}
          f:user: {}
        f:metadata:
          f:annotations:
            f:format.example.com/last-applied-hash: {}
      manager: format.example.com
      operation: Apply
      time: "2026-12-31T21:21:04Z"
    name: secret
    namespace: default
    resourceVersion: "243"
    uid: 77970bae-fe02-424e-9555-db58ab132269
  type: Opaque
