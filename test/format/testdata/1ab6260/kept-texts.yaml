# Saved from commit 1ab6260. Never edit or regenerate this file: see ../../README.md.
reason: The record keeps the texts of a role's rules and of its owner, and they decide once a restore has taken
  our entry.
situation:
  desired:
    apiVersion: rbac.authorization.k8s.io/v1
    kind: Role
    metadata: {namespace: default, name: kept-texts}
    rules: [{apiGroups: [apps], resources: [deployments], resourceNames: [web], verbs: [get, '*']}]
  typed: true
  options:
    controlledBy:
      apiVersion: conformance.test/v1
      kind: Widget
      metadata: {namespace: default, name: kept-texts, uid: 1caed232-7da5-5c96-a995-840858cf1738}
  steps: [{do: ensure}, {do: restore, manager: velero}]
outcome:
  unstructured: {verdict: Intact, inSync: true}
  typed: {verdict: Intact, inSync: true}
  action: Unchanged
  writes: 0
  dryRuns: 0
stored:
  apiVersion: rbac.authorization.k8s.io/v1
  kind: Role
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:d3bc055b40de15992bad8a4e7ea3ffa74421f5f16b4d8788df6ad38a1a1b631e
      format.example.com/live-check: '{"v":1,"record":"XI_RSvNAEIXfZf7bTX7bGpvmWhEVLPRCEQky2Ux1SbITZietWvLukq1F8XI_vrPnzAE8dgQF3NmnW34BA4G8QnEA7N0DSXDsoQCp0KY46BuL-0R17NMmD6nj_7sZGGicr6GADbcEBjpSrFEx_uI9awwEKA6jAd57kg1tSchbClA8_6my7LcsHXpLqVLQY0PVsm3WU_aSWtKoqgxkJl-F25bkRL7XPLr6lRTM6cKGek2U3jWAgcFNyswi1fPFPFnWmCWZXV0kuFplSX5-lme53c6WixzGcjQgQ_sz9lp46KcXYN8HKA0IBR7E0j12UYM9Vb95ZDX1LX905DVmdiRV5MeV__DK3ezXUI7lOH4FAAD__w.e9a197d3"}'
    creationTimestamp: '2027-01-02T13:19:52Z'
    managedFields:
    - apiVersion: rbac.authorization.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}},
          'f:ownerReferences': {.: {}, 'k:{"uid":"1caed232-7da5-5c96-a995-840858cf1738"}': {}}}, 'f:rules': {}}
      manager: velero
      operation: Update
      time: '2027-01-02T13:19:52Z'
    name: kept-texts
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: kept-texts
      uid: 1caed232-7da5-5c96-a995-840858cf1738
    resourceVersion: '212'
    uid: 3802e210-ba93-473a-8e4a-e4d335934d02
  rules: [{apiGroups: [apps], resourceNames: [web], resources: [deployments], verbs: [get, '*']}]
