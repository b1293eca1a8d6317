# Saved from commit d187d76. Never edit or regenerate this file: see ../README.md.
reason: A cluster-scoped child names its parent in a label and an annotation, which
  are part of the hash.
situation:
  desired:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata:
      name: parent-by-label
    rules:
    - apiGroups:
      - ""
      resources:
      - pods
      verbs:
      - get
  options:
    controlledBy:
      apiVersion: conformance.test/v1
      kind: Widget
      metadata:
        name: parent
        namespace: default
        uid: 7b0c1f0e-5a52-4f0b-9d55-0d6f3a1c2e41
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
      format.example.com/last-applied-hash: v1:723be3e876a43e12574d5f6718ab15f11b02390fe7ac14400d24a5089c354597
      format.example.com/parent: Widget.conformance.test/default/parent
    creationTimestamp: "2026-12-31T21:21:04Z"
    labels:
      format.example.com/parent: 466316564a09c4cda5cf1c1e191a3062
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:format.example.com/last-applied-hash: {}
            f:format.example.com/parent: {}
          f:labels:
            f:format.example.com/parent: {}
        f:rules: {}
      manager: format.example.com
      operation: Apply
      time: "2026-12-31T21:21:04Z"
    name: parent-by-label
    resourceVersion: "240"
    uid: 0f0a0a90-c6dd-4b54-93f0-090c3400271a
  rules:
  - apiGroups:
    - ""
    resources:
    - pods
    verbs:
    - get
