# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: The record shows an edit that was made before a restore.
situation:
  desired:
    apiVersion: v1
    kind: ConfigMap
    metadata: {namespace: default, name: edited-restored}
    data: {a: '1'}
  typed: true
  steps:
  - {do: ensure}
  - {do: update, manager: kubectl-edit, changes: {/data/a: '2'}}
  - {do: restore, manager: velero}
outcome:
  unstructured: {verdict: Edited, inSync: false}
  typed: {verdict: Edited, inSync: false}
  action: Skipped
  writes: 0
  dryRuns: 1
stored:
  apiVersion: v1
  data: {a: '2'}
  kind: ConfigMap
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:cb8270e9887d7e76f4792748aa2dcf2bfa72baf528370d949e083fe89e072f39
      format.example.com/live-check: '{"v":1,"record":"PMqxCsIwFIbRd_lcswjF4a5ODq6u5cdGDdKbYoIg4b674OB8zsC1ZgxNj8NpJtGyd2ygrVzyq5XqGO89iUVdP8HYadLnOhOJZ_EF41j9Vu5nbSTW3PXf7rWrl-oNGxER3wAAAP__.5950ab1d"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {.: {}, 'f:a': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}}}
      manager: velero
      operation: Update
      time: '2027-01-01T05:52:30Z'
    name: edited-restored
    namespace: default
    resourceVersion: '310'
    uid: 2683f3e5-27fb-4df0-b40e-a64dc51cb7fe
