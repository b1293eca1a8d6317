# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: The label pauses an edited object, so the edit stays.
situation:
  desired:
    apiVersion: v1
    kind: ConfigMap
    metadata: {namespace: default, name: paused-by-label}
    data: {a: '1'}
  typed: true
  steps:
  - {do: ensure}
  - do: update
    manager: kubectl-edit
    changes:
      /data/a: '2'
      /metadata/labels: {format.example.com/paused: incident-7}
      /metadata/annotations/format.example.com~1pause-reason: 'incident #7'
outcome:
  unstructured: {verdict: Edited, inSync: true}
  typed: {verdict: Edited, inSync: true}
  action: Skipped
  writes: 0
  dryRuns: 0
stored:
  apiVersion: v1
  data: {a: '2'}
  kind: ConfigMap
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:cb8270e9887d7e76f4792748aa2dcf2bfa72baf528370d949e083fe89e072f39
      format.example.com/live-check: '{"v":1,"record":"PMqxqsJAEEDRf7mv3eZBbKa11TatDGYNg2Y2uIMgy_y7YGF9zsB1qwjz4TGtJwq9eiAD3W2uz27NEV7_FBYN_QrCn076vl7Iwt18QTg2v9l61p3CVkN_272FhjXvyMjM_AQAAP__.db82791a"}'
      format.example.com/pause-reason: 'incident #7'
    creationTimestamp: '2027-01-01T05:52:32Z'
    labels: {format.example.com/paused: incident-7}
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:32Z'
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {'f:a': {}}, 'f:metadata': {'f:annotations': {'f:format.example.com/pause-reason': {}}, 'f:labels': {.: {}, 'f:format.example.com/paused': {}}}}
      manager: kubectl-edit
      operation: Update
      time: '2027-01-01T05:52:32Z'
    name: paused-by-label
    namespace: default
    resourceVersion: '326'
    uid: 1aa341bc-3b28-4749-8ad3-6a94c4393790
