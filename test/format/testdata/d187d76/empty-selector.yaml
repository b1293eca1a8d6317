# Saved from commit d187d76. Never edit or regenerate this file: see ../README.md.
reason: A NetworkPolicy's empty podSelector counts in the digests.
situation:
  desired:
    apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata:
      name: empty-selector
      namespace: default
    spec:
      podSelector: {}
      policyTypes:
      - Ingress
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
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:1e6ddd99e79b886cad2bcfdfe41fb9fefdf42c314d5a8faa279366adef1567a1
    creationTimestamp: "2026-12-31T21:21:03Z"
    generation: 1
    managedFields:
    - apiVersion: networking.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:format.example.com/last-applied-hash: {}
        f:spec:
          f:podSelector: {}
          f:policyTypes: {}
      manager: format.example.com
      operation: Apply
      time: "2026-12-31T21:21:03Z"
    name: empty-selector
    namespace: default
    resourceVersion: "210"
    uid: 52091242-5ab4-453d-ae7c-c15c4cddac34
  spec:
    podSelector: {}
    policyTypes:
    - Ingress
