# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: A deleted key is an edit.
situation:
  desired:
    apiVersion: v1
    data: {a: '1', b: '2'}
    kind: ConfigMap
    metadata: {name: edited-deletion, namespace: default}
  steps: [{do: ensure}, {changes: {/data/b: null}, do: update, manager: kubectl-edit}]
  typed: true
outcome:
  unstructured: {verdict: Edited, inSync: false}
  typed: {verdict: Edited, inSync: false}
  action: Skipped
  writes: 0
  dryRuns: 1
stored:
  apiVersion: v1
  data: {a: '1'}
  kind: ConfigMap
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:caa702d98441ca878cfc18559f46668c83a3834f290b92573ed53dacada2de5b
      format.example.com/live-check: '{"v":1,"record":"PMsxC8IwEEDh__JcswR0udXFpXXrKqeNckgvxQRBQv676NDx8fgarktCiOM05AOBkrwiDV1tSq9i2RHekcCsVf8HYad7_dwuBK6_iqcxnY0eeJrPCMfsd3sMuhJYUtXNuueq1bIXpPXe-zcAAP__.c3f2889b"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {'f:a': {}}, 'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:30Z'
    name: edited-deletion
    namespace: default
    resourceVersion: '229'
    uid: b5fec709-e50b-41f5-84b5-8e94175dd9b0
