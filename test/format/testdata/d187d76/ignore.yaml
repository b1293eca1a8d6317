# Saved from commit d187d76. Never edit or regenerate this file: see ../README.md.
reason: An ignored field is in neither digest, so an autoscaler may change it.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      labels:
        app: web
      name: ignore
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
              value: a
            - name: B
              value: b
            image: web:1
            name: app
            ports:
            - containerPort: 8080
              name: http
  options:
    ignore:
    - spec.replicas
  steps:
  - do: ensure
  - changes:
      /spec/replicas: 40
    do: update
    manager: autoscaler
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
      format.example.com/last-applied-hash: v1:eaec02bed51e205aa2dd0a2b5d89c4ddb85a656450c8e5082825776b5b311deb
      format.example.com/live-check: '{"v":1,"intent":"7baa19e15d709ddc2cd41ce6e5740da5","ignore":["spec.replicas"]}'
    creationTimestamp: "2026-12-31T21:21:03Z"
    generation: 2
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
      time: "2026-12-31T21:21:03Z"
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1:
        f:spec:
          f:replicas: {}
      manager: autoscaler
      operation: Update
      time: "2026-12-31T21:21:03Z"
    name: ignore
    namespace: default
    resourceVersion: "220"
    uid: 30e5844a-3c3e-48e7-ac88-f05098034e94
  spec:
    progressDeadlineSeconds: 600
    replicas: 40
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
