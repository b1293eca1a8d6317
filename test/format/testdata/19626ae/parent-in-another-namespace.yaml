# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: A child in another namespace names its parent in a label and an annotation.
situation:
  desired:
    apiVersion: v1
    kind: ConfigMap
    metadata: {namespace: default, name: parent-in-another-namespace}
    data: {a: '1'}
  typed: true
  options:
    controlledBy:
      apiVersion: conformance.test/v1
      kind: Widget
      metadata: {namespace: tenant, name: parent, uid: 7e5f0f4b-16fb-56b7-8f9f-91a40f0de1c5}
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
      format.example.com/last-applied-hash: v1:6f114491f89744bcca57abb3e75d917b6850056e644868902d5008f4c5b4ac84
      format.example.com/live-check: '{"v":1,"record":"hI27rsIwEET_ZdL65ioSEsIdUNOGEi3JBlnYaytenpH_HSUFLeVoZs6ZIBQYFi7d8vCGQWZR2AmUXMtjdlFgcW9g0JPS0sCiohW9uhOKwdVJD4t9lMFdDpRgEFjpuxaJSuqi5DkOcQykNT8pJM91F8N_onFxomofO9-sZ6inM_vfh-0fb44tSinlEwAA__8.bcc4578d"}'
      format.example.com/parent: Widget.conformance.test/tenant/parent
    creationTimestamp: '2027-01-01T05:52:33Z'
    labels: {format.example.com/parent: 570065d7b60296d20b510717ed85044f}
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {'f:a': {}}, 'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}, 'f:format.example.com/parent': {}},
          'f:labels': {'f:format.example.com/parent': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:33Z'
    name: parent-in-another-namespace
    namespace: default
    resourceVersion: '364'
    uid: 47565cfd-e684-406c-9857-cfee50d849fa
