# Saved from commit d187d76. Never edit or regenerate this file: see ../README.md.
reason: The list of absent fields is cut at 6 KiB.
situation:
  desired:
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      labels:
        app: web
      name: truncated
      namespace: default
    spec:
      replicas: 2
      selector:
        matchLabels:
          app: web
      template:
        metadata:
          labels:
            app: web
        spec:
          containers:
          - env:
            - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_00
              value: ""
            - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_01
              value: ""
            - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_02
              value: ""
            - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_03
              value: ""
            - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_04
              value: ""
            - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_05
              value: ""
            - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_06
              value: ""
            - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_07
              value: ""
            - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_08
              value: ""
            - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_09
              value: ""
            - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_10
              value: ""
            - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_11
              value: ""
            - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_12
              value: ""
            - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_13
              value: ""
            - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_14
              value: ""
            - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_15
              value: ""
            - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_16
              value: ""
            - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_17
              value: ""
            - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_18
              value: ""
            - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_19
              value: ""
            - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_20
              value: ""
            - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_21
              value: ""
            - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_22
              value: ""
            - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_23
              value: ""
            - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_24
              value: ""
            - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_25
              value: ""
            - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_26
              value: ""
            - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_27
              value: ""
            - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_28
              value: ""
            - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_29
              value: ""
            - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_30
              value: ""
            - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_31
              value: ""
            - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_32
              value: ""
            - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_33
              value: ""
            - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_34
              value: ""
            - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_35
              value: ""
            image: web:1
            name: app
            ports:
            - containerPort: 8080
              name: http
  steps:
  - do: ensure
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
      format.example.com/last-applied-hash: v1:290296a7cdbb8da000b6eb9fb75b189a440e968b473b46d1699cd79db0288880
      format.example.com/live-check: '{"v":1,"intent":"e537dc5e81f7c22b4d1a36d634da3050","absent":["spec.template.spec.containers[name=app].env[name=A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_00].value","spec.template.spec.containers[name=app].env[name=A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_01].value","spec.template.spec.containers[name=app].env[name=A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_02].value","spec.template.spec.containers[name=app].env[name=A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_03].value","spec.template.spec.containers[name=app].env[name=A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_04].value","spec.template.spec.containers[name=app].env[name=A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_05].value","spec.template.spec.containers[name=app].env[name=A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_06].value","spec.template.spec.containers[name=app].env[name=A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_07].value","spec.template.spec.containers[name=app].env[name=A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_08].value","spec.template.spec.containers[name=app].env[name=A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_09].value","spec.template.spec.containers[name=app].env[name=A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_10].value","spec.template.spec.containers[name=app].env[name=A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_11].value","spec.template.spec.containers[name=app].env[name=A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_12].value","spec.template.spec.containers[name=app].env[name=A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_13].value","spec.template.spec.containers[name=app].env[name=A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_14].value","spec.template.spec.containers[name=app].env[name=A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_15].value","spec.template.spec.containers[name=app].env[name=A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_16].value","spec.template.spec.containers[name=app].env[name=A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_17].value","spec.template.spec.containers[name=app].env[name=A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_18].value","spec.template.spec.containers[name=app].env[name=A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_19].value","spec.template.spec.containers[name=app].env[name=A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_20].value","spec.template.spec.containers[name=app].env[name=A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_21].value","spec.template.spec.containers[name=app].env[name=A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_22].value","spec.template.spec.containers[name=app].env[name=A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_23].value","spec.template.spec.containers[name=app].env[name=A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_24].value","spec.template.spec.containers[name=app].env[name=A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_25].value","spec.template.spec.containers[name=app].env[name=A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_26].value","spec.template.spec.containers[name=app].env[name=A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_27].value","spec.template.spec.containers[name=app].env[name=A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_28].value","spec.template.spec.containers[name=app].env[name=A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_29].value","spec.template.spec.containers[name=app].env[name=A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_30].value","spec.template.spec.containers[name=app].env[name=A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_31].value","spec.template.spec.containers[name=app].env[name=A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_32].value"],"truncated":true}'
    creationTimestamp: "2026-12-31T21:21:05Z"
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
            f:format.example.com/live-check: {}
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
              f:containers:
                k:{"name":"app"}:
                  .: {}
                  f:env:
                    ? k:{"name":"A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_00"}
                    : .: {}
                      f:name: {}
                      f:value: {}
                    ? k:{"name":"A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_01"}
                    : .: {}
                      f:name: {}
                      f:value: {}
                    ? k:{"name":"A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_02"}
                    : .: {}
                      f:name: {}
                      f:value: {}
                    ? k:{"name":"A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_03"}
                    : .: {}
                      f:name: {}
                      f:value: {}
                    ? k:{"name":"A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_04"}
                    : .: {}
                      f:name: {}
                      f:value: {}
                    ? k:{"name":"A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_05"}
                    : .: {}
                      f:name: {}
                      f:value: {}
                    ? k:{"name":"A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_06"}
                    : .: {}
                      f:name: {}
                      f:value: {}
                    ? k:{"name":"A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_07"}
                    : .: {}
                      f:name: {}
                      f:value: {}
                    ? k:{"name":"A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_08"}
                    : .: {}
                      f:name: {}
                      f:value: {}
                    ? k:{"name":"A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_09"}
                    : .: {}
                      f:name: {}
                      f:value: {}
                    ? k:{"name":"A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_10"}
                    : .: {}
                      f:name: {}
                      f:value: {}
                    ? k:{"name":"A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_11"}
                    : .: {}
                      f:name: {}
                      f:value: {}
                    ? k:{"name":"A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_12"}
                    : .: {}
                      f:name: {}
                      f:value: {}
                    ? k:{"name":"A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_13"}
                    : .: {}
                      f:name: {}
                      f:value: {}
                    ? k:{"name":"A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_14"}
                    : .: {}
                      f:name: {}
                      f:value: {}
                    ? k:{"name":"A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_15"}
                    : .: {}
                      f:name: {}
                      f:value: {}
                    ? k:{"name":"A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_16"}
                    : .: {}
                      f:name: {}
                      f:value: {}
                    ? k:{"name":"A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_17"}
                    : .: {}
                      f:name: {}
                      f:value: {}
                    ? k:{"name":"A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_18"}
                    : .: {}
                      f:name: {}
                      f:value: {}
                    ? k:{"name":"A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_19"}
                    : .: {}
                      f:name: {}
                      f:value: {}
                    ? k:{"name":"A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_20"}
                    : .: {}
                      f:name: {}
                      f:value: {}
                    ? k:{"name":"A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_21"}
                    : .: {}
                      f:name: {}
                      f:value: {}
                    ? k:{"name":"A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_22"}
                    : .: {}
                      f:name: {}
                      f:value: {}
                    ? k:{"name":"A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_23"}
                    : .: {}
                      f:name: {}
                      f:value: {}
                    ? k:{"name":"A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_24"}
                    : .: {}
                      f:name: {}
                      f:value: {}
                    ? k:{"name":"A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_25"}
                    : .: {}
                      f:name: {}
                      f:value: {}
                    ? k:{"name":"A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_26"}
                    : .: {}
                      f:name: {}
                      f:value: {}
                    ? k:{"name":"A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_27"}
                    : .: {}
                      f:name: {}
                      f:value: {}
                    ? k:{"name":"A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_28"}
                    : .: {}
                      f:name: {}
                      f:value: {}
                    ? k:{"name":"A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_29"}
                    : .: {}
                      f:name: {}
                      f:value: {}
                    ? k:{"name":"A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_30"}
                    : .: {}
                      f:name: {}
                      f:value: {}
                    ? k:{"name":"A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_31"}
                    : .: {}
                      f:name: {}
                      f:value: {}
                    ? k:{"name":"A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_32"}
                    : .: {}
                      f:name: {}
                      f:value: {}
                    ? k:{"name":"A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_33"}
                    : .: {}
                      f:name: {}
                      f:value: {}
                    ? k:{"name":"A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_34"}
                    : .: {}
                      f:name: {}
                      f:value: {}
                    ? k:{"name":"A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_35"}
                    : .: {}
                      f:name: {}
                      f:value: {}
                  f:image: {}
                  f:name: {}
                  f:ports:
                    k:{"containerPort":8080,"protocol":"TCP"}:
                      .: {}
                      f:containerPort: {}
                      f:name: {}
      manager: format.example.com
      operation: Apply
      time: "2026-12-31T21:21:05Z"
    name: truncated
    namespace: default
    resourceVersion: "259"
    uid: bd2e279d-796d-4936-b493-13d22548e19d
  spec:
    progressDeadlineSeconds: 600
    replicas: 2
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
        containers:
        - env:
          - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_00
          - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_01
          - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_02
          - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_03
          - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_04
          - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_05
          - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_06
          - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_07
          - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_08
          - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_09
          - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_10
          - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_11
          - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_12
          - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_13
          - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_14
          - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_15
          - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_16
          - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_17
          - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_18
          - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_19
          - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_20
          - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_21
          - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_22
          - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_23
          - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_24
          - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_25
          - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_26
          - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_27
          - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_28
          - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_29
          - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_30
          - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_31
          - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_32
          - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_33
          - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_34
          - name: A_VARIABLE_WITH_A_NAME_SO_LONG_THAT_A_FEW_DOZEN_OF_THEM_FILL_THE_SIX_KIB_THAT_THE_LIST_OF_ABSENT_FIELDS_MAY_TAKE_UP_NUMBER_35
          image: web:1
          imagePullPolicy: IfNotPresent
          name: app
          ports:
          - containerPort: 8080
            name: http
            protocol: TCP
          resources: {}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Always
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status: {}
