# Saved from commit d187d76. Never edit or regenerate this file: see ../README.md.
reason: A path to egress also counts for the policyTypes that the server derives from
  it.
situation:
  desired:
    apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata:
      name: ignore-egress
      namespace: default
    spec:
      ingress:
      - from:
        - podSelector: {}
        ports:
        - port: 80
      podSelector: {}
  options:
    ignore:
    - spec.egress
  steps:
  - do: ensure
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
      format.example.com/last-applied-hash: v1:45e604641bcde8ec6b033d5c439fb8f4ecfaccdf306bbe9d2058068af1e12f1c
      format.example.com/live-check: '{"v":1,"intent":"e0c90416e74ab71cc816e5fed003e31e","live":"v1:369a84768e5b949d6fca5f463925f8df256a1af58f347c353e301bddbebdf219","ignore":["spec.egress","spec.policyTypes"]}'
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
          f:ingress: {}
          f:podSelector: {}
          f:policyTypes: {}
      manager: format.example.com
      operation: Apply
      time: "2026-12-31T21:21:03Z"
    - apiVersion: networking.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:format.example.com/live-check: {}
      manager: format.example.com
      operation: Update
      time: "2026-12-31T21:21:03Z"
    name: ignore-egress
    namespace: default
    resourceVersion: "225"
    uid: 8eda938c-1433-40a4-82ee-8878913eb51a
  spec:
    ingress:
    - from:
      - podSelector: {}
      ports:
      - port: 80
        protocol: TCP
    podSelector: {}
    policyTypes:
    - Ingress
