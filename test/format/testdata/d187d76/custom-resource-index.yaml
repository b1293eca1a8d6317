# Saved from commit d187d76. Never edit or regenerate this file: see ../README.md.
reason: Only the server knows the key that an index into a custom resource's list
  stands for.
situation:
  desired:
    apiVersion: conformance.test/v1
    kind: Widget
    metadata:
      name: custom-resource-index
      namespace: default
    spec:
      gateways:
      - port: 53
      - port: 53
        protocol: UDP
      members:
      - id: a
        role: admin
      public: false
      ratio: 0.5
      selector:
        app: web
      size: 1
      values:
        deep:
          empty: {}
          list:
          - 1
          - 2
      zones:
      - a
      - b
  options:
    ignore:
    - spec.members[0].role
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
      format.example.com/last-applied-hash: v1:c0fb47b7f024b3d52ca68ee7fb29505955706ca1d3bcc0d212cb146c633f4484
      format.example.com/live-check: '{"v":1,"intent":"1aacb5168a23008dad60fcf06637decf","ignore":["spec.members[id=a].role"]}'
    creationTimestamp: "2026-12-31T21:21:05Z"
    generation: 1
    managedFields:
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:format.example.com/last-applied-hash: {}
        f:spec:
          f:gateways:
            k:{"port":53,"protocol":"TCP"}:
              .: {}
              f:port: {}
            k:{"port":53,"protocol":"UDP"}:
              .: {}
              f:port: {}
              f:protocol: {}
          f:members:
            k:{"id":"a"}:
              .: {}
              f:id: {}
              f:role: {}
          f:public: {}
          f:ratio: {}
          f:selector: {}
          f:size: {}
          f:values:
            f:deep:
              .: {}
              f:empty: {}
              f:list: {}
          f:zones:
            v:"a": {}
            v:"b": {}
      manager: format.example.com
      operation: Apply
      time: "2026-12-31T21:21:05Z"
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:format.example.com/live-check: {}
      manager: format.example.com
      operation: Update
      time: "2026-12-31T21:21:05Z"
    name: custom-resource-index
    namespace: default
    resourceVersion: "269"
    uid: ba3a6af2-d68d-4859-9292-f6296611c740
  spec:
    gateways:
    - port: 53
      protocol: TCP
    - port: 53
      protocol: UDP
    members:
    - id: a
      role: admin
    public: false
    ratio: 0.5
    selector:
      app: web
    size: 1
    tier: basic
    values:
      deep:
        empty: {}
        list:
        - 1
        - 2
    zones:
    - a
    - b
