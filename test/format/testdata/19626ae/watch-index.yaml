# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: The intent has a watched index as it was given, and the live check has the item's key.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {labels: {app: web}, name: watch-index, namespace: default}
    spec:
      replicas: 2
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
          - env: [{name: A, value: a}, {name: B, value: b}]
            image: web:1
            name: app
            ports: [{containerPort: 8080, name: http}]
  options: {watch: ['spec.template.spec.containers[0].env[1]']}
  steps: [{do: ensure}]
outcome:
  unstructured: {verdict: Intact, inSync: true}
  typed: {verdict: Intact, inSync: true}
  action: Unchanged
  writes: 0
  dryRuns: 0
stored:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:9d78d8cb183b41777fa7157899febdb7d36eb6ea1b7fa8af7ead07756edd6cd9
      format.example.com/live-check: '{"v":1,"intent":"cd9429ec4735ab2b58dcb3905f9b95b6","live":"v1:2e372f6a03c86fb318e023506e50f89c33ca2f0c1aa37307cb22e634eac4ebce","watch":["spec.template.spec.containers[name=app].env[name=B]"],"record":"jJBPSwMxEMW_y-s1YCsKNbcWrRcPCwURZQ_T7VCj-UcyXSlLvrtkW5aexFwS8n4z7_EGeHIMDfPlab6BQmYv0AMomldO2QQPDYox3_QLKHwbv4fGI0cbTq6yCo6F9iQ0jnkfhMQEn6GHomBpxzafN0ZozLaL-7eHI0pRyJG7qiSO1nSUoW9rAMudhFQFR9J9vvyxQdhFS8IjfBXjP65d8ELGc8rQHwPY9-N9KWQFhZ7ssb5np8jrp4yiJnl9LTemCZsDSqtgHB3q3w_vdO3rgtcUCjEkOZtN3k1IAr2cL-cTO7t7Xi237yhtaUs9vwEAAP__.b93ccf88"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    generation: 1
    labels: {app: web}
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}, 'f:labels': {'f:app': {}}},
        'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {
                  .: {}, 'f:env': {'k:{"name":"A"}': {.: {}, 'f:name': {}, 'f:value': {}}, 'k:{"name":"B"}': {.: {}, 'f:name': {}, 'f:value': {}}}, 'f:image': {},
                  'f:name': {}, 'f:ports': {'k:{"containerPort":8080,"protocol":"TCP"}': {.: {}, 'f:containerPort': {}, 'f:name': {}}}}}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:30Z'
    name: watch-index
    namespace: default
    resourceVersion: '283'
    uid: 22822e50-f240-4513-bbb1-f543b2452d3f
  spec:
    progressDeadlineSeconds: 600
    replicas: 2
    revisionHistoryLimit: 10
    selector: {matchLabels: {app: web}}
    strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}
    template:
      metadata: {labels: {app: web}}
      spec:
        containers:
        - env: [{name: A, value: a}, {name: B, value: b}]
          image: web:1
          imagePullPolicy: IfNotPresent
          name: app
          ports: [{containerPort: 8080, name: http, protocol: TCP}]
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status: {}
