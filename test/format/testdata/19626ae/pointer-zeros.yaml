# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: A zero behind a pointer is part of the hash.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {labels: {app: web}, name: pointer-zeros, namespace: default}
    spec:
      replicas: 0
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          automountServiceAccountToken: false
          containers:
          - env: [{name: A, value: a}, {name: B, value: b}]
            image: web:1
            name: app
            ports: [{containerPort: 8080, name: http}]
            securityContext: {runAsUser: 0}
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
      format.example.com/last-applied-hash: v1:36cfb95909a296dbc4a7f77de692aa2cdd25710a74885a0c08db182af9035eb5
      format.example.com/live-check: '{"v":1,"record":"jFHLihsxEPyX8lWQMSTg6DbOi4QcDE6WfeBDW-71CmskIfXM2gz690VjY3xaVhc9qlRVVI_w1DE0Hv4c4-8dFDJ7gR5B0d5xyjZ4aFCM-dMwh8LB-h00vnN04dRVrkLHQjsSmr55H4TEBp-hx6LgaMsunxUjNGbr-Zf7rz1KUciRTUUSR2cNZeimBnBsJKQKdCTm5e87CsJddCQ8kW9ifMSVegld6L2sOQ3WcGtMvf0LB_bQz-QyK5jghaznlKGfRrAfpv3SWguFgVxfz7NT5OWPjKKu8PIWXtlV-LlH2SjYjvb17ZW3upZ6odeoCjEkOZtdvVchCfSiWTRX7uzzr3axfpzkMps-WTl9C174OE0v9b7N_zMn6KaUTanrLQAA__8.a2abeb16"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    generation: 1
    labels: {app: web}
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}, 'f:labels': {'f:app': {}}},
        'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:automountServiceAccountToken': {},
              'f:containers': {'k:{"name":"app"}': {.: {}, 'f:env': {'k:{"name":"A"}': {.: {}, 'f:name': {}, 'f:value': {}}, 'k:{"name":"B"}': {.: {}, 'f:name': {},
                      'f:value': {}}}, 'f:image': {}, 'f:name': {}, 'f:ports': {'k:{"containerPort":8080,"protocol":"TCP"}': {.: {}, 'f:containerPort': {}, 'f:name': {}}},
                  'f:securityContext': {'f:runAsUser': {}}}}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:30Z'
    name: pointer-zeros
    namespace: default
    resourceVersion: '267'
    uid: 54335dc8-63c4-4648-9f75-8c1b8b6f6d07
  spec:
    progressDeadlineSeconds: 600
    replicas: 0
    revisionHistoryLimit: 10
    selector: {matchLabels: {app: web}}
    strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}
    template:
      metadata: {labels: {app: web}}
      spec:
        automountServiceAccountToken: false
        containers:
        - env: [{name: A, value: a}, {name: B, value: b}]
          image: web:1
          imagePullPolicy: IfNotPresent
          name: app
          ports: [{containerPort: 8080, name: http, protocol: TCP}]
          resources: {}
          securityContext: {runAsUser: 0}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status: {}
