# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: A null in a custom resource is in neither the hash nor the intent, so extra covers it.
situation:
  desired:
    apiVersion: conformance.test/v1
    kind: Widget
    metadata: {namespace: default, name: extra-null}
    spec: {size: 1, opt: null, values: {list: [1, null]}}
  steps: [{do: ensure}]
outcome:
  unstructured: {verdict: Intact, inSync: true}
  typed: {verdict: Unverifiable, inSync: false}
  action: Unchanged
  writes: 0
  dryRuns: 0
stored:
  apiVersion: conformance.test/v1
  kind: Widget
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:8ff527b0c1f5fa8f346cc5db10972afa9da28724230cf2daa166471a59321ed1
      format.example.com/live-check: '{"v":1,"extra":"e3599fbd5acede954bbca40cdf99b137","record":"HMvBqsJADEbhd_nXw710m634CiqIi9BGCU6T0qRdWObdZVyf7xwwngUEP59udUBBiCXoAC96kTXUDYTR7enrzDbKX0rk_97pW20C4arTSxIFsyRPnPzbzTw51S1AR2sFscjYiy8Jsq3WgtCPgIaCnesmHaJqJOg-lC4erbX2DQAA__8.48b8317b"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    generation: 1
    managedFields:
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}}, 'f:spec': {'f:opt': {}, 'f:size': {},
          'f:values': {'f:list': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:30Z'
    name: extra-null
    namespace: default
    resourceVersion: '291'
    uid: d3eb6fbd-21e3-42da-aeae-eb7a8efae0f3
  spec: {opt: null, public: true, size: 1, tier: basic, values: {list: [1, null]}}
