# Saved from commit d187d76. Never edit or regenerate this file: see ../README.md.
reason: A custom resource is digested as the JSON that is sent, with sets, keyed lists
  and a defaulted key.
situation:
  desired:
    apiVersion: conformance.test/v1
    kind: Widget
    metadata:
      name: custom-resource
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
      format.example.com/last-applied-hash: v1:788a38091228b8bea09fe3564c4475a8647cab55687a5aa13ada261ec4796c5a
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
    name: custom-resource
    namespace: default
    resourceVersion: "266"
    uid: f16b6dcf-08a1-4105-ab4b-e9a07296061f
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
