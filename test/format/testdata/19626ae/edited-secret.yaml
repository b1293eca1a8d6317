# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: A Secret's value that another manager has changed is an edit.
situation:
  desired:
    apiVersion: v1
    kind: Secret
    metadata: {name: edited-secret, namespace: default}
    stringData: {password: one, user: admin}
  steps: [{do: ensure}, {changes: {/data/password: dHdv}, do: update, manager: kubectl-edit}]
  typed: true
outcome:
  unstructured: {verdict: Edited, inSync: false}
  typed: {verdict: Edited, inSync: false}
  action: Skipped
  writes: 0
  dryRuns: 1
stored:
  apiVersion: v1
  data: {password: dHdv, user: YWRtaW4=}
  kind: Secret
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:d89fa8727c794bb08f44a604d36fa08d67c77aefeb2bfd022d6f22bfc8bb886b
      format.example.com/live-check: '{"v":1,"record":"NIsxCgJBDAD_MqVso9i43xBsJXhBFrnssYmKHPm7nGA3zDArJrNSuV8Px9OHgqsFdUWWdtHhrRuV157CJCFbWcT93cdEZUfh6Tp-mIVHs02f9TY0KMwa8t_ErIdE6-bUNTPzGwAA__8.5d09bf6"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {'f:user': {}}, 'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:30Z'
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {'f:password': {}}}
      manager: kubectl-edit
      operation: Update
      time: '2027-01-01T05:52:30Z'
    name: edited-secret
    namespace: default
    resourceVersion: '234'
    uid: 75ff487c-228b-42fe-b7f7-023b4cb6d666
  type: Opaque
