# Saved from commit 1ab6260. Never edit or regenerate this file: see ../../../README.md.
reason: An inventory of more than 4 KiB is compressed. The names are long so that few children are needed.
family:
  parent:
    apiVersion: conformance.test/v1
    kind: Widget
    metadata: {namespace: default, name: compressed}
    spec: {size: 1}
  inventory: true
  children:
  - desired:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        namespace: default
        name: compressed-00-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    typed: true
  - desired:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        namespace: default
        name: compressed-01-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    typed: true
  - desired:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        namespace: default
        name: compressed-02-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    typed: true
  - desired:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        namespace: default
        name: compressed-03-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    typed: true
  - desired:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        namespace: default
        name: compressed-04-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    typed: true
  - desired:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        namespace: default
        name: compressed-05-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    typed: true
  - desired:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        namespace: default
        name: compressed-06-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    typed: true
  - desired:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        namespace: default
        name: compressed-07-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    typed: true
  - desired:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        namespace: default
        name: compressed-08-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    typed: true
  - desired:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        namespace: default
        name: compressed-09-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    typed: true
  - desired:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        namespace: default
        name: compressed-10-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    typed: true
  - desired:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        namespace: default
        name: compressed-11-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    typed: true
  - desired:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        namespace: default
        name: compressed-12-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    typed: true
  - desired:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        namespace: default
        name: compressed-13-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    typed: true
  - desired:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        namespace: default
        name: compressed-14-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    typed: true
  - desired:
      apiVersion: v1
      kind: ConfigMap
      metadata:
        namespace: default
        name: compressed-15-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    typed: true
  - desired:
      apiVersion: v1
      kind: ConfigMap
      metadata: {namespace: default, name: compressed-surplus}
    typed: true
