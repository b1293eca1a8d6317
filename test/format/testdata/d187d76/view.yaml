# Saved from commit d187d76. Never edit or regenerate this file: see ../README.md.
reason: The Go type lacks the weight that the server defaults in an atomic list, so
  a typed read has a digest of its own.
situation:
  desired:
    apiVersion: conformance.test/v1
    kind: Widget
    metadata:
      name: view
      namespace: default
    spec:
      rules:
      - host: a
      size: 1
  steps:
  - do: ensure
  typed: true
outcome:
  action: Unchanged
  dryRuns: 0
  typed:
    inSync: true
    verdict: Intact
  unstructured:
    inSync: true
    verdict: Intact
  writes: 0
stored:
  apiVersion: conformance.test/v1
  kind: Widget
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:bd1443f19abbfd0a8fa3a16926dfd4c912049a25f92a94676537f2ff52753294
      format.example.com/live-check: '{"v":1,"live":"v1:e61f5631537171b9db7d7d95a792bdf8f0ae49da899f7a749a92e32f8aaa97db","view":"v1:45e163c2a95522852764fb2c54fe0ec1bfd0b6374b79a2a1b277144f9f60ed0d"}'
    creationTimestamp: "2026-12-31T21:21:04Z"
    generation: 1
    managedFields:
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:format.example.com/last-applied-hash: {}
        f:spec:
          f:rules: {}
          f:size: {}
      manager: format.example.com
      operation: Apply
      time: "2026-12-31T21:21:04Z"
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:format.example.com/live-check: {}
      manager: format.example.com
      operation: Update
      time: "2026-12-31T21:21:04Z"
    name: view
    namespace: default
    resourceVersion: "249"
    uid: 85649ab1-4121-485e-965d-13a8b662a019
  spec:
    public: true
    rules:
    - host: a
      weight: 1
    size: 1
    tier: basic
