# Saved from commit d187d76. Never edit or regenerate this file: see ../README.md.
reason: An edit shows in the digest of the typed view too.
situation:
  desired:
    apiVersion: conformance.test/v1
    kind: Widget
    metadata:
      name: edited-view
      namespace: default
    spec:
      rules:
      - host: a
      size: 1
  steps:
  - do: ensure
  - changes:
      /spec/rules/0/host: b
    do: update
    manager: kubectl-edit
  typed: true
outcome:
  action: Skipped
  dryRuns: 0
  typed:
    inSync: false
    verdict: Edited
  unstructured:
    inSync: false
    verdict: Edited
  writes: 0
stored:
  apiVersion: conformance.test/v1
  kind: Widget
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:bd1443f19abbfd0a8fa3a16926dfd4c912049a25f92a94676537f2ff52753294
      format.example.com/live-check: '{"v":1,"live":"v1:e61f5631537171b9db7d7d95a792bdf8f0ae49da899f7a749a92e32f8aaa97db","view":"v1:45e163c2a95522852764fb2c54fe0ec1bfd0b6374b79a2a1b277144f9f60ed0d"}'
    creationTimestamp: "2026-12-31T21:21:06Z"
    generation: 2
    managedFields:
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:format.example.com/last-applied-hash: {}
        f:spec:
          f:size: {}
      manager: format.example.com
      operation: Apply
      time: "2026-12-31T21:21:06Z"
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:format.example.com/live-check: {}
      manager: format.example.com
      operation: Update
      time: "2026-12-31T21:21:06Z"
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          f:rules: {}
      manager: kubectl-edit
      operation: Update
      time: "2026-12-31T21:21:06Z"
    name: edited-view
    namespace: default
    resourceVersion: "288"
    uid: 28c36508-c81f-441a-a209-58d1c45d1e96
  spec:
    public: true
    rules:
    - host: b
      weight: 1
    size: 1
    tier: basic
