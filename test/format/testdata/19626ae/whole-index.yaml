# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: An index into a list with no keys stays an index, and the list counts by its value.
situation:
  desired:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata: {name: whole-index}
    rules: [{apiGroups: [''], resources: [pods], verbs: [get]}]
  options: {ignore: ['rules[0].verbs']}
  steps: [{do: ensure}]
  typed: true
outcome:
  unstructured: {verdict: Intact, inSync: true}
  typed: {verdict: Intact, inSync: true}
  action: Unchanged
  writes: 0
  dryRuns: 0
stored:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: ClusterRole
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:5b05533767f6c311e342342031ee87ec049e94b6d908785c4aadf1f3036296dd
      format.example.com/live-check: '{"v":1,"intent":"6ae9cb090413a9273a204d17c0fe9258","ignore":["rules[0].verbs"],"whole":["rules"],"record":"HI2xasNAEET_ZdIeCunClUkR4sbgwo0RZi2t8SHpVuzu2WBx_2585TC89zZkWhgRpez_7YwA4-yIG2hNR1ZLkhGhFxo6Kn4TTU_yJLmbvq1L8nn_QsCU8oiI37mYsx5kZgQs7DSSU5PlLN44Q9xqDdAysyGeWuhPpazvBfQByiZFh3bj42f3kKujr32trwAAAP__.2bf99d73"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}}, 'f:rules': {}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:30Z'
    name: whole-index
    resourceVersion: '288'
    uid: 25847df6-aa08-4d83-b7dd-8aa1150b780e
  rules: [{apiGroups: [''], resources: [pods], verbs: [get]}]
