# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: Under Exact, the live digest covers the server's defaults too.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {labels: {app: web}, name: exact, namespace: default}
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
  options: {exact: [spec.template.spec]}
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
      format.example.com/last-applied-hash: v1:9d78d8cb183b41777fa7157899febdb7d36eb6ea1b7fa8af7ead07756edd6cd9
      format.example.com/live-check: '{"v":1,"intent":"5f3b1ab96321edb5ca41efe24136bee8","live":"v1:f817bf2d8b109d57eb866c676bdcfd560a78c83cb38117dc8da69a34b7546ae5","exact":["spec.template.spec"],"record":"7JNBbxMxEIX_y8vVFUkpKPUtCaRCotWKAEKgHKbeobHw2saeTYki_3fkTYhyQAgJjj3t2u955tM8ew9PHUPjw2oyv76EQmYv0HtQtB85ZRs8NCjG_Gw7gcI361tovOLowq6rXoWOhVoSGo55H4TEBp-h90XB0T27fKgYoTFaTV58uu5RikKObKqSODprKENfVgDHRkKqQkdiNm__UEG4i46EB_MZxt90NcELWc8pQ3_Zg_12-B4HMoPCllxf_0e7yPPXGUWd5Pm53NgmLB9Q1gq2o4e698j3us7raK8UCjEkOTQ79W5CEujpeDo-eUdXN7Pp6jPKuqxLGYglJG6fUvlvqQzrpneuCc6aHTTefL0L0iTOh-H9Q2wKMQUJJjhovF80A4Bw6qwfErjlnGt3kk09JYvbi-9X-K3lF9zSOh7KtD6fNheuz8JpaVOuxImzUJKTPHOPtMv1QZsNt73jdHfkpM3Fy8W74ambPlnZLYIX_iGHm3GGcZPIcMPJhnbFJvg2Qz8f1ytZfgYAAP__.31eac722"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    generation: 2
    labels: {app: web}
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}}, 'f:labels': {'f:app': {}}}, 'f:spec': {'f:replicas': {}, 'f:selector': {},
          'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:env': {'k:{"name":"A"}': {.: {}, 'f:name': {},
                      'f:value': {}}, 'k:{"name":"B"}': {.: {}, 'f:name': {}, 'f:value': {}}}, 'f:image': {}, 'f:name': {}, 'f:ports': {'k:{"containerPort":8080,"protocol":"TCP"}': {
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
    name: exact
    namespace: default
    resourceVersion: '246'
    uid: 6bb3613d-2d1a-4478-accb-6ec2f9232b2d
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
