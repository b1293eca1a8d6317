# Saved from commit d187d76. Never edit or regenerate this file: see ../README.md.
reason: A false that a webhook drops is noted as absent, and is not sent again.
situation:
  desired:
    apiVersion: conformance.test/v1
    kind: Widget
    metadata:
      labels:
        mutate: omitempty
      name: absent
      namespace: default
    spec:
      balancer:
        enabled: false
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
      format.example.com/last-applied-hash: v1:93025ca04b4c6ab1daa2737a0efa1c3c20cd9c0371eaaf96cd3805dc6bdab4f6
      format.example.com/live-check: '{"v":1,"live":"v1:af95d5c8ceec47deb1b4a9d673cff6dbd55418e059e622e4090cb45790663581","view":"v1:9b5622105161da4c9d3fa3bc970716c5e73877bf302cdcf000cc69b89b281dce","absent":["spec.balancer.enabled"]}'
    creationTimestamp: "2026-12-31T21:21:05Z"
    generation: 1
    labels:
      mutate: omitempty
    managedFields:
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:format.example.com/last-applied-hash: {}
          f:labels:
            f:mutate: {}
        f:spec:
          f:balancer:
            f:enabled: {}
          f:size: {}
      manager: format.example.com
      operation: Apply
      time: "2026-12-31T21:21:05Z"
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:format.example.com/live-check: {}
      manager: format.example.com
      operation: Update
      time: "2026-12-31T21:21:05Z"
    name: absent
    namespace: default
    resourceVersion: "256"
    uid: 166d2e45-4b0a-4ae7-9349-8206731cd557
  spec:
    balancer: {}
    public: true
    size: 1
    tier: basic
