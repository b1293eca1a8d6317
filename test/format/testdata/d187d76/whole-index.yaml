# Saved from commit d187d76. Never edit or regenerate this file: see ../README.md.
reason: An index into a list with no keys stays an index, and the list counts by its
  value.
situation:
  desired:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: whole-index
    rules:
    - apiGroups:
      - ""
      resources:
      - pods
      verbs:
      - get
  options:
    ignore:
    - rules[0].verbs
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
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:5b05533767f6c311e342342031ee87ec049e94b6d908785c4aadf1f3036296dd
      format.example.com/live-check: '{"v":1,"intent":"6ae9cb090413a9273a204d17c0fe9258","ignore":["rules[0].verbs"],"whole":["rules"]}'
    creationTimestamp: "2026-12-31T21:21:04Z"
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:format.example.com/last-applied-hash: {}
            f:format.example.com/live-check: {}
        f:rules: {}
      manager: format.example.com
      operation: Apply
      time: "2026-12-31T21:21:04Z"
    name: whole-index
    resourceVersion: "252"
    uid: 3eaa1709-fc23-4504-b022-2f1e8d265003
  rules:
  - apiGroups:
    - ""
    resources:
    - pods
    verbs:
    - get
