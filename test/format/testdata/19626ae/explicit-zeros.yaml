# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: Zeros that an unstructured object spells out are in the intent, and are absent once the server drops them.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {labels: {app: web}, name: explicit-zeros, namespace: default}
    spec:
      minReadySeconds: 0
      paused: false
      replicas: 2
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
          - args: []
            env: [{name: A, value: a}, {name: B, value: b}]
            image: web:1
            name: app
            ports: [{containerPort: 8080, name: http}]
            workingDir: ''
          hostNetwork: false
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
      format.example.com/live-check: '{"v":1,"intent":"d415f1059ad091b0e589d189fb5f417e","absent":["spec.minReadySeconds","spec.paused","spec.template.spec.containers[name=app].args","spec.template.spec.containers[name=app].workingDir","spec.template.spec.hostNetwork"],"record":"jJBBazoxEMW_y_Ma-Kv8SzU3RdtLKVKhlBYP4-50DWaTkIzKsux3L1ll8VSaU3jvzcyP18JRzdCYu2b6uIZCYifQLSiYd47JeAcNCiH9O0-gcDSuhMaKg_VNnbMKNQuVJNSPOeeFxHiXoNtOwdKebbpuDNAYbScPH_MTuk4hBS6yUxv3xlQ2Wy68KxP0WCHQKXEJ_U02sULkYE1BCXqaGS0X4mM_S1IcXn45IlwHS8J9-I70L2CFd0LGcUzQXy0oVvmzU2B37pVbewsonMme8n_UBF6uEzo12Mt7e2M2_qlCt1MwNVVZu_Be53Jv8cyjEHyU69mBYuOjQM_Gs_GQHf1_Xsy2n_26i49H46qVidDolYNP8sqSjVuTXX4_AQAA__8.cc0d8886"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    generation: 1
    labels: {app: web}
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}, 'f:labels': {'f:app': {}}},
        'f:spec': {'f:minReadySeconds': {}, 'f:paused': {}, 'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {
              'f:containers': {'k:{"name":"app"}': {.: {}, 'f:args': {}, 'f:env': {'k:{"name":"A"}': {.: {}, 'f:name': {}, 'f:value': {}}, 'k:{"name":"B"}': {.: {},
                      'f:name': {}, 'f:value': {}}}, 'f:image': {}, 'f:name': {}, 'f:ports': {'k:{"containerPort":8080,"protocol":"TCP"}': {.: {}, 'f:containerPort': {},
                      'f:name': {}}}, 'f:workingDir': {}}}, 'f:hostNetwork': {}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:30Z'
    name: explicit-zeros
    namespace: default
    resourceVersion: '247'
    uid: 6defa147-f9ae-404c-8827-031422323ec3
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
