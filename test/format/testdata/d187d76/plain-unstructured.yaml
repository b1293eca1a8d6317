# Saved from commit d187d76. Never edit or regenerate this file: see ../README.md.
reason: An unstructured object has the digests of its Go type, and an allocated address
  is no edit.
situation:
  desired:
    apiVersion: v1
    kind: Service
    metadata:
      name: plain-unstructured
      namespace: default
    spec:
      ports:
      - name: https
        port: 443
      selector:
        app: web
  steps:
  - do: ensure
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
  kind: Service
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:e79929439e39bccc1873085c3b5ded4774ecf68949a91f644f9988cfda7f4782
    creationTimestamp: "2026-12-31T21:21:02Z"
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:format.example.com/last-applied-hash: {}
        f:spec:
          f:ports:
            k:{"port":443,"protocol":"TCP"}:
              .: {}
              f:name: {}
              f:port: {}
          f:selector: {}
      manager: format.example.com
      operation: Apply
      time: "2026-12-31T21:21:02Z"
    name: plain-unstructured
    namespace: default
    resourceVersion: "207"
    uid: 955a896f-a19a-4a10-a603-29c15cd8c753
  spec:
    clusterIP: 10.0.238.19
    clusterIPs:
    - 10.0.238.19
    internalTrafficPolicy: Cluster
    ipFamilies:
    - IPv4
    ipFamilyPolicy: SingleStack
    ports:
    - name: https
      port: 443
      protocol: TCP
      targetPort: 443
    selector:
      app: web
    sessionAffinity: None
    type: ClusterIP
  status:
    loadBalancer: {}
