# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: A default inside a custom resource's empty object is not the owner's.
situation:
  desired:
    apiVersion: conformance.test/v1
    kind: Widget
    metadata: {name: open-custom-resource, namespace: default}
    spec: {groups: {a: {}}, size: 1}
  steps: [{do: ensure}]
outcome:
  unstructured: {verdict: Intact, inSync: true}
  typed: {verdict: Intact, inSync: true}
  action: Unchanged
  writes: 0
  dryRuns: 0
stored:
  apiVersion: conformance.test/v1
  kind: Widget
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:dd453b2fbe57143dc22fca0bb6032d195e775b06baa77be0e50e16cff1966277
      format.example.com/live-check: '{"v":1,"open":["spec.groups.a"],"record":"vI47zsIwEITvMn_rH5SCxiWCI_Do0CpegoWya3kXCqLcHWEpBRegG-mb1wShkRGxO2-7_xsCjMURJ1DJR66WVRDRq1y1jiQ9r5zN188OAfcsCRGnnAZ2BIzslMipxUXUybOKIU7zHGCF-w8Zqj6KNc9C8osRuyZdK6cf7i8lf-Vy2KQ9vv7M7wAAAP__.880da90e"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    generation: 1
    managedFields:
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}}}, 'f:spec': {'f:groups': {'f:a': {}}, 'f:size': {}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:30Z'
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/live-check': {}}}}
      manager: format.example.com
      operation: Update
      time: '2027-01-01T05:52:30Z'
    name: open-custom-resource
    namespace: default
    resourceVersion: '258'
    uid: c23a03c8-5abf-4b15-afc7-2cab28141ace
  spec: {groups: {a: {kind: std}}, public: true, size: 1, tier: basic}
