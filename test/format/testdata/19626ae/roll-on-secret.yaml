# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: A StatefulSet notes a Secret's digest, which is keyed by the Secret's uid.
situation:
  desired:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {namespace: default, name: roll-on-secret}
    spec:
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: 'web:1'}]}}
  typed: true
  options:
    rollOn:
    - apiVersion: v1
      kind: Secret
      metadata: {namespace: default, name: roll-on-secret-secret}
      data: {password: b25l}
  steps: [{do: create, config: roll-on-secret-secret, manager: user}, {do: ensure}]
outcome:
  unstructured: {verdict: Intact, inSync: true}
  typed: {verdict: Intact, inSync: true}
  action: Unchanged
  writes: 0
  dryRuns: 0
stored:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    annotations:
      format.example.com/configs: Secret/roll-on-secret-secret=fdeec30c393e712d
      format.example.com/last-applied-hash: v1:a995cfee30f32df6da28af3be00f9108b87dee95946e86d5c38e403b9826426d
      format.example.com/live-check: '{"v":1,"record":"fNA_SwQxEAXw7_Js1zuusDCd1icIC-IfLOZys2swmYSdORWW_e4yq4LVpUogP-bNmyFUGAHtWcfhBh2UxRBmUEsPPGmqggBqTbcfO3R4T3JEQG9kPJxyz4YOhY2OZLQ6kWpkqYr6c6hTIdvwF5WWeRNr2cYqQxoVARf3-6fbyzssSwdtHB0oZ45WJ78Xsvi2pwNn_YnUHPW7q8fr04qMS8tkvH7-FyKfMX-DYhWjJDwpwsuMVGj0Ij75EHzR317cL6-Ln-8AAAD__w.7fe90802"}'
    creationTimestamp: '2027-01-01T05:52:32Z'
    generation: 1
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/configs': {}, 'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}},
        'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {},
                  'f:name': {}}}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:32Z'
    name: roll-on-secret
    namespace: default
    resourceVersion: '332'
    uid: 6151332f-9254-4eee-88a1-87d6a005caf6
  spec:
    persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain, whenScaled: Retain}
    podManagementPolicy: OrderedReady
    replicas: 1
    revisionHistoryLimit: 10
    selector: {matchLabels: {app: web}}
    serviceName: ''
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
    updateStrategy: {rollingUpdate: {partition: 0}, type: RollingUpdate}
  status: {availableReplicas: 0, replicas: 0}
storedConfigs:
- apiVersion: v1
  data: {password: b25l}
  kind: Secret
  metadata:
    creationTimestamp: '2027-01-01T05:52:32Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {.: {}, 'f:password': {}}, 'f:type': {}}
      manager: user
      operation: Update
      time: '2027-01-01T05:52:32Z'
    name: roll-on-secret-secret
    namespace: default
    resourceVersion: '331'
    uid: 61794049-9a15-411f-b3a5-1ed8505a39f2
  type: Opaque
