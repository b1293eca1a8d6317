# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: A Set neither writes nor prunes the child that it tied by label in another namespace.
situation:
  desired:
    apiVersion: v1
    kind: Secret
    metadata: {namespace: default, name: set-in-another-namespace}
    data: {password: b25l}
  inSet: true
  options:
    controlledBy:
      apiVersion: conformance.test/v1
      kind: Widget
      metadata: {namespace: tenant, name: set-in-another-namespace, uid: 92cc3427-a2ec-569b-b7cf-7125621e9eb9}
  steps: [{do: ensure}]
outcome:
  unstructured: {verdict: Intact, inSync: true}
  typed: {verdict: Intact, inSync: true}
  action: Unchanged
  writes: 0
  dryRuns: 0
stored:
  apiVersion: v1
  data: {password: b25l}
  kind: Secret
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:646e8253959eb4ddfa340061c6df8858a6c18070bc8a1fa83d2c6b9e18486add
      format.example.com/live-check: '{"v":1,"record":"hI29CsIwFIXf5bhJqLiIZOvQzc0fXK_tLaQ2NyG5aKHk3SWCs9s5nJ9vhZBnWBwP06XrYJBZFHYFRXfjlF0QWLz2MBhIqSaRcn6HNMBii2LwdFL1mfvECgPPSr8uiQQldUFytWNInrThhXycuemD30VKXyI2fjldp3t9nOnB8_9B2w7dGFFKKZ8AAAD__w.228945d6"}'
      format.example.com/parent: Widget.conformance.test/tenant/set-in-another-namespace
    creationTimestamp: '2027-01-01T05:52:33Z'
    labels: {format.example.com/parent: 9b12d48d73cfd8de0802ffc51ccd04f3}
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {'f:password': {}}, 'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {},
            'f:format.example.com/parent': {}}, 'f:labels': {'f:format.example.com/parent': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:33Z'
    name: set-in-another-namespace
    namespace: default
    resourceVersion: '370'
    uid: 9a5c3ac3-600c-4715-879a-2038ab3ce9bc
  type: Opaque
