# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: Under Exact, the live digest of a Secret still covers no value.
situation:
  desired:
    apiVersion: v1
    kind: Secret
    metadata: {name: secret-exact, namespace: default}
    stringData: {password: one, user: admin}
  options: {exact: [data]}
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
      format.example.com/live-check: '{"v":1,"intent":"af73f020ed01c2e4d113a7f100746224","exact":["data"],"record":"NIsxCgJBDAD_MqVsY7ulla0I9sELssplj01U8Mjf5QS7YYZZMZmVyuF2P35OFFwtqCuytIsOb92ovPYUJgnZyiLu7z4mKjsKT9fxwyw8mm36rNehQWHWkP8mZj0kWjenrpmZ3wAAAP__.fb772b43"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {'f:password': {}, 'f:user': {}}, 'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:30Z'
    name: secret-exact
    namespace: default
    resourceVersion: '276'
    uid: 3b857b48-6909-49d9-a442-e5b631c9ae7e
  type: Opaque
