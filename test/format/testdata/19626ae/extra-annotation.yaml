# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: Another tool's hash annotation is left out of the hash, so extra covers it.
situation:
  desired:
    apiVersion: v1
    kind: ConfigMap
    metadata:
      namespace: default
      annotations: {other.example.com/last-applied-hash: abc}
      name: extra-annotation
    data: {a: '1'}
  typed: true
  steps: [{do: ensure}]
outcome:
  unstructured: {verdict: Intact, inSync: true}
  typed: {verdict: Intact, inSync: true}
  action: Unchanged
  writes: 0
  dryRuns: 0
stored:
  apiVersion: v1
  data: {a: '1'}
  kind: ConfigMap
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:cb8270e9887d7e76f4792748aa2dcf2bfa72baf528370d949e083fe89e072f39
      format.example.com/live-check: '{"v":1,"extra":"0c78edd2744376732fdf0b253e3b52a9","record":"PIw_C8IwEEe_y881rQidMtrRP6OCixzt2QaTS2jOopR8d6mD4-M93gKhwLDY39rz4QiDzKKwCyi5C0_ZRYHFvINBT0o_A4sNNfTp7igGTyc9LNooDzecKMEgsNK_FolK6qLkFaOOPNX8ppA8110MW09ZK0rJO-6rkfK47l8yXOcGpZTyDQAA__8.69618a06"}'
      other.example.com/last-applied-hash: abc
    creationTimestamp: '2027-01-01T05:52:30Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {'f:a': {}}, 'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}, 'f:other.example.com/last-applied-hash': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:30Z'
    name: extra-annotation
    namespace: default
    resourceVersion: '292'
    uid: 61f59bfd-56d3-45f3-8da9-eafef9b45c42
