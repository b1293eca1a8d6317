# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: A restore loses the owner's entry, so the record's values and short digests alone show that nothing was edited.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {namespace: default, name: restored}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
          - name: app
            image: web:1
            env: [{name: A, value: a}]
            imagePullPolicy: Always
            ports: [{containerPort: 8080}]
            resources: {limits: {memory: 1Gi}}
      replicas: 2
  typed: true
  steps: [{do: ensure}, {do: restore, manager: velero}]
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
      format.example.com/last-applied-hash: v1:3602f112a6c3aff09ce9c873b7c2253d5a97615e6bca956700b16f502a64b7fe
      format.example.com/live-check: '{"v":1,"record":"fI_PSnMxEMXf5XQb-NoPhDY7RXHjoiCIKF1M00GD-Wcyt-VyybvL3FpxZTZJZuac35wJiSLD4nMTXsY9DBongZ1AxT9xbT4nWFAp7d9xBYMPnw6wuOUS8hh11iCy0IGEZllKWUh8Tg126t2gFXbaqVyCd9Rg_yslsJNctRFJ3PsD7Tm0M7jAYvG4unreDFAH4VgCCc_Dv1jhD82F6nIS8olrg32dwOk439-pr2FwpDDoezEWvrlr6DsDH-lNayfeW009_7dDCNscvBtVGU40NpiLk25gUHKVM-iHu81VYNfL9VKNK7c8VMfz1sFHL-2cKuaqtqt7j977ruv5CgAA__8.4b164aca"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    generation: 1
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}}, 'f:spec': {'f:progressDeadlineSeconds': {},
          'f:replicas': {}, 'f:revisionHistoryLimit': {}, 'f:selector': {}, 'f:strategy': {'f:rollingUpdate': {.: {}, 'f:maxSurge': {}, 'f:maxUnavailable': {}}, 'f:type': {}},
          'f:template': {'f:metadata': {'f:labels': {.: {}, 'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:env': {.: {}, 'k:{"name":"A"}': {
                      .: {}, 'f:name': {}, 'f:value': {}}}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:ports': {.: {}, 'k:{"containerPort":8080,"protocol":"TCP"}': {
                      .: {}, 'f:containerPort': {}, 'f:protocol': {}}}, 'f:resources': {.: {}, 'f:limits': {.: {}, 'f:memory': {}}}, 'f:terminationMessagePath': {},
                  'f:terminationMessagePolicy': {}}}, 'f:dnsPolicy': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}}}}}
      manager: velero
      operation: Update
      time: '2027-01-01T05:52:30Z'
    name: restored
    namespace: default
    resourceVersion: '299'
    uid: 30479a2f-18f0-4d83-bfea-efa8ea2c5b8b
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
        - env: [{name: A, value: a}]
          image: web:1
          imagePullPolicy: Always
          name: app
          ports: [{containerPort: 8080, protocol: TCP}]
          resources: {limits: {memory: 1Gi}}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status: {}
