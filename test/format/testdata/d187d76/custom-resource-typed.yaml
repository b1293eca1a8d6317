# Saved from commit d187d76. Never edit or regenerate this file: see ../README.md.
reason: The zeros that a custom resource's Go type sends are part of the hash.
situation:
  desired:
    apiVersion: conformance.test/v1
    kind: Widget
    metadata:
      name: custom-resource-typed
      namespace: default
    spec:
      balancer:
        enabled: false
      size: 0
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
      format.example.com/last-applied-hash: v1:7ef863f6c7d3eac1c136f4058ac9c4a179a285d65e7306404402a00c41da9ba6
    creationTimestamp: "2026-12-31T21:21:05Z"
    generation: 1
    managedFields:
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:format.example.com/last-applied-hash: {}
        f:spec:
          f:balancer:
            f:enabled: {}
          f:size: {}
      manager: format.example.com
      operation: Apply
      time: "2026-12-31T21:21:05Z"
    name: custom-resource-typed
    namespace: default
    resourceVersion: "267"
    uid: 71d83cc9-4ed9-4343-b824-d274e53b5a71
  spec:
    balancer:
      enabled: false
    public: true
    size: 0
    tier: basic
