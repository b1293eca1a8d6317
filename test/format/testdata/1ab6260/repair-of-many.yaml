# Saved from commit 1ab6260. Never edit or regenerate this file: see ../../README.md.
reason: The evidence of a repair has since, managers and more, and none of them is in a digest.
situation:
  desired:
    apiVersion: v1
    kind: ConfigMap
    metadata: {namespace: default, name: repair-of-many}
    data: {a: '1', b: '1', c: '1', d: '1', e: '1', f: '1', g: '1', h: '1', i: '1', j: '1'}
  typed: true
  steps:
  - {do: ensure}
  - do: update
    manager: kubectl-edit
    changes:
      /data/a: '2'
      /data/b: '2'
      /data/c: '2'
      /data/d: '2'
      /data/e: '2'
      /data/f: '2'
      /data/g: '2'
      /data/h: '2'
  - {do: update, manager: script, changes: {/data/i: '2', /data/j: null}}
  - {do: ensure}
outcome:
  unstructured: {verdict: Intact, inSync: true}
  typed: {verdict: Intact, inSync: true}
  action: Unchanged
  writes: 0
  dryRuns: 0
stored:
  apiVersion: v1
  data: {a: '1', b: '1', c: '1', d: '1', e: '1', f: '1', g: '1', h: '1', i: '1', j: '1'}
  kind: ConfigMap
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:8eb908f8fec250e8ced62373fb281deea8091acf12fc51a7d91469f5cc0abbd1
      format.example.com/live-check: '{"v":1,"repair":{"time":"2027-01-02T13:19:52Z","since":"2027-01-02T13:19:52Z","paths":["data.a","data.b","data.c","data.d","data.e","data.f","data.i","data.j"],"managers":["kubectl-edit","kubectl-edit","kubectl-edit","kubectl-edit","kubectl-edit","kubectl-edit","script",""],"more":2},"record":"VM6xqsJAEIXhdzm33eaKWGwn1lqmlTGZxFEyG9xBkWXeXbQQp_w4xfkblGZGxmO1PWw6JFRWQ26gRTq-VSmKjPs_EgYy-izI-KM1PfsjEk5BfdAQxEFj0BR0DpKgy4884Sr6ftkVHWXa04KEmY2-rarFyKRoRW7u7q8AAAD__w.398c9847"}'
    creationTimestamp: '2027-01-02T13:19:52Z'
    managedFields:
    - apiVersion: v1
      fieldsType: FieldsV1
      fieldsV1: {'f:data': {'f:a': {}, 'f:b': {}, 'f:c': {}, 'f:d': {}, 'f:e': {}, 'f:f': {}, 'f:g': {}, 'f:h': {},
          'f:i': {}, 'f:j': {}}, 'f:metadata': {'f:annotations': {'f:format.example.com/last-applied-hash': {},
            'f:format.example.com/live-check': {}}}}
      manager: format.example.com
      operation: Apply
      time: '2027-01-02T13:19:52Z'
    name: repair-of-many
    namespace: default
    resourceVersion: '244'
    uid: eaec3062-e165-4019-a8b2-c04b4de3aefc
