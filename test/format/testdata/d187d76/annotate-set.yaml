# Saved from commit d187d76. Never edit or regenerate this file: see ../README.md.
reason: An object that annotate.Set stamped is intact if its writer owns just what
  was hashed.
situation:
  desired:
    apiVersion: v1
    data:
      a: "1"
      b: "2"
    kind: ConfigMap
    metadata:
      name: annotate-set
      namespace: default
  steps:
  - do: annotate
    manager: manager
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
    creationTimestamp: "2026-12-31T21:21:05Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:data:
          .: {}
          f:a: {}
          f:b: {}
        f:metadata:
          f:annotations:
            .: {}
            f:format.example.com/last-applied-hash: {}
      manager: manager
      operation: Update
      time: "2026-12-31T21:21:05Z"
    name: annotate-set
    namespace: default
    resourceVersion: "263"
    uid: 6d6636cf-002e-4c1d-8a1b-3724bf424414
