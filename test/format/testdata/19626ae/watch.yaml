# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: The live digest covers only the watched paths, so an edit elsewhere is left alone.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {labels: {app: web}, name: watch, namespace: default}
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
  options: {watch: ['spec.template.spec.containers[*].image', /spec/selector]}
  steps: [{do: ensure}, {changes: {/spec/replicas: 5}, do: update, manager: kubectl-edit}]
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
      format.example.com/live-check: '{"v":1,"intent":"70950dfeafc89be65493371b41b1d0cc","live":"v1:e0b5be8b0337ffa956122c099abea7e8c65c164904b82307461d98fd872de99d","watch":["spec.selector","spec.template.spec.containers[*].image"],"record":"jJBPSwMxEMW_y-s1YFsUam4t_kHwsFAQUfYw3Q41mn8k05Wy5LtLtqX2JOaSkPebeY83wJNjaKyePlezORQye4EeQNG8cMomeGhQjPmqn0Hhy_gtNO442nBwlVVwLLQloXHM-yAkJvgMPRQFSxu2-bgxQmOynt283u5RikKO3FUlcbSmoww9rwEsdxJSFRxJ9_H8xwZhFy0Jj_BFjP-4dsELGc8pQ78PYN-P96mQJRR6svv6nhwir-4zivrt61JuTBMediitgnG0q3_fvNG1rxNeUyjEkORodvZuQhLoxXQxPbOT68flYv2G0pa21PMTAAD__w.6b8445cd"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    generation: 2
    labels: {app: web}
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}, 'f:labels': {'f:app': {}}},
        'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:env': {
                    'k:{"name":"A"}': {.: {}, 'f:name': {}, 'f:value': {}}, 'k:{"name":"B"}': {.: {}, 'f:name': {}, 'f:value': {}}}, 'f:image': {}, 'f:name': {},
                  'f:ports': {'k:{"containerPort":8080,"protocol":"TCP"}': {.: {}, 'f:containerPort': {}, 'f:name': {}}}}}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:30Z'
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:spec': {'f:replicas': {}}}
      manager: kubectl-edit
      operation: Update
      time: '2027-01-01T05:52:30Z'
    name: watch
    namespace: default
    resourceVersion: '285'
    uid: 3c6de0be-dacc-4a6f-bc8b-91f2445d1cf2
  spec:
    progressDeadlineSeconds: 600
    replicas: 5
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
