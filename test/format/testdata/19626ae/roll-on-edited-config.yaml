# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: The owner's own ConfigMap has an edit that awaits its repair, so the Deployment keeps the digest that it noted.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {namespace: default, name: roll-on-edited-config}
    spec:
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: 'web:1'}]}}
  typed: true
  options:
    rollOn:
    - apiVersion: v1
      kind: ConfigMap
      metadata: {namespace: default, name: roll-on-edited-config}
      data: {a: '1'}
  steps:
  - {do: ensure, config: roll-on-edited-config}
  - {do: ensure}
  - {do: update, config: roll-on-edited-config, manager: kubectl-edit, changes: {/data/a: '2'}}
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
      format.example.com/configs: ConfigMap/roll-on-edited-config=cb8270e9887d7e76
      format.example.com/last-applied-hash: v1:e2fc564c1fc46ab73c4ee027b244a25daad870919e6569c1adc2070fbaac0f36
      format.example.com/live-check: '{"v":1,"record":"fJDNSgRBDITfpbyOu-xB0D57Uw8iiCAesr2ZtdlOup2Ofzv0u0tGBU_mlEB9pKpmKAkj4PR4PH8ZMaCxGsIMqumep5aKIoBqbeu3DQYcku4QcMk1l09x7QBhox0ZLZhqMbJUtPk5lknIVvxBUjOvYpF1LDqmfUPACd_eyNUBvQ9olaMDjTNHK5PvQhafr2nLuX07qg7dbc4eLl4XyFhqJuNF_MdE_of5fRSLGiXlqSE8zkhCe-_hnbfBc_7U4nx_6j5fAQAA__8.f1798f16"}'
    creationTimestamp: '2027-01-01T05:52:33Z'
    generation: 1
    managedFields:
    - apiVersion: apps/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/configs': {}, 'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}},
        'f:spec': {'f:selector': {}, 'f:template': {'f:metadata': {'f:labels': {'f:app': {}}}, 'f:spec': {'f:containers': {'k:{"name":"app"}': {.: {}, 'f:image': {},
                  'f:name': {}}}}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:33Z'
    name: roll-on-edited-config
    namespace: default
    resourceVersion: '362'
    uid: 393bc73d-7883-4024-a298-170451ee3f00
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
  data: {a: '2'}
  kind: ConfigMap
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:cb8270e9887d7e76f4792748aa2dcf2bfa72baf528370d949e083fe89e072f39
      format.example.com/live-check: '{"v":1,"record":"PMqxqgJBDEDRf7mvnVcIFpLW2tZWgjsrQTazOkFwh_y7YGF9zsB1qQj_23Z4zBR69UAGutq5Prs1R3jtKEwa-hWEP93r-3ohC3fzCeHYfLbbSVcKSw39bfcWGta8IyMz8xMAAP__.7c123204"}'
    creationTimestamp: '2027-01-01T05:52:33Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-01T05:52:33Z'
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {'f:a': {}}}
      manager: kubectl-edit
      operation: Update
      time: '2027-01-01T05:52:33Z'
    name: roll-on-edited-config
    namespace: default
    resourceVersion: '363'
    uid: df52a993-2c1f-462c-ac2f-cbfea10601d6
