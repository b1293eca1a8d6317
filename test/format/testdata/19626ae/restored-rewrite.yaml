# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: After a restore, the record's stored tree shows Verify that the image which a webhook rewrote is no edit.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {namespace: default, labels: {mutate: mirror}, name: restored-rewrite}
    spec:
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: 'web:1'}]}}
  typed: true
  steps: [{do: ensure}, {do: restore, manager: velero}]
outcome:
  unstructured: {verdict: Intact, inSync: false}
  typed: {verdict: Intact, inSync: false}
  action: Skipped
  writes: 0
  dryRuns: 2
stored:
  apiVersion: apps/v1
  kind: Deployment
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:907a6a3fa12e800679157aeb90011c01c03f72b8334d4168ea7432beb066913b
      format.example.com/live-check: '{"v":1,"live":"v1:391e56f50929afca3eab74786f149acdde3d152da51262ca56f3dae8d8aecdf0","record":"5NAxSoQxEAXguzzbwLKFhemULSzshF1FLObPP2g0mYRkVpGQu0uCChZ6ge0CmS8v8xqEIsPCvezosMCgsihsA2W_51J9ElhQznXztoXBq5cVFjvOIX3EMWsQWWklpclEkpL6JBW2dYNAC4dxRjwq6cg6u7zaX98f0LtBzezGZeXATlOZg6Tu-ebHUc4D3W7P7y6OEynHHOZb7Vd4-Md8B7kkSl64VNiHBh_pafzpnRc79vuqY_j-2PuUmgqvJ9hJ9KWksvmzmv4ZAAD__w.aad574f2"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    generation: 1
    labels: {mutate: mirror}
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}, 'f:labels': {.: {},
            'f:mutate': {}}}, 'f:spec': {'f:progressDeadlineSeconds': {}, 'f:replicas': {}, 'f:revisionHistoryLimit': {}, 'f:selector': {}, 'f:strategy': {'f:rollingUpdate': {
              .: {}, 'f:maxSurge': {}, 'f:maxUnavailable': {}}, 'f:type': {}}, 'f:template': {'f:metadata': {'f:labels': {.: {}, 'f:app': {}}}, 'f:spec': {'f:containers': {
                'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:imagePullPolicy': {}, 'f:name': {}, 'f:resources': {}, 'f:terminationMessagePath': {}, 'f:terminationMessagePolicy': {}}},
              'f:dnsPolicy': {}, 'f:restartPolicy': {}, 'f:schedulerName': {}, 'f:securityContext': {}, 'f:terminationGracePeriodSeconds': {}}}}}
      manager: velero
      operation: Update
      time: '2027-01-01T05:52:30Z'
    name: restored-rewrite
    namespace: default
    resourceVersion: '303'
    uid: c825cd9d-d20d-486d-ab46-9627c561d97f
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 10
    selector: {matchLabels: {app: web}}
    strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}
    template:
      metadata: {labels: {app: web}}
      spec:
        containers:
        - image: mirror/web:1
          imagePullPolicy: IfNotPresent
          name: app
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status: {}
