# Saved from commit 1ab6260. Never edit or regenerate this file: see ../../README.md.
reason: A Job of Once with Retain has no tie, and its mark is the digest of its parent's name.
situation:
  desired:
    apiVersion: batch/v1
    kind: Job
    metadata: {namespace: default, name: once-retained}
    spec:
      ttlSecondsAfterFinished: 60
      template: {spec: {restartPolicy: Never, containers: [{name: app, image: 'migrate:1'}]}}
  typed: true
  inSet: true
  options:
    controlledBy:
      apiVersion: conformance.test/v1
      kind: Widget
      metadata: {namespace: default, name: once-retained, uid: 6ce41f25-d59c-5b63-aa16-58bfd6a58d57}
    once: true
    retain: true
  steps: [{do: ensure}]
outcome:
  unstructured: {verdict: Intact, inSync: true}
  typed: {verdict: Intact, inSync: true}
  action: Unchanged
  writes: 0
  dryRuns: 0
stored:
  apiVersion: batch/v1
  kind: Job
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:211d692cc9f5cc293916e468e3eeb38b4b23682057febad6af30529bccc01cb3
      format.example.com/live-check: '{"v":1,"intent":"eb62a55a9e3e9de35adb6c34a34ff2da","ignore":["metadata.annotations[\"format.example.com/runs-once\"]","spec"],"record":"HMsxCgJBDEDRu_x6QGzTigjWYp91Bwy6iThhmyF3FzzAm7huHeF9Od3OO43RPZGJfuzev8PCERbNx_OwH2m8zFeEayw0tp66auofuEdqWvhAZlXVLwAA__8.fc86d49b"}'
      format.example.com/runs-once: 3fead04351088995c38a5f64c9bf8db1
    creationTimestamp: '2027-01-02T13:19:52Z'
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 79ca4c71-70ed-4f7f-a498-ec80c289fec9
      batch.kubernetes.io/job-name: once-retained
      controller-uid: 79ca4c71-70ed-4f7f-a498-ec80c289fec9
      job-name: once-retained
    managedFields:
    - apiVersion: batch/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {},
            'f:format.example.com/runs-once': {}}}, 'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"app"}': {
                  .: {}, 'f:image': {}, 'f:name': {}}}, 'f:restartPolicy': {}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:19:52Z'
    name: once-retained
    namespace: default
    resourceVersion: '237'
    uid: 79ca4c71-70ed-4f7f-a498-ec80c289fec9
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector: {matchLabels: {batch.kubernetes.io/controller-uid: 79ca4c71-70ed-4f7f-a498-ec80c289fec9}}
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 79ca4c71-70ed-4f7f-a498-ec80c289fec9
          batch.kubernetes.io/job-name: once-retained
          controller-uid: 79ca4c71-70ed-4f7f-a498-ec80c289fec9
          job-name: once-retained
      spec:
        containers:
        - image: migrate:1
          imagePullPolicy: IfNotPresent
          name: app
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status: {}
