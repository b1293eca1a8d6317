# Saved from commit d187d76. Never edit or regenerate this file: see ../README.md.
reason: What the server puts into an object that was sent empty is not the owner's.
situation:
  desired:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: open
      namespace: default
    spec:
      behavior: {}
      maxReplicas: 5
      scaleTargetRef:
        apiVersion: apps/v1
        kind: Deployment
        name: web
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
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:93ff27d6cea6d9501d232c6f315a00c56963f37be126b3c520a266f779310a8d
      format.example.com/live-check: '{"v":1,"open":["spec.behavior"]}'
    creationTimestamp: "2026-12-31T21:21:04Z"
    managedFields:
    - apiVersion: autoscaling/v2
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:format.example.com/last-applied-hash: {}
        f:spec:
          f:behavior: {}
          f:maxReplicas: {}
          f:scaleTargetRef:
            f:apiVersion: {}
            f:kind: {}
            f:name: {}
      manager: format.example.com
      operation: Apply
      time: "2026-12-31T21:21:04Z"
    - apiVersion: autoscaling/v2
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:format.example.com/live-check: {}
      manager: format.example.com
      operation: Update
      time: "2026-12-31T21:21:04Z"
    name: open
    namespace: default
    resourceVersion: "254"
    uid: cb997afd-f33c-456a-b32e-c1179f703e27
  spec:
    behavior:
      scaleDown:
        policies:
        - periodSeconds: 15
          type: Percent
          value: 100
        selectPolicy: Max
      scaleUp:
        policies:
        - periodSeconds: 15
          type: Pods
          value: 4
        - periodSeconds: 15
          type: Percent
          value: 100
        selectPolicy: Max
        stabilizationWindowSeconds: 0
    maxReplicas: 5
    metrics:
    - resource:
        name: cpu
        target:
          averageUtilization: 80
          type: Utilization
      type: Resource
    minReplicas: 1
    scaleTargetRef:
      apiVersion: apps/v1
      kind: Deployment
      name: web
  status:
    currentMetrics: null
    desiredReplicas: 0
