# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: A variable that desired gives twice was merged into one.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {labels: {app: web}, name: repeated-variable, namespace: default}
    spec:
      replicas: 2
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
          - env: [{name: A, value: default}, {name: B, value: b}, {name: A, value: override}]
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
      format.example.com/last-applied-hash: v1:655b7ea7dc7a7dae18dd99b76cf8452789125014322ba2f17d33c06d2052a27e
      format.example.com/live-check: '{"v":1,"live":"v1:37a95a9bf8f1cdde1fb7d17589008166005ffc8ec67c58552e15a810ad387e19","record":"jJBPSwMxEMW_y-s1YusfqLm1iF48FAsiSg_T3WEN5h_JdEWXfHfJtiw9ibkk5P1m3uMN8OQYGuFiHrpnKGT2Aj2AonnhlE3w0KAY82W_gMKn8S007jna8O0qq-BYqCWhccz7ICQm-Aw9FAVLe7b5uDFCY7Zd3L7eHVCKQo7cVCVxtKahDH1VA1huJKQqOJLm4-mPDcIuWhIe4bMY_3FtghcynlOGfh_Avh_vUyFrKPRkD_U925hNeOhQ1CSvzuUft7pu1yg7BeOoq39fvNe1rxNeUyjEkORoNnlvQhLo5Xw5n9jZzeNquX1D2ZVdqec3AAD__w.8fde05df"}'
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
    name: repeated-variable
    namespace: default
    resourceVersion: '274'
    uid: beba0c5e-1aef-46f0-96ce-7eae0653ec5b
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
        - env: [{name: B, value: b}, {name: A, value: override}]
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
