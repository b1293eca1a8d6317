# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: The record keeps no value of a Secret, so a restored one cannot be verified.
situation:
  desired:
    apiVersion: v1
    kind: Secret
    metadata: {namespace: default, name: restored-secret}
    data: {password: b25l}
  typed: true
  steps: [{do: ensure}, {do: restore, manager: velero}]
outcome:
  unstructured: {verdict: Unverifiable, inSync: false}
  typed: {verdict: Unverifiable, inSync: false}
  action: Skipped
  writes: 0
  dryRuns: 1
stored:
  apiVersion: v1
  data: {password: b25l}
  kind: Secret
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:4f126d3459677cbb2c83e20749c13aa891a1500e2b56dfb1b10506518e7e9f65
      format.example.com/live-check: '{"v":1,"record":"NMqxCkIxDEDRf7mjdBEHob8huEdfkCJNH03QoeTf5Q1uF-5ZmHSl0q9yeT0ouFpQF7K3u05vw6h8zhQ2CTnOLu7fMTcqJ7Lwbnb0TZ9Tg0LXkL8VsxESbZhTV2bmLwAA__8.819c4dc4"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {.: {}, 'f:password': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}},
        'f:type': {}}
      manager: velero
      operation: Update
      time: '2027-01-01T05:52:30Z'
    name: restored-secret
    namespace: default
    resourceVersion: '306'
    uid: b7a0f77f-5b86-4da6-ab5a-b2541ace75f6
  type: Opaque
