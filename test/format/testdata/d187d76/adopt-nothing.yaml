# Saved from commit d187d76. Never edit or regenerate this file: see ../README.md.
reason: An object that was created with the Adopt option has nothing to take over.
situation:
  desired:
    apiVersion: v1
    data:
      a: "1"
      b: "2"
    kind: ConfigMap
    metadata:
      name: adopt-nothing
      namespace: default
  options:
    adopt:
    - manager
  steps:
  - do: ensure
  typed: true
outcome:
  action: Unchanged
  dryRuns: 0
  typed:
    inSync: true
    verdict: Intact
  unstructured:
    inSync: true
    verdict: Intact
  writes: 0
stored:
  apiVersion: v1
  data:
    a: "1"
    b: "2"
  kind: ConfigMap
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:caa702d98441ca878cfc18559f46668c83a3834f290b92573ed53dacada2de5b
    creationTimestamp: "2026-12-31T21:21:04Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:data:
          f:a: {}
          f:b: {}
        f:metadata:
          f:annotations:
            f:format.example.com/last-applied-hash: {}
      manager: format.example.com
      operation: Apply
      time: "2026-12-31T21:21:04Z"
    name: adopt-nothing
    namespace: default
    resourceVersion: "238"
    uid: 6bd7e2bd-2528-4028-bc28-ec4b705ae52d
