# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: An object that was created with the Adopt option has nothing to take over.
situation:
  desired:
    apiVersion: v1
    data: {a: '1', b: '2'}
    kind: ConfigMap
    metadata: {name: adopt-nothing, namespace: default}
  options: {adopt: [manager]}
  steps: [{do: ensure}]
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
      format.example.com/live-check: '{"v":1,"adopted":["manager"],"record":"PMuxCgIxEADRfxnbNAGr7cTG5rQQbGX1oqxym-MSBAn5d9HCchhew3VKCMfNEB8LgZK8Ig2d7ZSWYtkRXpHAqFV_B2Gla31fzwQu34q7fToYPfA0HxG22W92H3QmMKWqf-ueq1bLXpDWe--fAAAA__8.3c818cbe"}'
    creationTimestamp: '2027-01-01T05:52:29Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {'f:a': {}, 'f:b': {}}, 'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:29Z'
    name: adopt-nothing
    namespace: default
    resourceVersion: '210'
    uid: ab3c5d85-c18d-48ca-8829-6f310e9b7992
