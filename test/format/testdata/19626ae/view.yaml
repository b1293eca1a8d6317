# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: The Go type lacks the weight that the server defaults in an atomic list, so a typed read has a digest of its own.
situation:
  desired:
    apiVersion: conformance.test/v1
    kind: Widget
    metadata: {name: view, namespace: default}
    spec: {rules: [{host: a}], size: 1}
  steps: [{do: ensure}]
  typed: true
outcome:
  unstructured: {verdict: Intact, inSync: true}
  typed: {verdict: Intact, inSync: true}
  action: Unchanged
  writes: 0
  dryRuns: 0
stored:
  apiVersion: conformance.test/v1
  kind: Widget
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:bd1443f19abbfd0a8fa3a16926dfd4c912049a25f92a94676537f2ff52753294
      format.example.com/live-check: '{"v":1,"live":"v1:e61f5631537171b9db7d7d95a792bdf8f0ae49da899f7a749a92e32f8aaa97db","view":"v1:45e163c2a95522852764fb2c54fe0ec1bfd0b6374b79a2a1b277144f9f60ed0d","record":"xM5BasMwEIXhu7xuRVtvZ1nqK7SUksVgTWyReGQ0k5hE6O7BXuUGWb_3w1ehPAsI69_nd88IMFEHVfCSfqRYygrCkPWYy8w6yLuL-ce1Q8ApaQThN8VRHAGzOEd23nPV7Owpq4FqawG2yLAt5XIWA_1XTNkchLfbIl-9oR0CLN0F1O1_z0XiaygBq6Rx8o3yrGqPAAAA__8.75b3aa9c"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    generation: 1
    managedFields:
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}}}, 'f:spec': {'f:rules': {}, 'f:size': {}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:30Z'
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/live-check': {}}}}
      manager: format.example.com
      operation: Update
      time: '2027-01-01T05:52:30Z'
    name: view
    namespace: default
    resourceVersion: '282'
    uid: 5c12e4a7-08da-4b11-9117-aa887d0f7436
  spec: {public: true, rules: [{host: a, weight: 1}], size: 1, tier: basic}
