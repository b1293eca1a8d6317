# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: A path to egress also counts for the policyTypes that the server derives from it.
situation:
  desired:
    apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata: {name: ignore-egress, namespace: default}
    spec: {ingress: [{from: [{podSelector: {}}], ports: [{port: 80}]}], podSelector: {}}
  options: {ignore: [spec.egress]}
  steps: [{do: ensure}]
outcome:
  unstructured: {verdict: Intact, inSync: true}
  typed: {verdict: Intact, inSync: true}
  action: Unchanged
  writes: 0
  dryRuns: 0
stored:
  apiVersion: networking.k8s.io/v1
  kind: NetworkPolicy
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:45e604641bcde8ec6b033d5c439fb8f4ecfaccdf306bbe9d2058068af1e12f1c
      format.example.com/live-check: '{"v":1,"intent":"e0c90416e74ab71cc816e5fed003e31e","live":"v1:369a84768e5b949d6fca5f463925f8df256a1af58f347c353e301bddbebdf219","ignore":["spec.egress","spec.policyTypes"],"record":"zI8xT8NADEb_yzefCkxUXtlRJRAL6nBN3MoksU-2BUJR_jtqwsLA3s3ye3qyZ2idGITHj_PpJCgI1gTNqE3e2ENMQVDOL_NB9LIb9rETu_t8QMEg2oPwvNGDjdJ9o2DirH3NumZULWuKaYDmZSmIxt2ViF6cI0DvM85u0zo061945C7NV_1Y0MwzfqEnaH-_HLf9X_WaTnPub_z6guaW1tkIwuvTAf-8s_wEAAD__w.32c87aaa"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    generation: 1
    managedFields:
    - apiVersion: networking.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}}}, 'f:spec': {'f:ingress': {}, 'f:podSelector': {}, 'f:policyTypes': {}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:30Z'
    - apiVersion: networking.k8s.io/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/live-check': {}}}}
      manager: format.example.com
      operation: Update
      time: '2027-01-01T05:52:30Z'
    name: ignore-egress
    namespace: default
    resourceVersion: '250'
    uid: 8c26a8d0-6f08-43cf-9122-c8ca9e558a06
  spec:
    ingress: [{from: [{podSelector: {}}], ports: [{port: 80, protocol: TCP}]}]
    podSelector: {}
    policyTypes: [Ingress]
