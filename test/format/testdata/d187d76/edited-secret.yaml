# Saved from commit d187d76. Never edit or regenerate this file: see ../README.md.
reason: A Secret's value that another manager has changed is an edit.
situation:
  desired:
    apiVersion: v1
    kind: Secret
    metadata:
      name: edited-secret
      namespace: default
    stringData:
      password: one
      user: admin
  steps:
  - do: ensure
  - changes:
      /data/password: dHdv
    do: update
    manager: kubectl-edit
  typed: true
outcome:
  action: Skipped
  dryRuns: 0
  typed:
    inSync: false
    verdict: Edited
  unstructured:
    inSync: false
    verdict: Edited
  writes: 0
stored:
  apiVersion: v1
  data:
    password: dHdv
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
          f:user: {}
        f:metadata:
          f:annotations:
            f:format.example.com/last-applied-hash: {}
      manager: format.example.com
      operation: Apply
      time: "2026-12-31T21:21:05Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:data:
          f:password: {}
      manager: kubectl-edit
      operation: Update
      time: "2026-12-31T21:21:05Z"
    name: edited-secret
    namespace: default
    resourceVersion: "278"
    uid: 6ee6f970-c210-447d-9946-1c7ea8d2dbce
  type: Opaque
