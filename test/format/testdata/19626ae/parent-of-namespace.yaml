# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: A Namespace keeps the label that ties it to its parent, and is not written.
situation:
  desired: {apiVersion: v1, kind: Namespace, metadata: {name: parent-of-namespace}}
  typed: true
  options:
    controlledBy:
      apiVersion: conformance.test/v1
      kind: Widget
      metadata: {namespace: default, name: parent, uid: f3cdb714-5a95-5091-9a0b-fbe53565a700}
  steps: [{do: ensure}]
outcome:
  unstructured: {verdict: Intact, inSync: true}
  typed: {verdict: Intact, inSync: true}
  action: Unchanged
  writes: 0
  dryRuns: 0
stored:
  apiVersion: v1
  kind: Namespace
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:4276d1c8bdae70eeb9d49e23f0b1ac3f31d0156ad826a7c3569663bba06b95a2
      format.example.com/live-check: '{"v":1,"record":"hMwxDsIwEETRuwytFUSbFtpQUATaIVkkK9m1sS1ARL47Si5AOdK8v8Coghbn73CMNzhksYJ2AaPvJWUfDC1eBzhM3sb1SZUcOQgcVApHFm7ALBQWHyyv8xGSsjTyocZZmiHoPjJtcewu2l37CdVh5l3m_yB172d3Qq21_gIAAP__.cf6a896f"}'
      format.example.com/parent: Widget.conformance.test/default/parent
    creationTimestamp: '2027-01-01T05:52:33Z'
    labels:
      format.example.com/parent: 466316564a09c4cda5cf1c1e191a3062
      kubernetes.io/metadata.name: parent-of-namespace
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}, 'f:format.example.com/parent': {}},
          'f:labels': {'f:format.example.com/parent': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:33Z'
    name: parent-of-namespace
    resourceVersion: '366'
    uid: 7b24308a-c2c5-4ad8-bb8c-652f014e01c5
  spec: {finalizers: [kubernetes]}
  status: {phase: Active}
