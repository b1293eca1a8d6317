# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: Two host aliases for one address were merged into one.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {labels: {app: web}, name: repeated-host-alias, namespace: default}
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
          hostAliases: [{hostnames: [a], ip: 127.0.0.1}, {hostnames: [b], ip: 127.0.0.1}]
  steps: [{do: ensure}]
  typed: true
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
      format.example.com/last-applied-hash: v1:5e546f9402d1d236454244e8dc2c2086c29b00ac21a2c424ba6c10df7e5f7fef
      format.example.com/live-check: '{"v":1,"live":"v1:76fab42a522db1b6d21a2bded6459751a8bff711faab3f2baed3697873a32d40","record":"jJBPa8JAEMW_y_O62ERaavem_XfpQRBsafEwxkGXbnaX7GiRkO9exkjwVJpLdva9efPbaRGoZljIO62WjzDIHAS2BSW34ia7GGBBKeWbYwmDbxe2sHji5OOpVq9BzUJbEjq3hRCFxMWQYdvOwNOGfe4TEyxGy_Lu4-GArjPIiStVGk7eVZRhJwrguZLYqFCTVPu3PxKE6-RJ-Gy-wvjP1CoGIRe4ybBfLTgcz__LQmYwOJI_6Hl0Sjx_zujMIM-v5YVbxJcdurWBq2mndz-8sbqvi10pDFJspB82zF7ERmCnxbQYvKPb19l0-YlurYH7mGXmHWXuO7VWo1YDmBkYFEEfXE7ux8W4GJcao99vAAAA__8.3b1a2845"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    generation: 1
    labels: {app: web}
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}, 'f:labels': {'f:app': {}}},
        'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {
                  .: {}, 'f:env': {'k:{"name":"A"}': {.: {}, 'f:name': {}, 'f:value': {}}, 'k:{"name":"B"}': {.: {}, 'f:name': {}, 'f:value': {}}}, 'f:image': {},
                  'f:name': {}, 'f:ports': {'k:{"containerPort":8080,"protocol":"TCP"}': {.: {}, 'f:containerPort': {}, 'f:name': {}}}}}, 'f:hostAliases': {'k:{"ip":"127.0.0.1"}': {
                  .: {}, 'f:hostnames': {}, 'f:ip': {}}}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:30Z'
    name: repeated-host-alias
    namespace: default
    resourceVersion: '272'
    uid: 3e9b586b-31cc-42b9-b0cb-e9c36f2c388f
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
        hostAliases: [{hostnames: [a, b], ip: 127.0.0.1}]
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status: {}
