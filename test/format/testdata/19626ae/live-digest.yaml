# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: The server fills in defaults inside the atomic claim templates, so the live digest differs from the hash.
situation:
  desired:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: live-digest, namespace: default}
    spec:
      selector: {matchLabels: {app: db}}
      template: {metadata: {labels: {app: db}}, spec: {containers: [{image: 'db:1', name: db}]}}
      volumeClaimTemplates:
      - metadata: {name: data}
        spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1024Mi}}}
  steps: [{do: ensure}]
  typed: true
outcome:
  unstructured: {verdict: Intact, inSync: true}
  typed: {verdict: Intact, inSync: true}
  action: Unchanged
  writes: 0
  dryRuns: 0
stored:
  apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:8cb110663d1ab6ef7ca46a6b89c26fdd090bc1483ff1e8260aab2b7dbdfac82e
      format.example.com/live-check: '{"v":1,"live":"v1:4766bfeb46e63a1948decce2112b3f20dd797faa71bbc775032c4f0879979e67","record":"7JFNaxsxEIb_y-vrQutLoboWWigtTuIQB4IPY2lii-hjo5m1Ccv-9yCtDT7lmktug0bPPO8wIxJFhoE8ur92jQ7CSWFGUO8fuIjPCQbU9_LtuESHF58cDNZKys9DWLOiQ2QlR0qNSykrqc9JYMZp6iA929oRDmw1l1pHUnv4RzsOMst6GCz45yl836BCyrEPpNw-X40PHzAXkc1JyScuAvM0wkfa1xXdztQNzgu7HaZtpY45DJF_BfLx_iyduWvtGVqs4o8T3-JKRtayyP_sGoU7JrcpXnmVLGPbobDkoVhumQu_DizaatFc5mDLPx7TNM1x6jO7rwt8wgUuSeooGPz2geVNlGOzKenQsP5AUvs3nJxPe7TDTe8BAAD__w.dc315ec2"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    generation: 1
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}}}, 'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {
                'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"db"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}, 'f:volumeClaimTemplates': {}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:30Z'
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/live-check': {}}}}
      manager: format.example.com
      operation: Update
      time: '2027-01-01T05:52:30Z'
    name: live-digest
    namespace: default
    resourceVersion: '256'
    uid: 7e8ec257-83ec-4e32-8c6d-e0c4a806a6a1
  spec:
    persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain, whenScaled: Retain}
    podManagementPolicy: OrderedReady
    replicas: 1
    revisionHistoryLimit: 10
    selector: {matchLabels: {app: db}}
    serviceName: ''
    template:
      metadata: {labels: {app: db}}
      spec:
        containers:
        - image: db:1
          imagePullPolicy: IfNotPresent
          name: db
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
    updateStrategy: {rollingUpdate: {partition: 0}, type: RollingUpdate}
    volumeClaimTemplates:
    - apiVersion: v1
      kind: PersistentVolumeClaim
      metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, volumeMode: Filesystem}
      status: {phase: Pending}
  status: {availableReplicas: 0, replicas: 0}
