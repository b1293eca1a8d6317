# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: An unstructured object has the digests of its Go type, and an allocated address is no edit.
situation:
  desired:
    apiVersion: v1
    kind: Service
    metadata: {name: plain-unstructured, namespace: default}
    spec: {ports: [{name: https, port: 443}], selector: {app: web}}
  steps: [{do: ensure}]
outcome:
  unstructured: {verdict: Intact, inSync: true}
  typed: {verdict: Intact, inSync: true}
  action: Unchanged
  writes: 0
  dryRuns: 0
stored:
  apiVersion: v1
  kind: Service
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:e79929439e39bccc1873085c3b5ded4774ecf68949a91f644f9988cfda7f4782
      format.example.com/live-check: '{"v":1,"record":"PM2xCsIwEIfxd_m7ZimtQ2_WXSiKIA6hPTDYXkJyFqXcu0srOH8f_BaInxiEsf607yMcCouCFvgULpxLiALCXMHhGWQAoeM8h57hMLH6wavfdpGoXkOUAlrMHErifi0pZi2g25_anR7j4RzgtgRqmtruKzxyrzH_8LSOXbW_ti-YmX0DAAD__w.3010b4a9"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}}, 'f:spec': {'f:ports': {'k:{"port":443,"protocol":"TCP"}': {
              .: {}, 'f:name': {}, 'f:port': {}}}, 'f:selector': {}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:30Z'
    name: plain-unstructured
    namespace: default
    resourceVersion: '265'
    uid: a2adc525-6004-4f05-9776-ff3ea5e2b0b6
  spec:
    clusterIP: 10.0.159.81
    clusterIPs: [10.0.159.81]
    internalTrafficPolicy: Cluster
    ipFamilies: [IPv4]
    ipFamilyPolicy: SingleStack
    ports: [{name: https, port: 443, protocol: TCP, targetPort: 443}]
    selector: {app: web}
    sessionAffinity: None
    type: ClusterIP
  status: {loadBalancer: {}}
