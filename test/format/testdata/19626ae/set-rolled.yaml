# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: A Set has written a ConfigMap and rolled a Deployment on it, and does not roll it again.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {namespace: default, name: set-rolled}
    spec:
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: 'web:1'}]}}
  typed: true
  inSet: true
  options:
    controlledBy:
      apiVersion: conformance.test/v1
      kind: Widget
      metadata: {namespace: default, name: set-rolled, uid: f959a52e-362e-516f-b75d-7fad6bdad5f7}
    rollOn:
    - apiVersion: v1
      kind: ConfigMap
      metadata: {namespace: default, name: set-rolled}
      data: {a: '1'}
  steps:
  - {do: ensure, config: set-rolled, changes: {/data/a: '0'}}
  - {do: ensure}
  - {do: ensure, config: set-rolled}
  - {do: ensure}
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
      format.example.com/configs: ConfigMap/set-rolled=cb8270e9887d7e76
      format.example.com/last-applied-hash: v1:be7fa190ff2e6517ed63e2e9b6eda0922a36c2a70e7d5ca09070823a57b341d1
      format.example.com/live-check: '{"v":1,"record":"lJBLj9owEMe_y-TqQAMNIblVcCyt-lBbqeIwscfg4pds82hRvnvlsGil1e5K65Mfv_H853cFi4agg0_fG19-AQaRbILuCujVDwpROQsdoPdxeqqAwUFZAR2syWv312SWgaGEAhOOZda6hEk5G_NRumAwTeiCxmuacGem3FmpdhE6KJab83L1E9hzWHBakyjH9kW1_7DRFxgYuLOl8JUkBbKcInS_n0QtbNWSI2DQa8cPnzO_Jk1pfE7hSAy4s2n8P9xvHsYqpCD1ZwXsrqX49_40f5cjHlUGZFu3WM-onC9mVNbVQpZ9U4uykSgWvUBRywaG7cAgeuLZQCRNPLmQ9wYT33_EnnS8Kfa5xbeq_tUeYRgYJDJeY6IRfpPVF3TpV5rdE2YbqCyFm01lcJdHP1PfVY8mcv2wHfL6HwAA__8.6f57ba47"}'
      format.example.com/rolled-on: f0cc3c0968d11f59
    creationTimestamp: '2027-01-01T05:52:33Z'
    generation: 2
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/configs': {}, 'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {},
            'f:format.example.com/rolled-on': {}}, 'f:ownerReferences': {'k:{"uid":"f959a52e-362e-516f-b75d-7fad6bdad5f7"}': {}}}, 'f:spec': {'f:selector': {}, 'f:template': {
            'f:metadata': {'f:annotations': {'f:format.example.com/rolled-on': {}}, 'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {
                  .: {}, 'f:image': {}, 'f:name': {}}}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:33Z'
    name: set-rolled
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: set-rolled
      uid: f959a52e-362e-516f-b75d-7fad6bdad5f7
    resourceVersion: '376'
    uid: 247bfb62-504e-468c-8f4a-b4f139719d98
  spec:
    progressDeadlineSeconds: 600
    replicas: 1
    revisionHistoryLimit: 10
    selector: {matchLabels: {app: web}}
    strategy: {rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}, type: RollingUpdate}
    template:
      metadata: {annotations: {format.example.com/rolled-on: f0cc3c0968d11f59}, labels: {app: web}}
      spec:
        containers:
        - image: web:1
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
storedConfigs:
- apiVersion: v1
  data: {a: '1'}
  kind: ConfigMap
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:db6f93234d59b7efaed96878ffd9e796e0beb7577c8924ea00eba585dff62426
      format.example.com/live-check: '{"v":1,"record":"XI_BTsMwEET_ZXK1JdLWieJruQICITgghDbxGpmm68hxiyDyv6NWlAPXeU-amQVCe4bF7WM76XsozCwZdgFN4YnTHKLA4lhDwVGmM4FFRRv6Gt5QFHZBHCy2UXx4v6EJCnvO9GeLxEw5RJlhl6IQP4XTA3tOLAPPsC__yiqpO44MhX6Mw-7u5F_zyPmMczqwwhAlpziOnC7J74zKOw4fW6jLsep7c1xfPUPhEE6C70xHZsV63axYm7rxum-N060n1_SOnPEtymsp5ScAAP__.a73dac00"}'
    creationTimestamp: '2027-01-01T05:52:33Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {'f:a': {}}, 'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}, 'f:ownerReferences': {
            'k:{"uid":"f959a52e-362e-516f-b75d-7fad6bdad5f7"}': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:33Z'
    name: set-rolled
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: set-rolled
      uid: f959a52e-362e-516f-b75d-7fad6bdad5f7
    resourceVersion: '375'
    uid: 1553d9fb-51a9-45af-a284-9b629d7c7403
