# Saved from commit d187d76. Never edit or regenerate this file: see ../README.md.
reason: A zero behind a pointer is part of the hash.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      labels:
        app: web
      name: pointer-zeros
      namespace: default
    spec:
      replicas: 0
      selector:
        matchLabels:
          app: web
      template:
        metadata:
          labels:
            app: web
        spec:
          automountServiceAccountToken: false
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
            securityContext:
              runAsUser: 0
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
      format.example.com/last-applied-hash: v1:36cfb95909a296dbc4a7f77de692aa2cdd25710a74885a0c08db182af9035eb5
    creationTimestamp: "2026-12-31T21:21:04Z"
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
              f:automountServiceAccountToken: {}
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
                  f:securityContext:
                    f:runAsUser: {}
      manager: format.example.com
      operation: Apply
      time: "2026-12-31T21:21:04Z"
    name: pointer-zeros
    namespace: default
    resourceVersion: "242"
    uid: 273cf65b-d47d-45b6-be8d-c32c39380fef
  spec:
    progressDeadlineSeconds: 600
    replicas: 0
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
        automountServiceAccountToken: false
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
          securityContext:
            runAsUser: 0
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status: {}
