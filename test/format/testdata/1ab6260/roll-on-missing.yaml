# Saved from commit 1ab6260. Never edit or regenerate this file: see ../../README.md.
reason: A missing config that the pods take as optional has the digest of one with no data.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {namespace: default, name: roll-on-missing}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
          - name: app
            image: web:1
            envFrom:
            - {configMapRef: {name: roll-on-missing-config, optional: true}}
            - {secretRef: {name: roll-on-missing-secret, optional: true}}
  typed: true
  options:
    rollOn:
    - apiVersion: v1
      kind: ConfigMap
      metadata: {namespace: default, name: roll-on-missing-config}
    - apiVersion: v1
      kind: Secret
      metadata: {namespace: default, name: roll-on-missing-secret}
  steps: [{do: ensure}]
outcome:
  unstructured: {verdict: Intact, inSync: true}
  typed: {verdict: Intact, inSync: true}
  action: Unchanged
  writes: 0
  dryRuns: 2
stored:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      format.example.com/configs: ConfigMap/roll-on-missing-config=f3aa8c747ddb5f27,Secret/roll-on-missing-secret=d20ba5c7797c4806
      format.example.com/last-applied-hash: v1:26861883444e25b957076a814ef8bad502519904ee7931e906d2354a8a5b8684
      format.example.com/live-check: '{"v":1,"record":"lJFBazoxEMW_y_Oa1b-Ch3_Opad6aamUFg_jOqvBZBKS0bbIfveSXS8tUuieZuH35r2XuUAoMCxe16vw3MCgsCjsBZTcmnNxUWBBKZXZeQ6Do5MdLO44-fgZKmsQWGlHSoNMJCqpi1LqbxdzIJ3yB4XkedrGMGujdG5fYDFZHLeL5QHmFpaj97xrBvvJ_J-cO4e-NyiJ27q5sOdWY65zIG0PD7RlX8boCRbvvB0EyiF5Uh7APyW9GcHA_zCaPM2XL_9P39K1UZSccC6wbxewnO9zDMM89l9ReuSuotcDVLMmShNcKU72zYjBIKaakTys5hP3vand28z6u35kbug3Bi7QnscnsvWo1xW1Tr_p6_cVAAD__w.2060bf9a"}'
      format.example.com/rolled-on: da46f6e614a843fb
    creationTimestamp: '2027-01-02T13:19:52Z'
    generation: 1
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/configs': {}, 'f:format.example.com/last-applied-hash': {},
            'f:format.example.com/live-check': {}, 'f:format.example.com/rolled-on': {}}}, 'f:spec': {'f:selector': {},
          'f:template': {'f:metadata': {'f:annotations': {'f:format.example.com/rolled-on': {}}, 'f:labels': {'f:app': {}}},
            'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:envFrom': {}, 'f:image': {}, 'f:name': {}}}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:19:52Z'
    name: roll-on-missing
    namespace: default
    resourceVersion: '221'
    uid: 16cb407d-22e2-46d1-8a02-ea62a97eb399
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 10
    selector: {matchLabels: {app: web}}
    strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}
    template:
      metadata: {annotations: {format.example.com/rolled-on: da46f6e614a843fb}, labels: {app: web}}
      spec:
        containers:
        - envFrom:
          - {configMapRef: {name: roll-on-missing-config, optional: true}}
          - {secretRef: {name: roll-on-missing-secret, optional: true}}
          image: web:1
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
