# Saved from commit d187d76. Never edit or regenerate this file: see ../README.md.
reason: A deleted key is an edit.
situation:
  desired:
    apiVersion: v1
    data:
      a: "1"
      b: "2"
    kind: ConfigMap
    metadata:
      name: edited-deletion
      namespace: default
  steps:
  - do: ensure
  - changes:
      /data/b: null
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
    a: "1"
  kind: ConfigMap
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:caa702d98441ca878cfc18559f46668c83a3834f290b92573ed53dacada2de5b
    creationTimestamp: "2026-12-31T21:21:05Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:data:
          f:a: {}
        f:metadata:
          f:annotations:
            f:format.example.com/last-applied-hash: {}
      manager: format.example.com
      operation: Apply
      time: "2026-12-31T21:21:05Z"
    name: edited-deletion
    namespace: default
    resourceVersion: "276"
    uid: f3b49380-2e6a-48d7-b665-3a6d26b3f4d7
