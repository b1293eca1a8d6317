# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: A path through serviceAccountName also counts through serviceAccount.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {labels: {app: web}, name: ignore-alias, namespace: default}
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
          serviceAccountName: web
  options: {ignore: [spec.template.spec.serviceAccountName]}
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
      format.example.com/live-check: '{"v":1,"intent":"d114abb71c98873fef5acc44bd791b01","ignore":["spec.template.spec.serviceAccount","spec.template.spec.serviceAccountName"],"record":"jJBPawIxEMW_y_OaUi0t2NyUai-lCEL_4mFcBxuafyTjFlny3UtWWTyV5pKQ95t5j9fBk2NoLJ-v3hevUMjsBboDRfPCKZvgoUEx5ut2AoVv43fQeOBow9FVVsGx0I6E-jHvg5CY4DN0VxQsbdnm08YIjdF6cvd2f0ApCjlyU5XE0ZqGMvRNDWC5kZCq4Eiar6c_Ngi7aEm4hy9i_Me1CV7IeE4Z-rMD-7a_z4XMoNCSPdT36Bh5vsgoapDnl_LKrMJyj7JRMI729e-Ht7r2dcZrCoUYkpzMBu9VSAI9HU_HAzu6fZxN1x8om7Ip9fwGAAD__w.75e56e47"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    generation: 1
    labels: {app: web}
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}, 'f:labels': {'f:app': {}}},
        'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {
                  .: {}, 'f:env': {'k:{"name":"A"}': {.: {}, 'f:name': {}, 'f:value': {}}, 'k:{"name":"B"}': {.: {}, 'f:name': {}, 'f:value': {}}}, 'f:image': {},
                  'f:name': {}, 'f:ports': {'k:{"containerPort":8080,"protocol":"TCP"}': {.: {}, 'f:containerPort': {}, 'f:name': {}}}}}, 'f:serviceAccount': {},
              'f:serviceAccountName': {}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:30Z'
    name: ignore-alias
    namespace: default
    resourceVersion: '248'
    uid: d1c427ff-576e-4ef0-bca2-bff4cc7df44b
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
        serviceAccount: web
        serviceAccountName: web
        terminationGracePeriodSeconds: 30
  status: {}
