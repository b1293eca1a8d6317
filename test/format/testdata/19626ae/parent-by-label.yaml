# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: A cluster-scoped child names its parent in a label and an annotation, which are part of the hash.
situation:
  desired:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata: {name: parent-by-label}
    rules: [{apiGroups: [''], resources: [pods], verbs: [get]}]
  options:
    controlledBy:
      apiVersion: conformance.test/v1
      kind: Widget
      metadata: {name: parent, namespace: default, uid: 7b0c1f0e-5a52-4f0b-9d55-0d6f3a1c2e41}
  steps: [{do: ensure}]
  typed: true
outcome:
  unstructured: {verdict: Intact, inSync: true}
  typed: {verdict: Intact, inSync: true}
  action: Unchanged
  writes: 0
  dryRuns: 0
stored:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:723be3e876a43e12574d5f6718ab15f11b02390fe7ac14400d24a5089c354597
      format.example.com/live-check: '{"v":1,"record":"hI7BTsMwDIbf5d816oTEAfUICASolx2GBOrB7TwRNYk7J-lgU94dNTwAx--zPttXBPKMFk-3J14CDCKHhPYKmu2eNVoJaKEDjQ3l9CVqL5SshGa6i42V7XIDg8mGA1o8uBwT604cw8BzogMlqstCkFS7uOJR1FNq-Jv87LgZxW9n0noYm53v3vcTioGjgd3_gXbnU_eIUgw0O45oP-v7zyp5XgnoDZSjZB3rGJv717Mc0-oX1uHPvX3Yy8sP-tKX8hsAAP__.829f3852"}'
      format.example.com/parent: Widget.conformance.test/default/parent
    creationTimestamp: '2027-01-01T05:52:30Z'
    labels: {format.example.com/parent: 466316564a09c4cda5cf1c1e191a3062}
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}, 'f:format.example.com/parent': {}},
          'f:labels': {'f:format.example.com/parent': {}}}, 'f:rules': {}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:30Z'
    name: parent-by-label
    resourceVersion: '261'
    uid: c188f80e-3e7e-40c0-9cbc-d023a6c8ab2e
  rules: [{apiGroups: [''], resources: [pods], verbs: [get]}]
