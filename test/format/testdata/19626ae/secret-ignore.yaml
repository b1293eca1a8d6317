# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: A path through stringData also counts through data.
situation:
  desired:
    apiVersion: v1
    kind: Secret
    metadata: {name: secret-ignore, namespace: default}
    stringData: {password: one, user: admin}
  options: {ignore: [stringData.password]}
  steps: [{do: ensure}, {changes: {/data/password: dHdv}, do: update, manager: rotator}]
  typed: true
outcome:
  unstructured: {verdict: Intact, inSync: true}
  typed: {verdict: Intact, inSync: true}
  action: Unchanged
  writes: 0
  dryRuns: 0
stored:
  apiVersion: v1
  data: {password: dHdv, user: YWRtaW4=}
  kind: Secret
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:86d37b53ccde77a29ee2ba870068ae13af5e8d0de93861647fbb26354ac1cd37
      format.example.com/live-check: '{"v":1,"intent":"0f260452a63befb0cbd16325af970380","ignore":["data.password","stringData.password"],"record":"NMoxCkIxDIDhu_yjdHESsnkBF8E9-DKUR1NpoyAldxeHN3_fwrUZwh7X7-VGYZoHstBXfdiYtTvC50xh09C_vKcNhBNZ2KtvCHd7DgsKzUKPp-49NGr3iazMzF8AAAD__w.584c8e37"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {'f:user': {}}, 'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:30Z'
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {'f:password': {}}}
      manager: rotator
      operation: Update
      time: '2027-01-01T05:52:30Z'
    name: secret-ignore
    namespace: default
    resourceVersion: '278'
    uid: c1d4ce17-d0ea-4612-bf1b-b21af397ac4d
  type: Opaque
