# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: An object that annotate.Set stamped needs no write, although its writer also owns the server's defaults.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {labels: {app: web}, name: annotate-set-defaults, namespace: default}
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
  steps: [{do: annotate, manager: manager}]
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
      format.example.com/last-applied-hash: v1:9d78d8cb183b41777fa7157899febdb7d36eb6ea1b7fa8af7ead07756edd6cd9
      format.example.com/live-check: '{"v":1,"record":"jJBNS3MxEIX_y-k28LYvCjW7Fj82LooVEaWLaTrWYL5I5l4pl_x3SVsuXYmrhJwncx5mQCDP0LD9wTw_QaFwEOgBlOwL52JjgAalVP71Myh82bCDxi0nFw--sQqehXYkdPwWQhQSG0OBHqqCoy27cpqYoDFZz65fbzrUqlASm5ZkTs4aKtD_m4BjIzG3wJOYz8dfJgj75Ej4CF9o_KXVxCBkA-cC_T6AQ388zwtZQKEn17X75JB4eVdQ1RgvL-OVXcX7PepGwXrat7dv3uq2rzPeLBRSzHIqG7tXMQv0fDqfjuzk6mExX7-hbuqm1mbcBRPDh82ed9CSO64_AQAA__8.e6cff34"}'
    creationTimestamp: '2027-01-01T05:52:29Z'
    generation: 1
    labels: {app: web}
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}, 'f:labels': {.: {},
            'f:app': {}}}, 'f:spec': {'f:progressDeadlineSeconds': {}, 'f:replicas': {}, 'f:revisionHistoryLimit': {}, 'f:selector': {}, 'f:strategy': {'f:rollingUpdate': {
              .: {}, 'f:maxSurge': {}, 'f:maxUnavailable': {}}, 'f:type': {}}, 'f:template': {'f:metadata': {'f:labels': {.: {}, 'f:app': {}}}, 'f:spec': {'f:containers': {
                'k:{"name":"app"}': {.: {}, 'f:env': {.: {}, 'k:{"name":"A"}': {.: {}, 'f:name': {}, 'f:value': {}}, 'k:{"name":"B"}': {.: {}, 'f:name': {}, 'f:value': {}}},
                  'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:ports': {.: {}, 'k:{"containerPort":8080,"protocol":"TCP"}': {.: {}, 'f:containerPort': {},
                      'f:name': {}, 'f:protocol': {}}}, 'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {},
              'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}}}}}
      manager: manager
      operation: Update
      time: '2027-01-01T05:52:29Z'
    name: annotate-set-defaults
    namespace: default
    resourceVersion: '219'
    uid: 0b55a36a-0dda-4115-8d16-4ff26fcbc74c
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
