# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: A NetworkPolicy's empty podSelector counts in the digests.
situation:
  desired:
    apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata: {name: empty-selector, namespace: default}
    spec: {podSelector: {}, policyTypes: [Ingress]}
  steps: [{do: ensure}]
  typed: true
outcome:
  unstructured: {verdict: Intact, inSync: true}
  typed: {verdict: Intact, inSync: true}
  action: Unchanged
  writes: 0
  dryRuns: 0
stored:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:1e6ddd99e79b886cad2bcfdfe41fb9fefdf42c314d5a8faa279366adef1567a1
      format.example.com/live-check: '{"v":1,"record":"JMxBisJAEEbhu_zrJsPshr7AMJtRMLhQRJqkCEWSqqarVELou0vi-uO9FZJmQsTl93FvDwgwEkdckTKfqRirIELIX1pGlqEZf6xh_Xp-I2Bk6RHx_9GjTtwtCJjJU5887RsR9eSsYohrrQGWqdska3-iiTrXsklA3vt2yWSIV_zJUMgMt1rrOwAA__8.7efa7b16"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    generation: 1
    managedFields:
    - apiVersion: networking.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}}, 'f:spec': {'f:podSelector': {},
          'f:policyTypes': {}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:30Z'
    name: empty-selector
    namespace: default
    resourceVersion: '242'
    uid: d2451ecc-643f-4a3d-86db-a4eb0ae10ba6
  spec: {podSelector: {}, policyTypes: [Ingress]}
