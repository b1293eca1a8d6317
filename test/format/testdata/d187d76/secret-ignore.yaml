# Saved from commit d187d76. Never edit or regenerate this file: see ../README.md.
reason: A path through stringData also counts through data.
situation:
  desired:
    apiVersion: v1
    kind: Secret
    metadata:
      name: secret-ignore
      namespace: default
    stringData:
      password: one
      user: admin
  options:
    ignore:
    - stringData.password
  steps:
  - do: ensure
  - changes:
      /data/password: dHdv
    do: update
    manager: rotator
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
  apiVersion: v1
  data:
    password: dHdv
    user: YWRtaW4=
  kind: Secret
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:86d37b53ccde77a29ee2ba870068ae13af5e8d0de93861647fbb26354ac1cd37
      format.example.com/live-check: '{"v":1,"intent":"0f260452a63befb0cbd16325af970380","ignore":["data.password","stringData.password"]}'
    creationTimestamp: "2026-12-31T21:21:04Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:data:
          f:user: {}
        f:metadata:
          f:annotations:
            f:format.example.com/last-applied-hash: {}
            f:format.example.com/live-check: {}
      manager: format.example.com
      operation: Apply
      time: "2026-12-31T21:21:04Z"
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:data:
          f:password: {}
      manager: rotator
      operation: Update
      time: "2026-12-31T21:21:04Z"
    name: secret-ignore
    namespace: default
    resourceVersion: "246"
    uid: 226d01fc-794f-4247-a6cb-22a742efa5ac
  type: Opaque
