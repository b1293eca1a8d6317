# Saved from commit d187d76. Never edit or regenerate this file: see ../README.md.
reason: A change beside the ignored field of an atomic list is an edit.
situation:
  desired:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: edited-whole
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
  - changes:
      /rules/0/resources:
      - secrets
    do: update
    manager: kubectl-edit
  typed: true
outcome:
  action: Skipped
  dryRuns: 0
  typed:
    inSync: false
    verdict: Edited
  unstructured:
    inSync: false
    verdict: Edited
  writes: 0
stored:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:5b05533767f6c311e342342031ee87ec049e94b6d908785c4aadf1f3036296dd
      format.example.com/live-check: '{"v":1,"intent":"6ae9cb090413a9273a204d17c0fe9258","ignore":["rules[0].verbs"],"whole":["rules"]}'
    creationTimestamp: "2026-12-31T21:21:06Z"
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
      time: "2026-12-31T21:21:06Z"
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:rules: {}
      manager: kubectl-edit
      operation: Update
      time: "2026-12-31T21:21:06Z"
    name: edited-whole
    resourceVersion: "285"
    uid: 379b912f-ff06-426e-b776-2b9bb3406bb2
  rules:
  - apiGroups:
    - ""
    resources:
    - secrets
    verbs:
    - get
