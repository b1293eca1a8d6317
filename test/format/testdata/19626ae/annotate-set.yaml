# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: An object that annotate.Set stamped has an unconfirmed record, and needs no write.
situation:
  desired:
    apiVersion: v1
    data: {a: '1', b: '2'}
    kind: ConfigMap
    metadata: {name: annotate-set, namespace: default}
  steps: [{do: annotate, manager: manager}]
  typed: true
outcome:
  unstructured: {verdict: Intact, inSync: true}
  typed: {verdict: Intact, inSync: true}
  action: Unchanged
  writes: 0
  dryRuns: 0
stored:
  apiVersion: v1
  data: {a: '1', b: '2'}
  kind: ConfigMap
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:caa702d98441ca878cfc18559f46668c83a3834f290b92573ed53dacada2de5b
      format.example.com/live-check: '{"v":1,"record":"PIuxqsJAEAD_ZV57TeBV29qIoHa2siYbOSR7IblEwnH_LrGwHGam4DoYwmnr374SmM0zUtAx3myaY3KEtSHQadavQfjTf93aO4HHTs3xYtdIDbyidwiH5H18nnUkMFjW3-uesuaYfEZKrTWweLvH02AdkqfF6icAAP__.50fa655c"}'
    creationTimestamp: '2027-01-01T05:52:29Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {.: {}, 'f:a': {}, 'f:b': {}}, 'f:metadata': {'f:annotations': {.: {}, 'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}}}
      manager: manager
      operation: Update
      time: '2027-01-01T05:52:29Z'
    name: annotate-set
    namespace: default
    resourceVersion: '221'
    uid: 46c35af9-1c94-46b7-92df-57e34dd7fd14
