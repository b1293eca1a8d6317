# Saved from commit d187d76. Never edit or regenerate this file: see ../README.md.
reason: A pull secret that desired gives twice was merged into one.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      labels:
        app: web
      name: repeated-pull-secret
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
          imagePullSecrets:
          - name: a
          - name: a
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
      format.example.com/last-applied-hash: v1:8449e3b4a217baa2478d37bce0cafdc7a7a7ac6ab7c6d57faec471e66ad46832
      format.example.com/live-check: '{"v":1,"live":"v1:42303dde9848fa7b4eba43d881a78028a8c39caa9af470d7166dfcc6f2327153"}'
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
              f:imagePullSecrets:
                k:{"name":"a"}: {}
      manager: format.example.com
      operation: Apply
      time: "2026-12-31T21:21:05Z"
    name: repeated-pull-secret
    namespace: default
    resourceVersion: "271"
    uid: de21e04c-0c67-4f61-96ce-43ac2253ec74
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
        imagePullSecrets:
        - name: a
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status: {}
