# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: A manager that is listed as adopted is not adopted again, so what it writes afterwards stays.
situation:
  desired:
    apiVersion: v1
    kind: ConfigMap
    metadata: {namespace: default, name: adopted-once}
    data: {a: '1'}
  typed: true
  options: {adopt: [manager]}
  steps:
  - {do: create, manager: manager, changes: {/data/old: '1'}}
  - {do: ensure}
  - {do: update, manager: manager, changes: {/data/later: '1'}}
outcome:
  unstructured: {verdict: Intact, inSync: true}
  typed: {verdict: Intact, inSync: true}
  action: Unchanged
  writes: 0
  dryRuns: 0
stored:
  apiVersion: v1
  data: {a: '1', later: '1'}
  kind: ConfigMap
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:cb8270e9887d7e76f4792748aa2dcf2bfa72baf528370d949e083fe89e072f39
      format.example.com/live-check: '{"v":1,"adopted":["manager"],"record":"PMoxCgIxEIbRu3y2aQQtnE6sbSy0lB83SpCdLCYIEubugoX1ewPXnDF02Z22exIte8cGWso5v1qpjvFek5jU9ROMlTb63K5E4ll8wjhUv5fHUQuJOXf9t3vt6qV6w0ZExDcAAP__.10ed6b34"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {'f:a': {}}, 'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}}}
      manager: format.example.com
      operation: Apply
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}}}
      manager: format.example.com
      operation: Update
      time: '2027-01-01T05:52:30Z'
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {'f:later': {}}}
      manager: manager
      operation: Update
      time: '2027-01-01T05:52:30Z'
    name: adopted-once
    namespace: default
    resourceVersion: '296'
    uid: 9b3558c2-3000-4ca7-8dbf-d5fd802c2967
