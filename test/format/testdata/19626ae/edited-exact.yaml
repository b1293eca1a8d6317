# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: A sidecar under Exact is an edit.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {labels: {app: web}, name: edited-exact, namespace: default}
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
  steps:
  - {do: ensure}
  - {changes: {$pod/containers/-: {image: 'proxy:1', name: proxy}}, do: update, manager: mesh}
  typed: true
outcome:
  unstructured: {verdict: Edited, inSync: false}
  typed: {verdict: Edited, inSync: false}
  action: Skipped
  writes: 0
  dryRuns: 1
stored:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:9d78d8cb183b41777fa7157899febdb7d36eb6ea1b7fa8af7ead07756edd6cd9
      format.example.com/live-check: '{"v":1,"intent":"5f3b1ab96321edb5ca41efe24136bee8","live":"v1:f817bf2d8b109d57eb866c676bdcfd560a78c83cb38117dc8da69a34b7546ae5","exact":["spec.template.spec"],"record":"7JNBbxMxEIX_y-vVFSkUFHxLA6kQtFoRQAiUg-sdGguvbcazKavI_x15E1Y5IIQER0679nue-TTP3iOYjqCRtu9f9wyFTEGg9zDJfSDOLgZomJTyo90FFL660ELjBSUfh656FToS0xox47EQohhxMWTofVHw5o58PlRM0DhbXzz9-LxHKQo5ka0KU_LOmgz9uAJ4shK5Cp0Ru33zmwpCXfJGaDSfYPxJVxuDGBeIM_TnPSjsxu9xIAso7Izv6__ZkOjqZUZRk3x1Kjeuiat7lI2C68x93XugO13ndbRXCoUUWQ7Npt5NZIGez-azyXt2eb2Yrz-hbMqmlJFYIlP7P5V_lsq4bnrvm-idHaDx6sttlIYpH4b3F7EpJI4SbfTQeLdsRgAh7lwYE7ihnGt3I9t6SpY3598u8UvLT7iV8zSWaUOeNpe-z0K8cpwrMVMWwzLJC_9ghlwftN1S23vi2yOn2Z4_W74dn7rt2cmwjEHouxxuxgnGNRtLDbGL7ZpsDG2GfjKrV7L8CAAA__8.3d9867ea"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    generation: 3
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
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"proxy"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {},
                  'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}}}}}}
      manager: mesh
      operation: Update
      time: '2027-01-01T05:52:30Z'
    name: edited-exact
    namespace: default
    resourceVersion: '232'
    uid: 1a3cc443-2af7-4d29-9369-0ab5949e7766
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
        - image: proxy:1
          imagePullPolicy: IfNotPresent
          name: proxy
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status: {}
