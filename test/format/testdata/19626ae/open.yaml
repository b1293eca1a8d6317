# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: What the server puts into an object that was sent empty is not the owner's.
situation:
  desired:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: open, namespace: default}
    spec:
      behavior: {}
      maxReplicas: 5
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  steps: [{do: ensure}]
  typed: true
outcome:
  unstructured: {verdict: Intact, inSync: true}
  typed: {verdict: Intact, inSync: true}
  action: Unchanged
  writes: 0
  dryRuns: 0
stored:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:93ff27d6cea6d9501d232c6f315a00c56963f37be126b3c520a266f779310a8d
      format.example.com/live-check: '{"v":1,"open":["spec.behavior"],"record":"ZI-9TsNAEITfZdyehEBKkeuSigYUhR8BTbTYS7KKvWvu1gZh3bsjWyAK2pnRp28mKHWMiPF2fbPdIiCzOuIE6uWRUxZTRNDglmtqRY8X4xUCzqINIq4tyZepU7uzZvMz4oSAjp0aclpQqubkYpoRp1ICcs_13LzyiUaxNMcBHX3uuW-lpoy4Clhg95SO7Ht--ydVbc7PD8Phz6Y6fbzvDi8Iv6equ8vV03pAKaV8BwAA__8.d263bef4"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    managedFields:
    - apiVersion: autoscaling/v2
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}}}, 'f:spec': {'f:behavior': {}, 'f:maxReplicas': {}, 'f:scaleTargetRef': {
            'f:apiVersion': {}, 'f:kind': {}, 'f:name': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:30Z'
    - apiVersion: autoscaling/v2
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/live-check': {}}}}
      manager: format.example.com
      operation: Update
      time: '2027-01-01T05:52:30Z'
    name: open
    namespace: default
    resourceVersion: '260'
    uid: 88a7c2e5-b659-40bb-ad11-0df9830d59cd
  spec:
    behavior:
      scaleDown: {policies: [{periodSeconds: 15, type: Percent, value: 100}], selectPolicy: Max}
      scaleUp:
        policies: [{periodSeconds: 15, type: Pods, value: 4}, {periodSeconds: 15, type: Percent, value: 100}]
        selectPolicy: Max
        stabilizationWindowSeconds: 0
    maxReplicas: 5
    metrics:
    - {resource: {name: cpu, target: {averageUtilization: 80, type: Utilization}}, type: Resource}
    minReplicas: 1
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  status: {currentMetrics: null, desiredReplicas: 0}
