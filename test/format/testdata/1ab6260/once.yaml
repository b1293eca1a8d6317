# Saved from commit 1ab6260. Never edit or regenerate this file: see ../../README.md.
reason: A Job of Once has its mark and no time to live, and a later change to its spec needs no write.
situation:
  desired:
    apiVersion: batch/v1
    kind: Job
    metadata: {namespace: default, name: once}
    spec:
      ttlSecondsAfterFinished: 60
      template: {spec: {restartPolicy: Never, containers: [{name: app, image: 'migrate:1'}]}}
  typed: true
  inSet: true
  options:
    controlledBy:
      apiVersion: conformance.test/v1
      kind: Widget
      metadata: {namespace: default, name: once, uid: 8197ced6-4d61-51c3-ad9f-d5648128450b}
    once: true
  steps: [{do: ensure, changes: {$c/image: 'migrate:0'}}]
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
      format.example.com/last-applied-hash: v1:b3956f4495f0266c6fd7b67d1dc28fb5c2680628bf815b99aed4696af1b84d42
      format.example.com/live-check: '{"v":1,"intent":"f3eef58e2ae09280583060da388b8840","ignore":["spec"],"record":"XI9BT4NAEIX_y_O6tFILAmcTk15MPGiM8bDsDroBZuruoE0a_rsB7cXjzLw373tnsB0JDeil_jycYJCIFc0Z9hieKKYgjAatVfex_cph0Af2aHCQFgYjqfVW7WpgFrUahNMydhJHqxs62fE40MbJuI0Tp0zYLXlX2pb9_Q6zgXwzxUfqKBI7Smhe_6U74fUbO9ooJf0FaQdx_cPivaOBdJVqnMgseo0yDBQvmz_o5-DfSWEupVcWgyksxyqvbx35Mtv7Ms-K3N1k1tdd5otyX-W7al9ct5jf5nn-CQAA__8.9d0e796f"}'
      format.example.com/runs-once: 'true'
    creationTimestamp: '2027-01-02T13:19:52Z'
    generation: 1
    labels:
      batch.kubernetes.io/controller-uid: 531c25de-ac53-4bfd-9789-1d3c260a8af8
      batch.kubernetes.io/job-name: once
      controller-uid: 531c25de-ac53-4bfd-9789-1d3c260a8af8
      job-name: once
    managedFields:
    - apiVersion: batch/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {},
            'f:format.example.com/runs-once': {}}, 'f:ownerReferences': {'k:{"uid":"8197ced6-4d61-51c3-ad9f-d5648128450b"}': {}}},
        'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:name': {}}},
              'f:restartPolicy': {}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:19:52Z'
    name: once
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: once
      uid: 8197ced6-4d61-51c3-ad9f-d5648128450b
    resourceVersion: '236'
    uid: 531c25de-ac53-4bfd-9789-1d3c260a8af8
  spec:
    backoffLimit: 6
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector: {matchLabels: {batch.kubernetes.io/controller-uid: 531c25de-ac53-4bfd-9789-1d3c260a8af8}}
    suspend: false
    template:
      metadata:
        labels:
          batch.kubernetes.io/controller-uid: 531c25de-ac53-4bfd-9789-1d3c260a8af8
          batch.kubernetes.io/job-name: once
          controller-uid: 531c25de-ac53-4bfd-9789-1d3c260a8af8
          job-name: once
      spec:
        containers:
        - image: migrate:0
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