surplus: {ConfigMap/compressed-surplus: Pruned}
stored:
- apiVersion: conformance.test/v1
  kind: Widget
  metadata:
    annotations:
      format.example.com/hashdrift-inventory: H4sIAAAAAAAA/+TWu07EMBCF4Xc5dfYy3HFLTQvFagvLniwWydiyHYQU5d0REgje4bh0caRvqn9F8VWtw+E1xYv2fcg25jp7C7rv2voh6uiXqR9CnkvV1jRiQHhLU6xqcKcVvqQXrS1lg8OHYMB7sgiHp2xjujz7ggHmZ23FB4XDz+TvL9wJf+u743H3yfW+D/rPL+T+K3L/Nbn/htx/S+6/I/ffk/sfyP2P3H4h7z8h7z8h7z8h7z8h7z8h77+21DItDeftvH0FAAD//8FdqxSgEAAA
    creationTimestamp: '2027-01-02T13:19:54Z'
    generation: 1
    managedFields:
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:spec': {.: {}, 'f:public': {}, 'f:size': {}, 'f:tier': {}}}
      manager: user
      operation: Update
      time: '2027-01-02T13:19:54Z'
    - apiVersion: conformance.test/v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {.: {}, 'f:format.example.com/hashdrift-inventory': {}}}}
      manager: hashdrift-notes
      operation: Update
      time: '2027-01-02T13:19:55Z'
    name: compressed
    namespace: default
    resourceVersion: '296'
    uid: 4b8a69ad-de91-432c-97d1-f122f0e708e9
  spec: {public: true, size: 1, tier: basic}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:94eb92fae36096767d76161d781cbae877d91e86e962c4a8e09a5328af627f28
      format.example.com/live-check: '{"v":1,"record":"XI9BS8QwFIT_y5xT3dbF3eaqVxE8qCAessl0Cdu-lORVhdL_Li3uxevj-97MzBA3EBblp7TTOwwKRWFnuDG-MpeYBBZfNQwuUQIsHpJ08fzkRhgMVBecuk0QSeo0Jimw82KQvoX5hR0zxbPAfvz76pN0KQ9OPG-URW-3mFOf_OV5dR_ZUzdU80Sz8ppT3zNfL3-V3mI4U2GuY3waxsxSGGAwxRXZn47uvnWhCmzran_X-Ko9hLrq6qbpdjzsjmyxfC7L8hsAAP__.5bf68409"}'
    creationTimestamp: '2027-01-02T13:19:54Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}},
          'f:ownerReferences': {'k:{"uid":"4b8a69ad-de91-432c-97d1-f122f0e708e9"}': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:19:54Z'
    name: compressed-00-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: compressed
      uid: 4b8a69ad-de91-432c-97d1-f122f0e708e9
    resourceVersion: '265'
    uid: 869cd38b-a45c-43e0-9cd4-1163e7eb7035
- apiVersion: v1
  kind: ConfigMap
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:94eb92fae36096767d76161d781cbae877d91e86e962c4a8e09a5328af627f28
      format.example.com/live-check: '{"v":1,"record":"XI8xT8MwFIT_y80ONCWijVeYEBUSSDAgBte-VFaT58h-hSHKf0eJ6ML69H3v7iaIGwiL5nnzdHiDQaEo7AQ3xnfmEpPA4ruGwTlKgMVDki6eDm6EwUB1walbBZGkTmOSAjvNBulHmF_ZMVM8C-znv68-SZfy4MTzRln0do059smfXxb3kT11RTVfaBZec-p75uvlr9JHDCcqzHWMT8OYWQoDDC5xQZrj3t23LlSBbV01d1tftbtQV1293XYb7jZ7tpi_5nn-DQAA__8.68b5c026"}'
    creationTimestamp: '2027-01-02T13:19:54Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}},
          'f:ownerReferences': {'k:{"uid":"4b8a69ad-de91-432c-97d1-f122f0e708e9"}': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:19:54Z'
    name: compressed-01-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: compressed
      uid: 4b8a69ad-de91-432c-97d1-f122f0e708e9
    resourceVersion: '267'
    uid: 97d82efa-e546-41de-b6a9-7d80b01b26e6
- apiVersion: v1
  kind: ConfigMap
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:94eb92fae36096767d76161d781cbae877d91e86e962c4a8e09a5328af627f28
      format.example.com/live-check: '{"v":1,"record":"XI-xTvMwFIXf5czO_zehoo1XsiKkDjAgBtc-qawm18G-hSHKu6NEdGG9-r57zpkhbiQsuhOHzw4GhaKwM9wUX5lLTAKLrxoG1ygBFk9J-nh5dhMMRqoLTt0miCR1GpMU2HkxSN_CfGLPTPEssO9_vvokfcqjE89_yqL_t5jzkPz1ZXU7DtQN1XyjWXnNaRiY75ffSm8xXKgw9zE-jVNmKQwwuMUV2Z-P7rF1oQps62r_0PiqPYS66uum6Xc87I5ssXwsy_ITAAD__w.9b1d0e7"}'
    creationTimestamp: '2027-01-02T13:19:54Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}},
          'f:ownerReferences': {'k:{"uid":"4b8a69ad-de91-432c-97d1-f122f0e708e9"}': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:19:54Z'
    name: compressed-02-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: compressed
      uid: 4b8a69ad-de91-432c-97d1-f122f0e708e9
    resourceVersion: '269'
    uid: e279cc73-6a0f-487a-8d21-0a69302cd1b3
- apiVersion: v1
  kind: ConfigMap
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:94eb92fae36096767d76161d781cbae877d91e86e962c4a8e09a5328af627f28
      format.example.com/live-check: '{"v":1,"record":"XI_BTvMwEITfZc7O_zehoo2vcEMVUg9wQBxce1JZTdaRvaUSUd4dJaIXrqvv25mZIG4gLA7fL_l4g0GhKOwEN8Y35hKTwOKrhsElSoDFU5Iung9uhMFAdcGpWwWRpE5jkgI7zQbpJsxHdswUzwL78eerT9KlPDjx_Kcs-n-NOfXJX14X95k9dUU1X2kWXnPqe-b75bfSewxnKsx9jE_DmFkKAwyucUG2p717bF2oAtu62j40vmp3oa66umm6DXebPVvMn_M8_wQAAP__.a029ef82"}'
    creationTimestamp: '2027-01-02T13:19:54Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}},
          'f:ownerReferences': {'k:{"uid":"4b8a69ad-de91-432c-97d1-f122f0e708e9"}': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:19:54Z'
    name: compressed-03-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: compressed
      uid: 4b8a69ad-de91-432c-97d1-f122f0e708e9
    resourceVersion: '271'
    uid: 39b7772b-702b-43fe-963f-0b139509297f
- apiVersion: v1
  kind: ConfigMap
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:94eb92fae36096767d76161d781cbae877d91e86e962c4a8e09a5328af627f28
      format.example.com/live-check: '{"v":1,"record":"XI-xTvQwEITfZWrn_y_Hibu4BdEhJAoQIArHnpysS9aRvYEiyrujRFxDu_q-nZkZ4gbC4qGd3o9vMCgUhZ3hxvjCXGISWHzVMLhECbC4S9LF86MbYTBQXXDqNkEkqdOYpMDOi0H6FuZndswUzwL78eerT9KlPDjx_Kcs-n-LafvkL0-re8-euqGaJ5qV15z6nvl6-a30GsOZCnMd49MwZpbCAIMprsihPbnbxoUqsKmrw83eV80x1FVX7_fdjsfdiQ2Wz2VZfgIAAP__.68bdb285"}'
    creationTimestamp: '2027-01-02T13:19:54Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}},
          'f:ownerReferences': {'k:{"uid":"4b8a69ad-de91-432c-97d1-f122f0e708e9"}': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:19:54Z'
    name: compressed-04-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: compressed
      uid: 4b8a69ad-de91-432c-97d1-f122f0e708e9
    resourceVersion: '273'
    uid: be7b78d2-ee42-4a70-aa55-ebc2b90092c9
- apiVersion: v1
  kind: ConfigMap
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:94eb92fae36096767d76161d781cbae877d91e86e962c4a8e09a5328af627f28
      format.example.com/live-check: '{"v":1,"record":"XI8xT8MwFIT_y80ONKWijVcYWBBShGBADK59KVaT58h-hSHKf0eJ6ML69H3v7iaIGwiLtv16iq8wKBSFneDG-MZcYhJYfNcwOEcJsHhI0sXTsxthMFBdcOpWQSSp05ikwE6zQfoR5pYdM8WzwH78--qTdCkPTjxvlEVv15hjn_z5ZXEf2VNXVPOFZuE1p75nvl7-Kr3HcKLCXMf4NIyZpTDA4BIXZHc8uPvGhSqwqavd3dZXzT7UVVdvt92G-82BDebPeZ5_AwAA__8.63bcf7da"}'
    creationTimestamp: '2027-01-02T13:19:54Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}},
          'f:ownerReferences': {'k:{"uid":"4b8a69ad-de91-432c-97d1-f122f0e708e9"}': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:19:54Z'
    name: compressed-05-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: compressed
      uid: 4b8a69ad-de91-432c-97d1-f122f0e708e9
    resourceVersion: '275'
    uid: eae5b693-64db-43e0-a1f6-92c76008446a
- apiVersion: v1
  kind: ConfigMap
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:94eb92fae36096767d76161d781cbae877d91e86e962c4a8e09a5328af627f28
      format.example.com/live-check: '{"v":1,"record":"XI8_T8MwFMS_y80ONKWijVdYEX8GGBCDa58rq8lzZL_CEOW7o0R0YX36_d7dTRA3EBYvr9IzwqBSFHaCG9M7S01ZYPHdwuCcJMDiIUtMpyc3wmCguuDUrYJIVqcpS4WdZoP8IyxvjCwUzwr7-e-rzxJzGZx43iir3q4xxz778_PiPrKnrqiWC83Ca8l9z3K9_FX6SOFEhbmO8XkYC2tlgMElLcjueHD3nQtNYNc2u7utb7p9aJvYbrdxw_3mwA7z1zzPvwEAAP__.ba2cb98d"}'
    creationTimestamp: '2027-01-02T13:19:54Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}},
          'f:ownerReferences': {'k:{"uid":"4b8a69ad-de91-432c-97d1-f122f0e708e9"}': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:19:54Z'
    name: compressed-06-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: compressed
      uid: 4b8a69ad-de91-432c-97d1-f122f0e708e9
    resourceVersion: '277'
    uid: 4879b70f-081d-4459-a734-bdc22e8089b1
- apiVersion: v1
  kind: ConfigMap
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:94eb92fae36096767d76161d781cbae877d91e86e962c4a8e09a5328af627f28
      format.example.com/live-check: '{"v":1,"record":"XI8xT8MwEIX_y5sdaEJFG6-wdKiQGGBADFf7XFlNzpF9LUPk_44S0YX19H333pshNDIs6BYOxwMMCovCzqApfnAuMQksbi0MLlE8LF6ShHg-0gSDkZU8Ka2CSFLSmKTAztUg_Qjndw6cWRwX2K9_X12SkPJI4vhBuejjGnMakru8Le4rD6wrqvnKZuE1p2HgfL_8VfqM_swKcx_j0jhlLoU9DK5xQbanPT335BvPfdtsnzrX9DvfNqHturDh3WbPPep3rfU3AAD__w.63b27c52"}'
    creationTimestamp: '2027-01-02T13:19:54Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}},
          'f:ownerReferences': {'k:{"uid":"4b8a69ad-de91-432c-97d1-f122f0e708e9"}': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:19:54Z'
    name: compressed-07-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: compressed
      uid: 4b8a69ad-de91-432c-97d1-f122f0e708e9
    resourceVersion: '279'
    uid: 99f5ade4-c396-4b7b-8c92-98fd45bd04a1
- apiVersion: v1
  kind: ConfigMap
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:94eb92fae36096767d76161d781cbae877d91e86e962c4a8e09a5328af627f28
      format.example.com/live-check: '{"v":1,"record":"XI8xT8MwFIT_y80ONKXQxmNBMAESAwyIwbUvldXkObJfYYjy31EiurA-fd-7uxHiesLiZf94-7SHQaEo7Ag3xHfmEpPA4ruGwSlKgMV9kjYen90Ag57qglO3CCJJncYkBXacDNKPML-xZaZ4FtjPf199kjbl3onnlbLo9RJz6JI_vc7uAzvqgmo-08y85tR1zJfLX6WPGI5UmMsYn_ohsxQGGJzjjGwOO3fXuFAFNnW1uVn7qtmGumrr9bpdcbvascH0NU3TbwAAAP__.b4bdba55"}'
    creationTimestamp: '2027-01-02T13:19:54Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}},
          'f:ownerReferences': {'k:{"uid":"4b8a69ad-de91-432c-97d1-f122f0e708e9"}': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:19:54Z'
    name: compressed-08-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: compressed
      uid: 4b8a69ad-de91-432c-97d1-f122f0e708e9
    resourceVersion: '281'
    uid: 935cd5ac-1270-47e9-a5e8-4ea8029b2569
- apiVersion: v1
  kind: ConfigMap
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:94eb92fae36096767d76161d781cbae877d91e86e962c4a8e09a5328af627f28
      format.example.com/live-check: '{"v":1,"record":"XI8xT8MwFIT_y80ONKGijdeyIiQGioQYXPtSWU2eI_sVhij_HSWiS9en73t3N0HcQFgch3DoP2FQKAo7wY3xg7nEJLD4qWFwiRJgcUjSxfOrG2EwUF1w6lZBJKnTmKTATrNB-hXmd3bMFM8C-3X31SfpUh6ceD4oiz6uMac--cvb4r6wp66o5ivNwmtOfc98u_xXOsZwpsLcxvg0jJmlMMDgGhdke9q759aFKrCtq-1T46t2F-qqq5um23C32bPF_D3P818AAAD__w.e1d2e87c"}'
    creationTimestamp: '2027-01-02T13:19:54Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}},
          'f:ownerReferences': {'k:{"uid":"4b8a69ad-de91-432c-97d1-f122f0e708e9"}': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:19:54Z'
    name: compressed-09-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: compressed
      uid: 4b8a69ad-de91-432c-97d1-f122f0e708e9
    resourceVersion: '283'
    uid: 3f4f4517-0262-4712-86e4-baa14856ae5f
- apiVersion: v1
  kind: ConfigMap
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:94eb92fae36096767d76161d781cbae877d91e86e962c4a8e09a5328af627f28
      format.example.com/live-check: '{"v":1,"record":"XI_BTvMwEITfZc7O_zehoo2vIDghJA6AhDi49qQyTdaRvQWhKO-OEtEL19X37cxMEDcQFnevH9_3GQaForAT3BifmUtMAovPGganKAEWN0m6eHxwIwwGqgtO3SqIJHUakxTYaTZIX8L8xI6Z4llg3_589Um6lAcnnv-URf-vMYc--dPj4t6yp66o5jPNwmtOfc98ufxWeonhSIW5jPFpGDNLYYDBOS7I9rB3160LVWBbV9urxlftLtRVVzdNt-Fus2eL-X2e558AAAD__w.f988de77"}'
    creationTimestamp: '2027-01-02T13:19:54Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}},
          'f:ownerReferences': {'k:{"uid":"4b8a69ad-de91-432c-97d1-f122f0e708e9"}': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:19:54Z'
    name: compressed-10-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: compressed
      uid: 4b8a69ad-de91-432c-97d1-f122f0e708e9
    resourceVersion: '285'
    uid: 7624fb42-2a36-4493-b5ae-50ac3d0f7754
- apiVersion: v1
  kind: ConfigMap
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:94eb92fae36096767d76161d781cbae877d91e86e962c4a8e09a5328af627f28
      format.example.com/live-check: '{"v":1,"record":"XI_BTsMwEET_Zc4ONKWija9wRUiVoAfEwbUnkdVkHdlbQIry7ygRvXBdvbczM0HcQFiUU_fzdoRBoSjsBDfGd-YSk8Diq4bBJUqAxVOSNnYvboTBQHXBqVsFkaROY5ICO80G6VuYj2yZKZ4F9uPfV5-kTXlw4nmnLHq_xpz75C-vi_vMnrqimq80C6859T3z7fJX6RRDR4W5jfFpGDNLYYDBNS7I7nxwj40LVWBTV7uHra-afairtt5u2w33mwMbzJ_zPP8GAAD__w.41127617"}'
    creationTimestamp: '2027-01-02T13:19:54Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}},
          'f:ownerReferences': {'k:{"uid":"4b8a69ad-de91-432c-97d1-f122f0e708e9"}': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:19:54Z'
    name: compressed-11-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: compressed
      uid: 4b8a69ad-de91-432c-97d1-f122f0e708e9
    resourceVersion: '287'
    uid: bf17085a-129a-40e4-8365-805cddbac920
- apiVersion: v1
  kind: ConfigMap
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:94eb92fae36096767d76161d781cbae877d91e86e962c4a8e09a5328af627f28
      format.example.com/live-check: '{"v":1,"record":"XI_BTvMwEITfZc7O_zdpRRvfEFwREgc4IA6uPamsJuvU3oJElHdHieiF6-r7dmYmiBsIi_vLt99eYFAoCjvBjfGVucQksPisYXCOEmDxkKSLpyc3wmCguuDUrYJIUqcxSYGdZoP0Jcwv7JgpngX2_c9Xn6RLeXDi-U9Z9P8ac-yTPz8v7iN76opqvtIsvObU98y3y2-ltxhOVJjbGJ-GMbMUBhhc44Lsjgd317pQBbZ1tds2vmr3oa66umm6DfebA1vMH_M8_wQAAP__.7e06b21c"}'
    creationTimestamp: '2027-01-02T13:19:54Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}},
          'f:ownerReferences': {'k:{"uid":"4b8a69ad-de91-432c-97d1-f122f0e708e9"}': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:19:54Z'
    name: compressed-12-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: compressed
      uid: 4b8a69ad-de91-432c-97d1-f122f0e708e9
    resourceVersion: '289'
    uid: 677acf9e-d16a-48fb-930f-e70933161f02
- apiVersion: v1
  kind: ConfigMap
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:94eb92fae36096767d76161d781cbae877d91e86e962c4a8e09a5328af627f28
      format.example.com/live-check: '{"v":1,"record":"XI8_T8NADMW_i-cLNKFqm4z8GRESAwyIwb17qU5N7OjOLUN03x0logur_fvZ780kPII6uj6-8HVHjjLEqJuJp_iBlKPKsq3J0TlKoI6eVPp4euWJHI0wDmy8CiJqbFElUzcXR_ojSO_okSAembqvf1e9Sq9pZPG4M2S7X98cB_Xnt8V9xgBbUUsXuIW3pMOAdJv8RfqM4QQjdyvjdZwSckYgR5e4INvjgXcthyqgravtQ-Ordh_qqq-bpt9gvzmgpfJdSvkNAAD__w.2b603bac"}'
    creationTimestamp: '2027-01-02T13:19:54Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}},
          'f:ownerReferences': {'k:{"uid":"4b8a69ad-de91-432c-97d1-f122f0e708e9"}': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:19:54Z'
    name: compressed-13-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: compressed
      uid: 4b8a69ad-de91-432c-97d1-f122f0e708e9
    resourceVersion: '291'
    uid: 399b27cd-c1b9-48e8-bc9b-6040ca066423
- apiVersion: v1
  kind: ConfigMap
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:94eb92fae36096767d76161d781cbae877d91e86e962c4a8e09a5328af627f28
      format.example.com/live-check: '{"v":1,"record":"XM8xT8MwEAXg_3KzA02oSOMVVoTEUJAQg2O_VKbJXWRfYYj831EiunQ9fe_u3kLsJpCl9vjRf89kKIOV7EJujkekHIXJ0k9Nhs6RA1l6Eh7i6cWteIK64NRtAWZRp1E4k12KIfllpDcMSGCPTPbzZqsXHiRNjj3uFFnvtzP9KP78umafMUI3qukCs3pNMo5I18n_S-8xnKBkrmW8THNCzghk6BJXsu8P7rFzoQro6mr_0Piqa0NdDXXTDDu0uwM6Kl-llL8AAAD__w.1b9d4ae0"}'
    creationTimestamp: '2027-01-02T13:19:54Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}},
          'f:ownerReferences': {'k:{"uid":"4b8a69ad-de91-432c-97d1-f122f0e708e9"}': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:19:54Z'
    name: compressed-14-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: compressed
      uid: 4b8a69ad-de91-432c-97d1-f122f0e708e9
    resourceVersion: '293'
    uid: c4e78068-cdd0-40d8-be5d-d0c2c8afb891
- apiVersion: v1
  kind: ConfigMap
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:94eb92fae36096767d76161d781cbae877d91e86e962c4a8e09a5328af627f28
      format.example.com/live-check: '{"v":1,"record":"XI8xT8MwFIT_y80ONKGijVc6sCAkhGBADK59KVaT58h-hSHKf0eJ6ML69H3v7iaIGwiLw2v71TzCoFAUdoIb4xtziUlg8V3D4BwlwOIhSRdPT26EwUB1walbBZGkTmOSAjvNBulHmF_YMVM8C-zHv68-SZfy4MTzRln0do059smfnxf3wJ66opovNAuvOfU98_XyV-k9hhMV5jrGp2HMLIUBBpe4INvj3t23LlSBbV1t7xpftbtQV13dNN2Gu82eLebPeZ5_AwAA__8.5ebd5bd3"}'
    creationTimestamp: '2027-01-02T13:19:54Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}},
          'f:ownerReferences': {'k:{"uid":"4b8a69ad-de91-432c-97d1-f122f0e708e9"}': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:19:54Z'
    name: compressed-15-xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: compressed
      uid: 4b8a69ad-de91-432c-97d1-f122f0e708e9
    resourceVersion: '295'
    uid: 99d4ae5c-4e8b-44fb-b1fb-96072b19eab7
- apiVersion: v1
  kind: ConfigMap
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:94eb92fae36096767d76161d781cbae877d91e86e962c4a8e09a5328af627f28
      format.example.com/live-check: '{"v":1,"record":"XI-xTvMwFIXf5czO_zehahuvsCIkBhgQg2ufRKbJdbBvYYjy7igRXVivvu-ec2aIGwmL_pP6cYBBoSjsDDfFF-YSk8Diq4bBJUqAxX2SLvaPboLBSHXBqdsEkaROY5ICOy8G6VuYn9kxUzwL7Nufrz5Jl_LoxPOfsuj_LeY8JH95Wt0HDtQN1XylWXnNaRiYb5ffSq8x9FSY2xifximzFAYYXOOK7M8nd2hdqALbutrfNb5qj6Guurppuh2PuxNbLO_LsvwEAAD__w.81c38181"}'
    creationTimestamp: '2027-01-02T13:19:55Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {}, 'f:format.example.com/live-check': {}},
          'f:ownerReferences': {'k:{"uid":"4b8a69ad-de91-432c-97d1-f122f0e708e9"}': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:19:55Z'
    name: compressed-surplus
    namespace: default
    ownerReferences:
    - apiVersion: conformance.test/v1
      blockOwnerDeletion: true
      controller: true
      kind: Widget
      name: compressed
      uid: 4b8a69ad-de91-432c-97d1-f122f0e708e9
    resourceVersion: '297'
    uid: a2aa88ac-5fdc-408a-be42-dd64db83a6c0
