# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: A change beside the ignored field of an atomic list is an edit.
situation:
  desired:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata: {name: edited-whole}
    rules: [{apiGroups: [''], resources: [pods], verbs: [get]}]
  options: {ignore: ['rules[0].verbs']}
  steps:
  - {do: ensure}
  - {changes: {/rules/0/resources: [secrets]}, do: update, manager: kubectl-edit}
  typed: true
outcome:
  unstructured: {verdict: Edited, inSync: false}
  typed: {verdict: Edited, inSync: false}
  action: Skipped
  writes: 0
  dryRuns: 1
stored:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:5b05533767f6c311e342342031ee87ec049e94b6d908785c4aadf1f3036296dd
      format.example.com/live-check: '{"v":1,"intent":"6ae9cb090413a9273a204d17c0fe9258","ignore":["rules[0].verbs"],"whole":["rules"],"record":"HI2xjsIwEET_Za61ckp3cnkpEHRQ0KAUS7KAlcQbrdcgEfnfES5Ho_fehkgLw-Oej223h0PiaPAbaA1n1hQkwkOvNDSU7SEa3mRBYjP9pSbI77OFwxTiCI9uzslYTzIzHBY2GsmoymIUq1yC30px0Dxzgr_U0E4lr98F9A7KSbIO9cbP_-ElN0Nf-lI-AQAA__8.6955d755"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:30Z'
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:rules': {}}
      manager: kubectl-edit
      operation: Update
      time: '2027-01-01T05:52:30Z'
    name: edited-whole
    resourceVersion: '241'
    uid: e117be69-cfc4-4cd7-94d9-5ad78aeb8274
  rules: [{apiGroups: [''], resources: [secrets], verbs: [get]}]
