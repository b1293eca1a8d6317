# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: The intent has an ignored index as it was given, and the live check has the item's key.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {labels: {app: web}, name: ignore-index, namespace: default}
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
  options: {ignore: ['spec.template.spec.containers[0].image']}
  steps: [{do: ensure}, {changes: {$c/image: 'web:2'}, do: update, manager: image-updater}]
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
      format.example.com/last-applied-hash: v1:cb0e0f717f34aee98a08366ffa4bccfaf03aad4097d5ff1529504406c297cb44
      format.example.com/live-check: '{"v":1,"intent":"d43b2a01dd3e6513f146da4777a8ede3","ignore":["spec.template.spec.containers[name=app].image"],"record":"jJDPSzsxFMT_l-k18G2_VFhza_HHRaRQEVH28Nw-NJhNHsnrQlnyv0u2WnsSc0ngM5kZZkSgnmGxbu5l-QCDzEFhR5C4R07ZxQALEsn_hgUMPlzYweKKxcdDX7UGPSvtSGn6FkJUUhdDhh2LgadX9vnoKLCYbRcXT5d7lGKQhbtKEot3HWXY_7WA505jqqAn7d7vfnFQ7sWT8iQ-q_GX1C4GJRc4ZdiXERyG6f4aZAWDgfy-vmcH4fV1RjE_e53jjdvEmzeU1nzjmmogMenR_JS1iUlhm3kzP2lny9tVs31GaUtb6vkMAAD__w.5291d318"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    generation: 2
    labels: {app: web}
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}, 'f:labels': {'f:app': {}}},
        'f:spec': {'f:replicas': {}, 'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {
                  .: {}, 'f:env': {'k:{"name":"A"}': {.: {}, 'f:name': {}, 'f:value': {}}, 'k:{"name":"B"}': {.: {}, 'f:name': {}, 'f:value': {}}}, 'f:name': {},
                  'f:ports': {'k:{"containerPort":8080,"protocol":"TCP"}': {.: {}, 'f:containerPort': {}, 'f:name': {}}}}}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:30Z'
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"app"}': {'f:image': {}}}}}}}
      manager: image-updater
      operation: Update
      time: '2027-01-01T05:52:30Z'
    name: ignore-index
    namespace: default
    resourceVersion: '252'
    uid: 1a6c80d9-509d-4697-83be-8e6fba3b418c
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
          image: web:2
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
