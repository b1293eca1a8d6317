# Saved from commit 1ab6260. Never edit or regenerate this file: see ../../README.md.
reason: The live check of a claim notes Disposable.
situation:
  desired:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {namespace: default, name: disposable}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  typed: true
  inSet: true
  options:
    controlledBy:
      apiVersion: conformance.test/v1
      kind: Widget
      metadata: {namespace: default, name: disposable, uid: f9fb5cf3-3313-5677-b8a5-2e372c0cd113}
    disposable: true
  steps: [{do: ensure}]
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
      format.example.com/last-applied-hash: v1:a466b5abbce8b4697199a389488a01838d073ff1785215e34072dd5759513898
      format.example.com/live-check: '{"v":1,"disposable":true,"record":"XI9BT4NAFIT_y5wXlRJEuWriyVR7aA-mh2UZmk1ht-57aCLhvxuIvfhOL5OZzHwTgh2IGtvypyrfYSAMinqCvfg9k_gYUOMrh8HZhxY13hZVlEH3sR8HPvXWDzAYqLa1atdwCFGt-hgE9TQbxO_AtGPHxOAoqD_-NbgYupgGGxxvlKK3a2XTR3feLtln9tTVqmmkWfyaYt8zXZW_eQffnqgwV7DWyyWKbXrCYPSLpXvsmtJ1RVYUeZGV91WVNQ-2zDYsqo27c22eF5iPs4Fc6FYe5yjyGtt1Ona07SF55TY44miQKHFMK9iExM-RousvGpM9LTvyF495ud8AAAD__w.62695df5"}'
    creationTimestamp: '2027-01-02T13:19:52Z'
    finalizers: [kubernetes.io/pvc-protection]
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}},
          'f:ownerReferences': {'k:{"uid":"f9fb5cf3-3313-5677-b8a5-2e372c0cd113"}': {}}}, 'f:spec': {'f:accessModes': {},
          'f:resources': {'f:requests': {'f:storage': {}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:19:52Z'
    name: disposable
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: disposable
      uid: f9fb5cf3-3313-5677-b8a5-2e372c0cd113
    resourceVersion: '238'
    uid: 1009c299-1c18-4d73-805c-1225d67c4b98
  spec:
    accessModes: [ReadWriteOnce]
    resources: {requests: {storage: 1Gi}}
    volumeMode: Filesystem
  status: {phase: Pending}
