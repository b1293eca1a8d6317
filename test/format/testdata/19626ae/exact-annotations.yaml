# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: The stamp is no part of the live digest, even when all annotations are under Exact.
situation:
  desired:
    apiVersion: v1
    data: {a: '1', b: '2'}
    kind: ConfigMap
    metadata: {annotations: {note: a}, name: exact-annotations, namespace: default}
  options: {exact: [metadata.annotations]}
  steps: [{do: ensure}]
  typed: true
outcome:
  unstructured: {verdict: Intact, inSync: true}
  typed: {verdict: Intact, inSync: true}
  action: Unchanged
  writes: 0
  dryRuns: 0
stored:
  apiVersion: v1
  data: {a: '1', b: '2'}
  kind: ConfigMap
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:91d5b0351cf53c7f0bcc650248329d4a761993911ee1dadfc164edc28e4bafef
      format.example.com/live-check: '{"v":1,"intent":"2a7cccccd68bc7c026c3d6b6e77b72a1","exact":["metadata.annotations"],"record":"PM2xqsJAEIXhd_nTbhO41ZZXFEHULmAlo1llCJkN7iCEsO8usbD8OBz-BZMxEdldusNQCJRkTlyQSbv0KpqNyLsl0IvLdyHSyJ_M9yuB26p2f0pnpQYGtZ7IJttDn0eZCIzJ5fc1yy6u2cpKy77Gm3lK_9tCrbV-AgAA__8.e8eae435"}'
      note: a
    creationTimestamp: '2027-01-01T05:52:30Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {'f:a': {}, 'f:b': {}}, 'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {},
            'f:note': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:30Z'
    name: exact-annotations
    namespace: default
    resourceVersion: '243'
    uid: 7c06efb1-bc81-4dbd-9f2b-43e6d24bfc4d
