# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: A false that a webhook drops is noted as absent, and is not sent again.
situation:
  desired:
    apiVersion: conformance.test/v1
    kind: Widget
    metadata: {labels: {mutate: omitempty}, name: absent, namespace: default}
    spec: {balancer: {enabled: false}, size: 1}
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
      format.example.com/last-applied-hash: v1:93025ca04b4c6ab1daa2737a0efa1c3c20cd9c0371eaaf96cd3805dc6bdab4f6
      format.example.com/live-check: '{"v":1,"live":"v1:af95d5c8ceec47deb1b4a9d673cff6dbd55418e059e622e4090cb45790663581","view":"v1:9b5622105161da4c9d3fa3bc970716c5e73877bf302cdcf000cc69b89b281dce","absent":["spec.balancer.enabled"],"record":"zI4xrsIwEETvMr-1Pgqlexo6GqDdxBtkYa8je0NB5LujTcUR6EaaN5q3QSgzPBY9Shjg0FgUfgMt8cq1xSLwmIrMpWaSif-Vmx5ehj6jBHjcYniwwiGzUiClfS5SlDQWafBbd0g0crKMvCqpff7dL6e1nNG7Q1t4snKkZC_VMguNiQP8TKmxQfHN8MPOa6lW_YLot1n_BAAA__8.990bac4b"}'
    creationTimestamp: '2027-01-01T05:52:29Z'
    generation: 1
    labels: {mutate: omitempty}
    managedFields:
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}}, 'f:labels': {'f:mutate': {}}}, 'f:spec': {'f:balancer': {'f:enabled': {}},
          'f:size': {}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:29Z'
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/live-check': {}}}}
      manager: format.example.com
      operation: Update
      time: '2027-01-01T05:52:29Z'
    name: absent
    namespace: default
    resourceVersion: '207'
    uid: 5d5224a5-f0f1-4aeb-bbb0-9ed537b5ab82
  spec: {balancer: {}, public: true, size: 1, tier: basic}
