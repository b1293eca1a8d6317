# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: A Secret that annotate.Set stamped is compared by value.
situation:
  desired:
    apiVersion: v1
    kind: Secret
    metadata: {name: annotate-set-secret, namespace: default}
    stringData: {password: one, user: admin}
  steps: [{do: annotate, manager: manager}]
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
      format.example.com/live-check: '{"v":1,"record":"NIuxCsJgDAbf5Rsli2uewM6CuEloIwRp_pKkOvz87y4V3I47rsNlVTBsuk-PCwipXuAO2eymkdYcjPcZhEVKjrJJ5qfFAsYJhD01fjgIL_NDX3UOLRBWLflv4t5KyponuI8xCLvPzZ8Wqy7gil3HNwAA__8.28a5cad3"}'
    creationTimestamp: '2027-01-01T05:52:29Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {.: {}, 'f:password': {}, 'f:user': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}},
        'f:type': {}}
      manager: manager
      operation: Update
      time: '2027-01-01T05:52:29Z'
    name: annotate-set-secret
    namespace: default
    resourceVersion: '220'
    uid: 94f7af5a-395d-4578-b4e2-f8dfbe295c97
  type: Opaque
