# Saved from commit d187d76. Never edit or regenerate this file: see ../README.md.
reason: Under Exact, the live digest of a Secret still covers no value.
situation:
  desired:
    apiVersion: v1
    kind: Secret
    metadata:
      name: secret-exact
      namespace: default
    stringData:
      password: one
      user: admin
  options:
    exact:
    - data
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
  apiVersion: v1
  data:
    password: b25l
    user: YWRtaW4=
  kind: Secret
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:d89fa8727c794bb08f44a604d36fa08d67c77aefeb2bfd022d6f22bfc8bb886b
      format.example.com/live-check: '{"v":1,"intent":"af73f020ed01c2e4d113a7f100746224","exact":["data"]}'
    creationTimestamp: "2026-12-31T21:21:04Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:data:
          f:password: {}
          f:user: {}
        f:metadata:
          f:annotations:
            f:format.example.com/last-applied-hash: {}
            f:format.example.com/live-check: {}
      manager: format.example.com
      operation: Apply
      time: "2026-12-31T21:21:04Z"
    name: secret-exact
    namespace: default
    resourceVersion: "247"
    uid: 27afd27a-995b-4768-a703-1e28b396b82c
  type: Opaque
