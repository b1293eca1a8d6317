# Saved from commit d187d76. Never edit or regenerate this file: see ../README.md.
reason: The intent has an ignored index as it was given, and the live check has the
  item's key.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      labels:
        app: web
      name: ignore-index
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
    - spec.template.spec.containers[0].image
  steps:
  - do: ensure
  - changes:
      $c/image: web:2
    do: update
    manager: image-updater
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
      format.example.com/last-applied-hash: v1:cb0e0f717f34aee98a08366ffa4bccfaf03aad4097d5ff1529504406c297cb44
      format.example.com/live-check: '{"v":1,"intent":"d43b2a01dd3e6513f146da4777a8ede3","ignore":["spec.template.spec.containers[name=app].image"]}'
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
          f:template:
            f:spec:
              f:containers:
                k:{"name":"app"}:
                  f:image: {}
      manager: image-updater
      operation: Update
      time: "2026-12-31T21:21:03Z"
    name: ignore-index
    namespace: default
    resourceVersion: "222"
    uid: 0a02fc23-6b49-4f73-bc47-5eac4eb65ce9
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
          image: web:2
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
