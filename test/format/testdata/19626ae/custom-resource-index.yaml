# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: Only the server knows the key that an index into a custom resource's list stands for.
situation:
  desired:
    apiVersion: conformance.test/v1
    kind: Widget
    metadata: {name: custom-resource-index, namespace: default}
    spec:
      gateways: [{port: 53}, {port: 53, protocol: UDP}]
      members: [{id: a, role: admin}]
      public: false
      ratio: 0.5
      selector: {app: web}
      size: 1
      values: {deep: {empty: {}, list: [1, 2]}}
      zones: [a, b]
  options: {ignore: ['spec.members[0].role']}
  steps: [{do: ensure}]
outcome:
  unstructured: {verdict: Intact, inSync: true}
  typed: {verdict: Unverifiable, inSync: false}
  action: Unchanged
  writes: 0
  dryRuns: 0
stored:
  apiVersion: conformance.test/v1
  kind: Widget
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:c0fb47b7f024b3d52ca68ee7fb29505955706ca1d3bcc0d212cb146c633f4484
      format.example.com/live-check: '{"v":1,"intent":"1aacb5168a23008dad60fcf06637decf","ignore":["spec.members[id=a].role"],"record":"RI9BazoxEMW_y_Ma_bt_8dDcWrC9KoVaEA9xd5S02UxIRmVd8t3LKLSnGXjz5v3eiOh6gsV88zb92sCgUBTYES75D8rFc4RFy_HIuXexpZlQkX-XBgbfPnaw2PruRAKDnsR1TtzdHiOLE8-xwI61GpRErSonJ3R1Q4HdjUicBXa5qOZvN0iZhVsOsJgsVs_X6RZ1r__7A-WH0WvyZEj0sip3MZ0PwbewRxcKGWTNhp3PllopUCucH7WSGt-b5efTGYrlbwTbGFxcOJPCoiNKOqlPMii9QfBFYHeN-b_XLjeOerr7JTCYrP2aX0_Y11p_AgAA__8.b8b89e2b"}'
    creationTimestamp: '2027-01-01T05:52:29Z'
    generation: 1
    managedFields:
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}}}, 'f:spec': {'f:gateways': {'k:{"port":53,"protocol":"TCP"}': {.: {},
              'f:port': {}}, 'k:{"port":53,"protocol":"UDP"}': {.: {}, 'f:port': {}, 'f:protocol': {}}}, 'f:members': {'k:{"id":"a"}': {.: {}, 'f:id': {}, 'f:role': {}}},
          'f:public': {}, 'f:ratio': {}, 'f:selector': {}, 'f:size': {}, 'f:values': {'f:deep': {.: {}, 'f:empty': {}, 'f:list': {}}}, 'f:zones': {'v:"a"': {}, 'v:"b"': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:29Z'
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/live-check': {}}}}
      manager: format.example.com
      operation: Update
      time: '2027-01-01T05:52:29Z'
    name: custom-resource-index
    namespace: default
    resourceVersion: '223'
    uid: 5c75a44c-f448-4172-920c-ef922b8cd7e9
  spec:
    gateways: [{port: 53, protocol: TCP}, {port: 53, protocol: UDP}]
    members: [{id: a, role: admin}]
    public: false
    ratio: 0.5
    selector: {app: web}
    size: 1
    tier: basic
    values: {deep: {empty: {}, list: [1, 2]}}
    zones: [a, b]
