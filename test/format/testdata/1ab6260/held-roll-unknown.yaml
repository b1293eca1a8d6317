# Saved from commit 1ab6260. Never edit or regenerate this file: see ../../README.md.
reason: The digest "unknown" keeps a held roll due, although the config has its first data again.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {namespace: default, name: held-roll-unknown}
    spec:
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: 'web:1'}]}}
  typed: true
  options:
    rollOn:
    - apiVersion: v1
      kind: ConfigMap
      metadata: {namespace: default, name: held-roll-unknown-config}
      data: {a: '1'}
    holdRolls: true
  steps:
  - {do: create, config: held-roll-unknown-config, manager: user}
  - {do: ensure}
  - {do: update, config: held-roll-unknown-config, manager: user, changes: {/data/a: '2'}}
  - do: update
    manager: kubectl-rollout
    changes:
      /spec/template/metadata/annotations/kubectl.kubernetes.io~1restartedAt: '2026-01-01T00:00:00Z'
  - {do: ensure}
  - {do: update, config: held-roll-unknown-config, manager: user, changes: {/data/a: '1'}}
outcome:
  unstructured: {verdict: Intact, inSync: true}
  typed: {verdict: Intact, inSync: true}
  action: Waiting
  writes: 0
  dryRuns: 0
  held: ConfigMap/held-roll-unknown-config
stored:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      format.example.com/configs: ConfigMap/held-roll-unknown-config=unknown
      format.example.com/last-applied-hash: v1:303c441dfa4644a5f3979e4b70a33020d45eee2b3252c940a094aec28389d6aa
      format.example.com/live-check: '{"v":1,"record":"lJDNSgNBEITfpXKdJOxB1DkuQi4exIAI4qF3thMH54_p9o9l311m40XJxT51Q1XXR01IFBkWd_3lbryHgXBS2AlU_ANX8TnBgkqR7XsHg1efRljccAn5KzatQWSlkZQWW0pZSX1O0s5DrpF0w58US-CNy3Hrcjr4o8Bite5kF65gzslqDoHH9RK_2vfVDz3m2UAKu_ZZOLDTXNseSd3LLQ0c5IReYPHBw2JQjiWQ8iL8F-lZBIPwJ2i17y4er99-0bmclHziKrBPE3ykI5-YbGvxp_Tmn5_nNt8BAAD__w.f3bac09e"}'
      format.example.com/rolled-on: b8bfda9f74af132b
    creationTimestamp: '2027-01-02T13:19:52Z'
    generation: 3
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/configs': {}, 'f:format.example.com/last-applied-hash': {},
            'f:format.example.com/live-check': {}, 'f:format.example.com/rolled-on': {}}}, 'f:spec': {'f:selector': {},
          'f:template': {'f:metadata': {'f:annotations': {'f:format.example.com/rolled-on': {}}, 'f:labels': {'f:app': {}}},
            'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:19:52Z'
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:spec': {'f:template': {'f:metadata': {'f:annotations': {'f:kubectl.kubernetes.io/restartedAt': {}}}}}}
      manager: kubectl-rollout
      operation: Update
      time: '2027-01-02T13:19:52Z'
    name: held-roll-unknown
    namespace: default
    resourceVersion: '230'
    uid: 2cf5ab63-a849-4361-b89e-dd11f400283e
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 10
    selector: {matchLabels: {app: web}}
    strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}
    template:
      metadata:
        annotations:
          format.example.com/rolled-on: b8bfda9f74af132b
          kubectl.kubernetes.io/restartedAt: '2026-01-01T00:00:00Z'
        labels: {app: web}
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
storedConfigs:
- apiVersion: v1
  data: {a: '1'}
  kind: ConfigMap
  metadata:
    creationTimestamp: '2027-01-02T13:19:52Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {.: {}, 'f:a': {}}}
      manager: user
      operation: Update
      time: '2027-01-02T13:19:52Z'
    name: held-roll-unknown-config
    namespace: default
    resourceVersion: '231'
    uid: 4b5d0aeb-9f2e-423b-8753-e6f2d5411feb
