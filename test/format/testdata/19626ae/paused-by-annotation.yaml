# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: The annotation pauses an edited object, so the edit stays.
situation:
  desired:
    apiVersion: v1
    kind: ConfigMap
    metadata: {namespace: default, name: paused-by-annotation}
    data: {a: '1'}
  typed: true
  steps:
  - {do: ensure}
  - do: update
    manager: kubectl-edit
    changes: {/data/a: '2', /metadata/annotations/format.example.com~1paused: 'incident #7'}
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
      format.example.com/live-check: '{"v":1,"record":"PMqxCgIxDIDhd_lduwhOWZ1dHMRNgteTopccNgpS8u6Cg_P3DUyXivCaj_44U-jVAhno2k712ZsbwntLYdLQnyBsdKef64Us3JtNCHu3ud0OulJYauh_m3loNLeOjMzMbwAAAP__.25904902"}'
      format.example.com/paused: 'incident #7'
    creationTimestamp: '2027-01-01T05:52:32Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:32Z'
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {'f:a': {}}, 'f:metadata': {'f:annotations': {'f:format.example.com/paused': {}}}}
      manager: kubectl-edit
      operation: Update
      time: '2027-01-01T05:52:32Z'
    name: paused-by-annotation
    namespace: default
    resourceVersion: '328'
    uid: 4ed87456-28e7-4202-99d1-9ea79fe4b442
