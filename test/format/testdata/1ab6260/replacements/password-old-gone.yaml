# Saved from commit 1ab6260. Never edit or regenerate this file: see ../../../README.md.
reason: A Secret that is getting another type is gone. Only its copy has the ignored password that was generated
  first.
family:
  parent:
    apiVersion: conformance.test/v1
    kind: Widget
    metadata: {namespace: default, name: password-old-gone}
    spec: {size: 1}
  children:
  - desired:
      apiVersion: v1
      kind: Secret
      metadata: {namespace: default, name: password-old-gone}
      type: kubernetes.io/basic-auth
      stringData: {username: app, password: generated-later}
    typed: true
    options: {ignore: [data.password], recreate: {propagation: Background, paths: [type]}}
old:
  apiVersion: v1
  data: {password: Z2VuZXJhdGVkLWZpcnN0, username: YXBw}
  kind: Secret
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:f227df06df26e819942b7034fde3c4f730a6e1d01bfd364230c9983adb19396a
      format.example.com/live-check: '{"v":1,"intent":"933ed997d1c8e37f1aa0cdbf22fbc54f","ignore":["data.password"],"record":"XI7NSgNBEITfpY4yq0nIn3sU8RpQMAfx0M5UwpBNzzrTa5Aw7y4bkovX7q-qvjNUjkQLvjx53cKhUA3tGdLHd-YSk6LFzxQOQUzGz1CYr6k7VIdD1IAWb_SZBocjTW6sqCYTi0kL2nN1SCdlfuWOmepZ0H78m_JJdykfRT3vjcUeLttfXfKHzZh9Zke7oJYHupG3nLqO-Xa5-mxj2F98rq69lHJKOTSpC80-KeEwxJEk6dcMq2byuJ4280VYNTJdh2Yyk91sspgvV8sF6md1sN9-rNr08j0Qtf4FAAD__w.e8bc5a05"}'
    creationTimestamp: '2027-01-02T13:20:06Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {'f:password': {}, 'f:username': {}}, 'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {},
            'f:format.example.com/live-check': {}}, 'f:ownerReferences': {'k:{"uid":"eeec8ed7-0981-45d7-a18d-02af20546765"}': {}}},
        'f:type': {}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:20:06Z'
    name: password-old-gone
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: password-old-gone
      uid: eeec8ed7-0981-45d7-a18d-02af20546765
    resourceVersion: '261'
    uid: 3e6f4923-d7de-4b54-bade-03f6a9fc985b
  type: Opaque
stored:
- apiVersion: conformance.test/v1
  kind: Widget
  metadata:
    annotations:
      format.example.com/hashdrift-replacements: '{"parent":"Widget.conformance.test/default/password-old-gone","replacements":[{"kind":"Secret","namespace":"default","name":"password-old-gone","uid":"3e6f4923-d7de-4b54-bade-03f6a9fc985b","inSecret":true}]}'
    creationTimestamp: '2027-01-02T13:20:06Z'
    generation: 1
    managedFields:
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:format.example.com/hashdrift-replacements': {}}}}
      manager: hashdrift-notes
      operation: Update
      time: '2027-01-02T13:20:06Z'
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:spec': {.: {}, 'f:public': {}, 'f:size': {}, 'f:tier': {}}}
      manager: user
      operation: Update
      time: '2027-01-02T13:20:06Z'
    name: password-old-gone
    namespace: default
    resourceVersion: '262'
    uid: eeec8ed7-0981-45d7-a18d-02af20546765
  spec: {public: true, size: 1, tier: basic}
- apiVersion: v1
  data:
    object.json.gz: H4sIAAAAAAAA/4yUSXPjOA+G79/PwFlKU7vEm7PHcexKvLvVlaJI0Ja1WovX8n//SnIymepJzfRNIsGXwIuHOAHLwwkWZZilQGGrgQKCVQzoCXJWlrusEEBhoU/qxay7Eg+TqDdd5DztE1CgLrFIWYJAYT673sFZgShMmwND5AVWoECCFfsUZGmaVawKs7RsfmVWJKy6wj1L8hiveJb8iFlZqSzP4xCFumLlqs2JSl13hCS2kLqNruZ5ph44xDClQIOb0jEIs1ETRAukMGxTNwj3PNdgItA8w7MZKN9eFm5R5SvkEVA4+bD1gWqKD2FaYVr5QH3wDAOF5zlC4y4ajtQYI1wEUtdlwC1T+tDEL9OsQB/oT7/17urTOB9+KT4UyNtv6sPsyekPl/3ru6eRzOfmYUPSp9Qox+5b/vrSkXvyYo13+XX/eCxGzOrsnIMZRNl25mzUzXbdH6+j1952vbcM/rwad4zqQfQehTofRnbv/rh/HbyOjw9H7WZe2JEzeRK32lNnGrwPF9cZX4+mdrm5mY9CEvX0tK8Nb0Qs6+kgwXxBHh03ee92xSGSbyNju+Zj7FWVnMnnx+Ni5S0idLLu/LHOH4y0txmoM2apyX6t33tusbG9+LH7PBgN8xuXqM94t9t37yJb8JeNHhzqrqm7ZDLvj7pipc8PkaeVZb7cTtzy3k6EVvY9tegXxF2T10qa953O7fv77grdgFuMWD6cG6x4gS04ozDBsmJJDhR0ojsq0VSijzSD6oQSe9EQx1K2RHEfYixKoD+/Q1y2m6ND3qB7iZx8rU+0Fk/6ya2kX0/hdFZA0i/wT+d24e+YS/o76PTPUL9o/wepHxdmuxSLN5RYYMqxvSaiJx/q8IIaInIXhaMSz9VU0xKOyjRXqERnUieWaTt2622j1wpWrRmt+sXBAug3rwYUyHIs2uKAQifP4wMoUIXtFPi2JedfCnxMiU8f1SwW6jJLES5bZc54sy9Qsjpu5sY/6vu9jzxL2+xSjlcVltWPtrFBnPFo0Jy9xRgvSVZFjUoTXxVZHDd1XVY+RtU0FMt2VP1LjnXYRP6Jp221BZZZXXD8yla3tb9kDLSl6emGKhyBqhlYphowgSoxpM08yT3XChrmLx2BQc42NcL5f/8PAAD//2IYE++sBQAA
  kind: Secret
  metadata:
    creationTimestamp: '2027-01-02T13:20:06Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {'f:object.json.gz': {}}, 'f:metadata': {'f:annotations': {}, 'f:ownerReferences': {
            'k:{"uid":"eeec8ed7-0981-45d7-a18d-02af20546765"}': {}}}, 'f:type': {}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:20:06Z'
    name: hashdrift-2a5a03e513e0e4270359
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      kind: Widget
      name: password-old-gone
      uid: eeec8ed7-0981-45d7-a18d-02af20546765
    resourceVersion: '263'
    uid: 113ad91b-682a-459d-92af-beb4aec644d1
  type: format.example.com/replacement
