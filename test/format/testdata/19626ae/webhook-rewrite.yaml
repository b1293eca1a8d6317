# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: The live digest is that of the image which a webhook has rewritten.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {labels: {app: web, mutate: mirror}, name: webhook-rewrite, namespace: default}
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
      format.example.com/last-applied-hash: v1:2215f5f686f486aeacd4f4553ac0a4680a65aad6f5db1b1700b7dd7c8c053c3e
      format.example.com/live-check: '{"v":1,"live":"v1:5196be8969ce33663dd76104c11d225d5bed68fbc6aba5529c5c1297aba77813","record":"7JFPa0IxEMS_y3gNqP2HzU1pbQ8eBMHWFg_rc7GhL39IVos88t1LniL24K299RTIzs782GngyDI0JnfX494CComdQDegYOYck_EOGhRC6u76UPg0bg2NBw6139uiVbAstCahds05LyTGuwTdZIWaVlyng2OARmfWv32935a1rZCU7M5wNH9evCBnhRS4KuLIoTYVJeirwlRzJT6WgSWpPiYXTIuDsA11a9z8ILsEcp5aeSdkHMcE_d6A3a59jzcaQmFH9bZl3gcePSZkdRqPzsdTM_XjDfJSwVjalL8vXulywqO8UCgEH-UQdsqe-ijQg96gd9J2bp6Gg9kb8jIvc26JxUde_xf1F0VZE6OP3V_sK38HAAD__w.e53f072b"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    generation: 2
    labels: {app: web, mutate: mirror}
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}}, 'f:labels': {'f:app': {}, 'f:mutate': {}}}, 'f:spec': {'f:replicas': {},
          'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:env': {'k:{"name":"A"}': {
                      .: {}, 'f:name': {}, 'f:value': {}}, 'k:{"name":"B"}': {.: {}, 'f:name': {}, 'f:value': {}}}, 'f:image': {}, 'f:name': {}, 'f:ports': {'k:{"containerPort":8080,"protocol":"TCP"}': {
                      .: {}, 'f:containerPort': {}, 'f:name': {}}}}}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:30Z'
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/live-check': {}}}}
      manager: format.example.com
      operation: Update
      time: '2027-01-01T05:52:30Z'
    name: webhook-rewrite
    namespace: default
    resourceVersion: '287'
    uid: 6ed6385e-11f6-44b1-bdfa-867072221a67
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
          image: mirror/web:1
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
