# Saved from commit d187d76. Never edit or regenerate this file: see ../README.md.
reason: Arguments that a webhook drops are noted as absent, and are not written again.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      labels:
        app: web
        mutate: drop-args
      name: absent-value
      namespace: default
    spec:
      replicas: 2
      selector:
        matchLabels:
          app: web
      template:
        metadata:
          labels:
            app: web
        spec:
          containers:
          - args:
            - --verbose
            env:
            - name: A
              value: a
            - name: B
              value: b
            image: web:1
            name: app
            ports:
            - containerPort: 8080
              name: http
  steps:
  - do: ensure
  typed: true
droppedValue: true
outcome:
  action: Unchanged
  dryRuns: 0
  typed:
    inSync: true
    verdict: Intact
  unstructured:
    inSync: true
    verdict: Intact
  writes: 0
stored:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:7fa5dd6073dd6d32f4bacd3597f6456ec796bf804fd5eba14c052b40d2054c84
      format.example.com/live-check: '{"v":1,"live":"v1:ba7c1cc311ceb91f25d831e1b3f423f1c8cf85d627a05d80b8a8a978835b0b18","absent":["spec.template.spec.containers[name=app].args"]}'
    creationTimestamp: "2026-12-31T21:21:05Z"
    generation: 2
    labels:
      app: web
      mutate: drop-args
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:format.example.com/last-applied-hash: {}
          f:labels:
            f:app: {}
            f:mutate: {}
        f:spec:
          f:replicas: {}
          f:selector: {}
          f:template:
            f:metadata:
              f:labels:
                f:app: {}
            f:spec:
              f:containers:
                k:{"name":"app"}:
                  .: {}
                  f:args: {}
                  f:env:
                    k:{"name":"A"}:
                      .: {}
                      f:name: {}
                      f:value: {}
                    k:{"name":"B"}:
                      .: {}
                      f:name: {}
                      f:value: {}
                  f:image: {}
                  f:name: {}
                  f:ports:
                    k:{"containerPort":8080,"protocol":"TCP"}:
                      .: {}
                      f:containerPort: {}
                      f:name: {}
      manager: format.example.com
      operation: Apply
      time: "2026-12-31T21:21:05Z"
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:format.example.com/live-check: {}
      manager: format.example.com
      operation: Update
      time: "2026-12-31T21:21:05Z"
    name: absent-value
    namespace: default
    resourceVersion: "258"
    uid: 7e4d7b9d-2188-4cac-9e56-12d78096586e
  spec:
    progressDeadlineSeconds: 600
    replicas: 2
    revisionHistoryLimit: 10
    selector:
      matchLabels:
        app: web
    strategy:
      rollingUpdate:
        maxSurge: 25%
        maxUnavailable: 25%
      type: RollingUpdate
    template:
      metadata:
        labels:
          app: web
      spec:
        containers:
        - env:
          - name: A
            value: a
          - name: B
            value: b
          image: web:1
          imagePullPolicy: IfNotPresent
          name: app
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status: {}
