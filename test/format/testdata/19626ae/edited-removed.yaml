# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: A removed value that kubectl brings back to a DaemonSet, as an undo does, is an edit.
situation:
  desired:
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: {namespace: default, name: edited-removed}
    spec:
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: 'web:1'}]}}
  typed: true
  steps:
  - {do: ensure, changes: {$c/args: [--old]}}
  - {do: ensure}
  - {do: update, manager: kubectl, changes: {$c/args: [--old]}}
outcome:
  unstructured: {verdict: Edited, inSync: false}
  typed: {verdict: Edited, inSync: false}
  action: Skipped
  writes: 0
  dryRuns: 1
stored:
  apiVersion: apps/v1
  kind: DaemonSet
  metadata:
    annotations:
      deprecated.daemonset.template.generation: '3'
      format.example.com/last-applied-hash: v1:db1162404164aa20e21f41787f062373e7824dd70a5bc28c8b4621faaa67e06e
      format.example.com/live-check: '{"v":1,"record":"fM9BSwMxEAXg__K8LkgRD85Z8CJ4KIhQikyzDxvcTMJmWg8h_11SFTz1NjDzzeM1mCZC8P70crQ7TKg0hzRoia9ca8wGgZZSb88bTPiMNkPwqEzZtnRMSHSd1fWizLKrx2wV0nqfUAvD2FQuDJ7XMSf1cHzWA5f6E1UguNlu7t8eThjImcqizsvxv_fLFfMXFLK5RuNaIbuGmPRjFPziQUaB377D933vQ65M-cwZskMMGk8z9v07AAD__w.11426150"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    generation: 3
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}}, 'f:spec': {'f:selector': {},
          'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {}, 'f:name': {}}}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:30Z'
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:spec': {'f:template': {'f:spec': {'f:containers': {'k:{"name":"app"}': {'f:args': {}}}}}}}
      manager: kubectl
      operation: Update
      time: '2027-01-01T05:52:30Z'
    name: edited-removed
    namespace: default
    resourceVersion: '316'
    uid: 11d0485b-27c0-4784-b626-da573e43076b
  spec:
    revisionHistoryLimit: 10
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec:
        containers:
        - args: [--old]
          image: web:1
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
    updateStrategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}, type: RollingUpdate}
  status: {currentNumberScheduled: 0, desiredNumberScheduled: 0, numberMisscheduled: 0, numberReady: 0}
