# Saved from commit d187d76. Never edit or regenerate this file: see ../README.md.
reason: A default inside a custom resource's empty object is not the owner's.
situation:
  desired:
    apiVersion: conformance.test/v1
    kind: Widget
    metadata:
      name: open-custom-resource
      namespace: default
    spec:
      groups:
        a: {}
      size: 1
  steps:
  - do: ensure
outcome:
  action: Unchanged
  dryRuns: 0
  typed:
    inSync: false
    verdict: Unverifiable
  unstructured:
    inSync: true
    verdict: Intact
  writes: 0
stored:
  apiVersion: conformance.test/v1
  kind: Widget
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:dd453b2fbe57143dc22fca0bb6032d195e775b06baa77be0e50e16cff1966277
      format.example.com/live-check: '{"v":1,"open":["spec.groups.a"]}'
    creationTimestamp: "2026-12-31T21:21:06Z"
    generation: 1
    managedFields:
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:format.example.com/last-applied-hash: {}
        f:spec:
          f:groups:
            f:a: {}
          f:size: {}
      manager: format.example.com
      operation: Apply
      time: "2026-12-31T21:21:06Z"
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:format.example.com/live-check: {}
      manager: format.example.com
      operation: Update
      time: "2026-12-31T21:21:06Z"
    name: open-custom-resource
    namespace: default
    resourceVersion: "290"
    uid: 29b4a18a-0670-4284-93e1-9ef328a23c68
  spec:
    groups:
      a:
        kind: std
    public: true
    size: 1
    tier: basic
