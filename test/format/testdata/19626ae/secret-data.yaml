# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: An unstructured Secret with data is stamped as a typed one is.
situation:
  desired:
    apiVersion: v1
    data: {empty: '', token: b25l}
    kind: Secret
    metadata: {name: secret-data, namespace: default}
    type: Opaque
  steps: [{do: ensure}]
outcome:
  unstructured: {verdict: Intact, inSync: true}
  typed: {verdict: Intact, inSync: true}
  action: Unchanged
  writes: 0
  dryRuns: 0
stored:
  apiVersion: v1
  data: {empty: '', token: b25l}
  kind: Secret
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:0f1c8103ac0a2fecc4f0ddbca1e7b5016b8854ef03bd3a3e9d0cf683c7f360f9
      format.example.com/live-check: '{"v":1,"record":"NI2xqsJAEAD_ZcrHNmm3fIVgZSEIlovZ4gjZO5NVCOH-XSLYDQzD7ITNjvJ_Hk5xR1g9Et2xVm6-rKUGyntAGC3tMD633FD-ELJOHl_uwlRiRLn6Y_FEmD3tF1lETctSY0X33oXc2jG-NHu-nN4_AQAA__8.d48f261b"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {'f:empty': {}, 'f:token': {}}, 'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}},
        'f:type': {}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:30Z'
    name: secret-data
    namespace: default
    resourceVersion: '275'
    uid: 5c3e53d9-be87-4b5c-93b4-b3d89b65e787
  type: Opaque
