# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: An atomic list with an ignored field inside counts by its value, whoever owns it.
situation:
  desired:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: ClusterRole
    metadata: {name: whole}
    rules: [{apiGroups: [''], resources: [pods], verbs: [get]}]
  options: {ignore: ['rules[*].verbs']}
  steps: [{do: ensure}, {changes: {/rules/0/verbs: [get, list]}, do: update, manager: annotator}]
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
      format.example.com/live-check: '{"v":1,"intent":"04499c896d5227dd4cbf865af80d22f7","ignore":["rules[*].verbs"],"whole":["rules"],"record":"HI3BqsIwEEX_5b5t6HvdPbJUQXAp4ka6GNsRQ9tMmUwqWPLvYpaXyzlnQ6SZ4XFZ27_-AIfE0eA30BKurClIhIfeqW8o21M0vMmCxGb8T02Q37WFwxjiAI_9lJOxnmViOMxsNJBRlcUoVrkEv5XioHniBH-roaNKXr4L6ByUk2Tt642f3eklD0NXulI-AQAA__8.4457bca"}'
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
      manager: annotator
      operation: Update
      time: '2027-01-01T05:52:30Z'
    name: whole
    resourceVersion: '290'
    uid: 09f344bd-fefe-4345-b856-896956c2490a
  rules: [{apiGroups: [''], resources: [pods], verbs: [get, list]}]
