# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: An ignored field is in neither digest, so an autoscaler may change it.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {labels: {app: web}, name: ignore, namespace: default}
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
  options: {ignore: [spec.replicas]}
  steps: [{do: ensure}, {changes: {/spec/replicas: 40}, do: update, manager: autoscaler}]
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
      format.example.com/last-applied-hash: v1:eaec02bed51e205aa2dd0a2b5d89c4ddb85a656450c8e5082825776b5b311deb
      format.example.com/live-check: '{"v":1,"intent":"7baa19e15d709ddc2cd41ce6e5740da5","ignore":["spec.replicas"],"record":"jJDLauswEIbf5c9WcBJOC652Cb0s2oUhUEqLFxN7SNXqhjVxG4zevcgJJqtSbTTo_0bfMCM8OYZG9_3oPv5DIbEX6BEUzTP3yQQPDYox_RtWUPg0voPGLUcbjq6wCo6FOhKa2rwPQmKCT9BjVrC0Y5tOP0ZoLLar65ebA3JWSJHbkiS23EroS-1I2venX5qEXbQkPMEX5r-I2uCFjOc-Qb-NYD9M93kHaygMZA-lXhwjb-4SsprjzWVcmzrc75EbBeNoX96-eKfLis54mUIhhl5Ostldh16gq2W1nNnF1cO62r4iN7nJ5fwEAAD__w.f7cb8494"}'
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
      manager: autoscaler
      operation: Update
      time: '2027-01-01T05:52:30Z'
    name: ignore
    namespace: default
    resourceVersion: '254'
    uid: 9889f3f8-c46a-403a-b82a-53f63df44177
  spec:
    progressDeadlineSeconds: 600
    replicas: 40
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
