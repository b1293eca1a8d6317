# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: A Set neither writes nor prunes the child that it tied by owner reference.
situation:
  desired:
    apiVersion: v1
    kind: ConfigMap
    metadata: {namespace: default, name: set-by-reference}
    data: {a: '1'}
  typed: true
  inSet: true
  options:
    controlledBy:
      apiVersion: conformance.test/v1
      kind: Widget
      metadata: {namespace: default, name: set-by-reference, uid: 6ba08524-2185-5235-aa7d-81a883a57a69}
  steps: [{do: ensure}]
outcome:
  unstructured: {verdict: Intact, inSync: true}
  typed: {verdict: Intact, inSync: true}
  action: Unchanged
  writes: 0
  dryRuns: 0
stored:
  apiVersion: v1
  data: {a: '1'}
  kind: ConfigMap
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:da435afc0082f828bdf2a96b6b9c73cb91cd50da03b43796c9530180570943c8
      format.example.com/live-check: '{"v":1,"record":"XI_BSjMxFIXf5cw2A_9MmzbN7qcu3Ijgwo2I3M7caGx6b8mkigx5d2mxLtye74NzzgyhA8Pj9i2zZhhMLAV-Bh3jI-cpqsDjo4PBSIUuBB4NLelreEE12EcZ4bFVCfH1jo4wOHChX1tEC5WoMsHP1UA_hfMDB84sA0_wT3_KGuk2rAyDXdJhf3_2bzhxueCST2wwqJSsKXG-Jj8zmjByfN_CXI81Icr_FGBwimdhtaN_zvbLtu-cbW2_sC3RemxdR84tyK5ptUF9rrV-BwAA__8.22f6c4fa"}'
    creationTimestamp: '2027-01-01T05:52:33Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {'f:a': {}}, 'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}, 'f:ownerReferences': {
            'k:{"uid":"6ba08524-2185-5235-aa7d-81a883a57a69"}': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:33Z'
    name: set-by-reference
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: set-by-reference
      uid: 6ba08524-2185-5235-aa7d-81a883a57a69
    resourceVersion: '369'
    uid: aa333ccb-ee9a-4880-b237-3c1df0487281
