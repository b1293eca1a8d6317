# Saved from commit 1ab6260. Never edit or regenerate this file: see ../../README.md.
reason: A parent's notes that desired passes on are in no digest, and are not stored.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      namespace: default
      name: notes-passed-on
      annotations:
        format.example.com/hashdrift-inventory: '{}'
        other.example.com/hashdrift-replacements: '{}'
        team: web
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata:
          labels: {app: web}
          annotations:
            format.example.com/hashdrift-inventory: '{}'
            other.example.com/hashdrift-replacements: '{}'
        spec: {containers: [{name: app, image: 'web:1'}]}
  typed: true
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
      format.example.com/last-applied-hash: v1:31ae1997174735df7879fe60b3be509e4fc078f7e0d1c1a1a77f8ba5a69e6850
      format.example.com/live-check: '{"v":1,"record":"bI-9SgUxEIXf5dgG5BYWTqt2dgsiiMVsdtBgMgk74x9L3l2yayFyU2WY883H2aBcBISbafm6YwSYqIM2cEsPslqqCgK3ZpcfJwS8JV1AuJWW63cZ2YAizgs775hqdfZU1cbowgWEi-l09Xj9jt4DrEkcK5Ms0es6_oU9vt7zLNkOdwPhU-YdcCkts8se_KPK__LnJLGqc1JZDfS0IRV-keM0jTa_5Qffn_t4PwEAAP__.58f1048"}'
      team: web
    creationTimestamp: '2027-01-02T13:19:52Z'
    generation: 1
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {},
            'f:team': {}}}, 'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}},
            'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:19:52Z'
    name: notes-passed-on
    namespace: default
    resourceVersion: '213'
    uid: 5f70552a-0463-425f-a4c0-542140460f13
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 10
    selector: {matchLabels: {app: web}}
    strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}
    template:
      metadata: {labels: {app: web}}
      spec:
        containers:
        - image: web:1
          imagePullPolicy: IfNotPresent
          name: app
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status: {}
