# Saved from commit 19626ae. Never edit or regenerate this file: see ../../README.md.
reason: A webhook drops the managedFields, and the record says that the server keeps none.
situation:
  desired:
    apiVersion: v1
    kind: ConfigMap
    metadata: {namespace: default, labels: {mutate: drop-managed-fields}, name: untracked}
    data: {a: '1'}
  typed: true
  steps: [{do: ensure}]
outcome:
  unstructured: {verdict: Intact, inSync: true}
  typed: {verdict: Intact, inSync: true}
  action: Unchanged
  writes: 0
  dryRuns: 0
stored:
  apiVersion: v1
  data: {a: '1'}
  kind: ConfigMap
  metadata:
    annotations:
      format.example.com/last-applied-hash: v1:1af3b31d744ccf5f1b1812509327b97088f5f93e536e83c56ff7e23ee01f4bf2
      format.example.com/live-check: '{"v":1,"record":"PI2xCsJAEAX_5aW9RrDaVlvBKpbhmax6JtmLyZ4g4f5dYmE3MAOzwjgqBHY8180LAYuaQ1ZwirXOS0wGwXuHgI7On4Gg4p6ftkEJ6KN1EByS3eL9xAkBozr_tVlyeky2QNYSMPCqw8YYs9O3eVU_s14eKKUEZPOZba8dxOes5RsAAP__.12a2a900"}'
    creationTimestamp: '2027-01-01T05:52:30Z'
    labels: {mutate: drop-managed-fields}
    name: untracked
    namespace: default
    resourceVersion: '318'
    uid: 514eb75b-2f56-4396-8d87-e78d86af2f48
