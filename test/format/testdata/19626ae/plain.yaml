# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: The server stores a ConfigMap as it is sent, so its live check has only the record.
situation:
  desired:
    apiVersion: v1
    data: {a: '1', b: '2'}
    kind: ConfigMap
    metadata: {name: plain, namespace: default}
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
      format.example.com/last-applied-hash: v1:caa702d98441ca878cfc18559f46668c83a3834f290b92573ed53dacada2de5b
      format.example.com/live-check: '{"v":1,"record":"PMsxC8IwEEDh__JcsxScbhM7CKJurnLaKIf0UkxQNOS_iw4dH4-v4jpGhFe_7T8rAjl6QSo62TE-siVHeHYEBi36PwgLXer7ciJw_lW32ceD0QJ38wFhnfxqt51OBMZYdLbuqWix5BmprbX2DQAA__8.7fc8b26e"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {'f:a': {}, 'f:b': {}}, 'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:30Z'
    name: plain
    namespace: default
    resourceVersion: '266'
    uid: 706c422f-2173-494e-acf4-30b9bc845ba3
