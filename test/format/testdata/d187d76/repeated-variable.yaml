# Saved from commit d187d76. Never edit or regenerate this file: see ../README.md.
reason: A variable that desired gives twice was merged into one.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      labels:
        app: web
      name: repeated-variable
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
          - env:
            - name: A
              value: default
            - name: B
              value: b
            - name: A
              value: override
            image: web:1
            name: app
            ports:
            - containerPort: 8080
              name: http
  steps:
  - do: ensure
  typed: true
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
      format.example.com/last-applied-hash: v1:655b7ea7dc7a7dae18dd99b76cf8452789125014322ba2f17d33c06d2052a27e
      format.example.com/live-check: '{"v":1,"live":"v1:37a95a9bf8f1cdde1fb7d17589008166005ffc8ec67c58552e15a810ad387e19"}'
    creationTimestamp: "2026-12-31T21:21:05Z"
    generation: 1
    labels:
      app: web
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:metadata:
          f:annotations:
            f:format.example.com/last-applied-hash: {}
            f:format.example.com/live-check: {}
          f:labels:
            f:app: {}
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
    name: repeated-variable
    namespace: default
    resourceVersion: "270"
    uid: 741dba46-ccda-49ea-8865-4814602c87a0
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
          - name: B
            value: b
          - name: A
            value: override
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
