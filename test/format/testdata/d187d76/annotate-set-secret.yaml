# Saved from commit d187d76. Never edit or regenerate this file: see ../README.md.
reason: A Secret that annotate.Set stamped is compared by value.
situation:
  desired:
    apiVersion: v1
    kind: Secret
    metadata:
      name: annotate-set-secret
      namespace: default
    stringData:
      password: one
      user: admin
  steps:
  - do: annotate
    manager: manager
  typed: true
outcome:
  action: Unchanged
  dryRuns: 0
  typed:
    inSync: true
    verdict: Unverifiable
  unstructured:
    inSync: true
    verdict: Unverifiable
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
    creationTimestamp: "2026-12-31T21:21:05Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:data:
          .: {}
          f:password: {}
          f:user: {}
        f:metadata:
          f:annotations:
            .: {}
            f:format.example.com/last-applied-hash: {}
        f:type: {}
      manager: manager
      operation: Update
      time: "2026-12-31T21:21:05Z"
    name: annotate-set-secret
    namespace: default
    resourceVersion: "265"
    uid: 647c88b2-3422-4624-beb1-ed77093b6df4
  type: Opaque
