# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: The digests of a Secret cover its keys, with stringData moved to data, and no value.
situation:
  desired:
    apiVersion: v1
    kind: Secret
    metadata: {name: secret, namespace: default}
    stringData: {password: one, user: admin}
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
  data: {password: b25l, user: YWRtaW4=}
  kind: Secret
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:d89fa8727c794bb08f44a604d36fa08d67c77aefeb2bfd022d6f22bfc8bb886b
      format.example.com/live-check: '{"v":1,"record":"NIsxCsJAEAD_MqWchUWa-4ZiYbeYLY6QvXC7ahH27xLBbphhdkxWpXKeHst0o-BqQd2Rrd11eOtG5X2hMEvIUTZx__QxUzlReLmOH2ZhaXboqz6HBoVVQ_6bmPWQaN2cumdmfgMAAP__.c160a354"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {'f:password': {}, 'f:user': {}}, 'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:30Z'
    name: secret
    namespace: default
    resourceVersion: '279'
    uid: 8f67ca2b-a479-4a63-983f-37bb63ede8db
  type: Opaque
