# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: A Set neither writes nor prunes the cluster-scoped child that it tied by label.
situation:
  desired:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata: {name: set-cluster-scoped}
    rules: [{apiGroups: [''], resources: [pods], verbs: [get]}]
  typed: true
  inSet: true
  options:
    controlledBy:
      apiVersion: conformance.test/v1
      kind: Widget
      metadata: {namespace: default, name: set-cluster-scoped, uid: 78fea77a-2a2b-569b-b336-3b9166a4bfcf}
  steps: [{do: ensure}]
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
      format.example.com/last-applied-hash: v1:7124c4309dd9ccf1cc0ab9d65f575e863294f67e2f0a945367bf6a2a708f760d
      format.example.com/live-check: '{"v":1,"record":"hI7PSgMxEIff5ddr2GJ7KXuzImK9CYp_WGR2O9XQJLNMkqpb8u6y8QF6_L7hm5kzAnlGi7VsP69vYRA5JLRn0GifWaOVgBba09BQTl-idqJkJTTHTWysLE9XMDjasEeLG5djYn0UxzDwnGhPieqyECTVLs54EPWUGv4hPzpuBvHLkbQexmKzmj7cC4qBo57d5WC1W_PrE0ox0Ow4on2v79-p5HEmoDNQjpJ1qGMstrtvOaTZn1j7f_fwZqf7X3SlK-UvAAD__w.6280fec8"}'
      format.example.com/parent: Widget.conformance.test/default/set-cluster-scoped
    creationTimestamp: '2027-01-01T05:52:33Z'
    labels: {format.example.com/parent: f36cff957c035a2ddb9733766bbd9fd6}
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}, 'f:format.example.com/parent': {}},
          'f:labels': {'f:format.example.com/parent': {}}}, 'f:rules': {}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:33Z'
    name: set-cluster-scoped
    resourceVersion: '371'
    uid: 0b20c546-9e9a-462a-a6be-aad7d0aeb644
  rules: [{apiGroups: [''], resources: [pods], verbs: [get]}]
