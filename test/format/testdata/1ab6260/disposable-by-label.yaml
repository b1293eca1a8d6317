# Saved from commit 1ab6260. Never edit or regenerate this file: see ../../README.md.
reason: A disposable claim that a person has made is tied by label, and the record keeps the name of its parent.
situation:
  desired:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {namespace: default, name: disposable-by-label}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  typed: true
  inSet: true
  options:
    controlledBy:
      apiVersion: conformance.test/v1
      kind: Widget
      metadata:
        namespace: default
        name: disposable-by-label
        uid: 806633d7-ebc4-5a2c-8b8a-404631409d2f
    disposable: true
  steps: [{do: create, manager: user}, {do: ensure}]
outcome:
  unstructured: {verdict: Intact, inSync: true}
  typed: {verdict: Intact, inSync: true}
  action: Unchanged
  writes: 0
  dryRuns: 0
stored:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:f9528de2413005f0882d2d5536a15b37f65e20556606259bec799a6686d1a2ed
      format.example.com/live-check: '{"v":1,"disposable":true,"record":"hJCxTsNADIbf5WdNU3XNysCEQB1aIcTgXP5WJ-584exURVXeHeVeAE-fLfuz5QdUMjHgHkZ1RQejOoYHZI4nVotFMeB2QIfvqBMGvG9Vc6qfSloyn5PEjA6ZLpO4tGHV4uKxqG3ppdQs3vMueU7sQ8n7WWpbhHOcrvQ-FG1dGtg7zfcTL7Ik30_R5mIyJu7G312SkQlrhwb_yp8-hMd8w7p2sJmh3RYCzV7LRMPwiSNlOtfofNNAfHWotLLUwCav_Flo3ti8VLluzzq8RKxb_AUAAP__.bf3bc850"}'
      format.example.com/parent: Widget.conformance.test/default/disposable-by-label
    creationTimestamp: '2027-01-02T13:19:52Z'
    finalizers: [kubernetes.io/pvc-protection]
    labels: {format.example.com/parent: ee7253c5f89896a4447e9cb7487bb059}
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {},
            'f:format.example.com/parent': {}}, 'f:labels': {'f:format.example.com/parent': {}}}, 'f:spec': {'f:accessModes': {},
          'f:resources': {'f:requests': {'f:storage': {}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:19:52Z'
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:spec': {'f:accessModes': {}, 'f:resources': {'f:requests': {.: {}, 'f:storage': {}}}, 'f:volumeMode': {}}}
      manager: user
      operation: Update
      time: '2027-01-02T13:19:52Z'
    name: disposable-by-label
    namespace: default
    resourceVersion: '240'
    uid: aad77e69-5982-4140-9eec-7302ef8bd50f
  spec:
    accessModes: [ReadWriteOnce]
    resources: {requests: {storage: 1Gi}}
    volumeMode: Filesystem
  status: {phase: Pending}
