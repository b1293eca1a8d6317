# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: An edit shows in the digest of the typed view too.
situation:
  desired:
    apiVersion: conformance.test/v1
    kind: Widget
    metadata: {name: edited-view, namespace: default}
    spec: {rules: [{host: a}], size: 1}
  steps: [{do: ensure}, {changes: {/spec/rules/0/host: b}, do: update, manager: kubectl-edit}]
  typed: true
outcome:
  unstructured: {verdict: Edited, inSync: false}
  typed: {verdict: Edited, inSync: false}
  action: Skipped
  writes: 0
  dryRuns: 1
stored:
  apiVersion: conformance.test/v1
  kind: Widget
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:bd1443f19abbfd0a8fa3a16926dfd4c912049a25f92a94676537f2ff52753294
      format.example.com/live-check: '{"v":1,"live":"v1:e61f5631537171b9db7d7d95a792bdf8f0ae49da899f7a749a92e32f8aaa97db","view":"v1:45e163c2a95522852764fb2c54fe0ec1bfd0b6374b79a2a1b277144f9f60ed0d","record":"xM4xbsJAEIXhu7y0q0RWuikjpYrrpIgoVt7BXsAz1s4AgtXeHdkVN6B-75e-Cokzg3D47PWnR4CxOKgiLvmXi2UVEAaVvZY5ysDvzuYflw4BxywJhL-cRnYEzOwxRY9bLqIePasYqLYWYAsP61LOJzbQf8Wk5iC83Rb--ja0XYDlO4O67e9aOL2GEnDlPE6-Up5V7REAAP__.d3198f5f"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    generation: 2
    managedFields:
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}}}, 'f:spec': {'f:size': {}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:30Z'
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/live-check': {}}}}
      manager: format.example.com
      operation: Update
      time: '2027-01-01T05:52:30Z'
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:spec': {'f:rules': {}}}
      manager: kubectl-edit
      operation: Update
      time: '2027-01-01T05:52:30Z'
    name: edited-view
    namespace: default
    resourceVersion: '239'
    uid: f269b10e-8161-472e-9e6d-0069ffe9ea4a
  spec: {public: true, rules: [{host: b, weight: 1}], size: 1, tier: basic}
