# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: The record shows an edit to an object for which the server keeps no managedFields.
situation:
  desired:
    apiVersion: v1
    kind: ConfigMap
    metadata: {namespace: default, labels: {mutate: drop-managed-fields}, name: edited-untracked}
    data: {a: '1'}
  typed: true
  steps: [{do: ensure}, {do: update, manager: kubectl-edit, changes: {/data/a: '2'}}]
outcome:
  unstructured: {verdict: Edited, inSync: false}
  typed: {verdict: Edited, inSync: false}
  action: Skipped
  writes: 0
  dryRuns: 3
stored:
  apiVersion: v1
  data: {a: '2'}
  kind: ConfigMap
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:1af3b31d744ccf5f1b1812509327b97088f5f93e536e83c56ff7e23ee01f4bf2
      format.example.com/live-check: '{"v":1,"record":"PI2xzoJAEAbf5aO94v8Tq221tUWtzCesegJ7BPZMlNy7GyzsJplJZoFxUAji3_u4OyFgVnPIAo6x1mmOySB4_iOgpfNrIKi44as5owR00VoItsmu8bbniIBBnb_aLDk9JpshSwnoedF-ZQzZ6eu8qh9ZD3eUUgKy-cSm0xbiU9byCQAA__8.b68f3756"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    labels: {mutate: drop-managed-fields}
    name: edited-untracked
    namespace: default
    resourceVersion: '321'
    uid: 5e31e6a9-5e5d-4bd1-b28e-884d91ee01a2
