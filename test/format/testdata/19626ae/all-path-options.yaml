# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: The intent lists each option's paths in dotted form, sorted and once.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      annotations: {example.com/built: today}
      labels: {app: web}
      name: all-path-options
      namespace: default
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
  options:
    exact: ['spec.template.spec.containers[name=app].ports']
    ignore: [spec.replicas, 'metadata.annotations["example.com/built"]']
    watch: [spec, metadata, spec]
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
      example.com/built: today
      format.example.com/last-applied-hash: v1:eaec02bed51e205aa2dd0a2b5d89c4ddb85a656450c8e5082825776b5b311deb
      format.example.com/live-check: '{"v":1,"intent":"153e275f74451c43fdbd12d1de66124a","live":"v1:94c688eee3a5a36b2730bb75481716a26cce96a3c89c81f68edf42beb9e7164d","watch":["metadata","spec"],"ignore":["metadata.annotations[\"example.com/built\"]","spec.replicas"],"exact":["spec.template.spec.containers[name=app].ports"],"record":"7JFBSzsxEMW_y-s18G_hr9TcWrVePCxURJQeptuhLmYzIZlWliXfXbItS0_izYunDHlv5jfM6-GpZVjw6rqrOhgk9grbg0LzzDE14mFBIaR_xxkMPhq_g8UdByddW7wGLSvtSGlo816UtBGfYPts4GjLLp0mBlhM1rOrl5sDcjZIgeuiJHZcq8RSt6T1--M3TcptcKQ8mC_IPwHV4pUazzHBvvVgfxze8w0WMDiSO5R60gVe3idkM8rLS7lqKlntkTcGTUv78vfJW1tOdLaXLQyCRD3BRnYlUWHn0_l09E7-Pyzm61fkTd7kPGysEnn3F8QvBWEQoqjU4mDxdFuNyeSvAAAA__8.1fb638c6"}'
    creationTimestamp: '2027-01-01T05:52:29Z'
    generation: 2
    labels: {app: web}
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:example.com/built': {}, 'f:format.example.com/last-applied-hash': {}}, 'f:labels': {'f:app': {}}}, 'f:spec': {
          'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:env': {
                    'k:{"name":"A"}': {.: {}, 'f:name': {}, 'f:value': {}}, 'k:{"name":"B"}': {.: {}, 'f:name': {}, 'f:value': {}}}, 'f:image': {}, 'f:name': {},
                  'f:ports': {'k:{"containerPort":8080,"protocol":"TCP"}': {.: {}, 'f:containerPort': {}, 'f:name': {}}}}}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:29Z'
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/live-check': {}}}}
      manager: format.example.com
      operation: Update
      time: '2027-01-01T05:52:29Z'
    name: all-path-options
    namespace: default
    resourceVersion: '218'
    uid: 3f406923-36f9-46a7-8a91-45ba272adb9b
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
