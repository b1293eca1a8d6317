# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: A custom resource is digested as the JSON that is sent, with sets, keyed lists and a defaulted key.
situation:
  desired:
    apiVersion: conformance.test/v1
    kind: Widget
    metadata: {name: custom-resource, namespace: default}
    spec:
      gateways: [{port: 53}, {port: 53, protocol: UDP}]
      members: [{id: a, role: admin}]
      public: false
      ratio: 0.5
      selector: {app: web}
      size: 1
      values: {deep: {empty: {}, list: [1, 2]}}
      zones: [a, b]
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
      format.example.com/last-applied-hash: v1:788a38091228b8bea09fe3564c4475a8647cab55687a5aa13ada261ec4796c5a
      format.example.com/live-check: '{"v":1,"record":"TI8xbyIxEIX_y9vWx93CbRF3iUTSIkUKkRCF2R2Qg9dj2QMIVv7v0UCRVLY0781834ToRoLFOBxD-g-DQlFgJ7jkPygXzxEWPcc959HFnmZCRf6eWxgcfRxgsfbDgQQGI4kbnLh7PUYWJ55jgZ1qNSiJep0cnNDFXQvsZkLiLLDdopqfv0HKLNxzgEWzWD5f_qxRt7p_3FF-FL1ebq6JXpYFBpmDWjRfb2He7e7pdNoF38PuXShkkBUG9t-sU8dAvXB-eCYtvrfd59MJyulvBNsanF04kdJjIEr60pjkqjoGwReB3bRmvlW5G0eNbn4hNSu_4tcDtrXW7wAAAP__.c82bb130"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    generation: 1
    managedFields:
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}}, 'f:spec': {'f:gateways': {
            'k:{"port":53,"protocol":"TCP"}': {.: {}, 'f:port': {}}, 'k:{"port":53,"protocol":"UDP"}': {.: {}, 'f:port': {}, 'f:protocol': {}}}, 'f:members': {'k:{"id":"a"}': {
              .: {}, 'f:id': {}, 'f:role': {}}}, 'f:public': {}, 'f:ratio': {}, 'f:selector': {}, 'f:size': {}, 'f:values': {'f:deep': {.: {}, 'f:empty': {}, 'f:list': {}}},
          'f:zones': {'v:"a"': {}, 'v:"b"': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:30Z'
    name: custom-resource
    namespace: default
    resourceVersion: '225'
    uid: 602473cb-8049-4803-bc59-a92d3c381046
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
