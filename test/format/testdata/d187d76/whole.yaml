# Saved from commit d187d76. Never edit or regenerate this file: see ../README.md.
reason: An atomic list with an ignored field inside counts by its value, whoever owns
  it.
situation:
  desired:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: whole
    rules:
    - apiGroups:
      - ""
      resources:
      - pods
      verbs:
      - get
  options:
    ignore:
    - rules[*].verbs
  steps:
  - do: ensure
  - changes:
      /rules/0/verbs:
      - get
      - list
    do: update
    manager: annotator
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
      format.example.com/live-check: '{"v":1,"intent":"04499c896d5227dd4cbf865af80d22f7","ignore":["rules[*].verbs"],"whole":["rules"]}'
    creationTimestamp: "2026-12-31T21:21:04Z"
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:format.example.com/last-applied-hash: {}
            f:format.example.com/live-check: {}
      manager: format.example.com
      operation: Apply
      time: "2026-12-31T21:21:04Z"
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:rules: {}
      manager: annotator
      operation: Update
      time: "2026-12-31T21:21:04Z"
    name: whole
    resourceVersion: "251"
    uid: fd8ba8bb-07f7-4762-b76b-11994db68281
  rules:
  - apiGroups:
    - ""
    resources:
    - pods
    verbs:
    - get
    - list
