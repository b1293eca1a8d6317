# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: The zeros that a custom resource's Go type sends are part of the hash.
situation:
  desired:
    apiVersion: conformance.test/v1
    kind: Widget
    metadata: {name: custom-resource-typed, namespace: default}
    spec: {balancer: {enabled: false}, size: 0}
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
      format.example.com/last-applied-hash: v1:7ef863f6c7d3eac1c136f4058ac9c4a179a285d65e7306404402a00c41da9ba6
      format.example.com/live-check: '{"v":1,"record":"HIy7DsIwEAT_ZWuLR3s1okYUUF_sDbJIzlF8osDyvyPTrbQz02C6EoJL5O16R0ClOaRBt_zgXnMxCGKxueyrWuTBWf34OSPgnS1B8MzpRUfAStekrn_drLh6LlYhrfeAujGOZ9JldPaxaTotTJBZl8oB5S8hp977LwAA__8.e28c4a7c"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    generation: 1
    managedFields:
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}}, 'f:spec': {'f:balancer': {
            'f:enabled': {}}, 'f:size': {}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:30Z'
    name: custom-resource-typed
    namespace: default
    resourceVersion: '224'
    uid: 7d3a7453-3386-4d1e-a657-6ca63ee9b4cf
  spec: {balancer: {enabled: false}, public: true, size: 0, tier: basic}
