# The object differs from desired, or seems to, and a write would be wrong.
cases:

# The cache still shows the old image, which must not cause the same write again.
- name: cache-lags-behind-the-write
  object: deployment
  then:
  - {desire: {$c/image: "web:2"}, stale: true, calls: 1, expect: {$c/image: "web:2"}}

# A repair of an object that is about to go is of no use.
- name: object-is-being-deleted
  object: configmap
  then:
  - {edit: {/metadata/finalizers: [conformance.test/hold]}, by: other}
  - {edit: {/data/a: "9"}, delete: true, action: Terminating, calls: 0}

# A person's hotfix stands, however often it is made, until the pause ends.
- name: paused-object-is-left-alone
  object: configmap
  then:
  - {edit: {/metadata/annotations/operator.conformance.test~1paused: why, /data/a: "9"}, hold: true}
  - {rival: {/data/a: "9"}, action: Skipped, calls: 0, keep: [/data]}
  - {edit: {/metadata/annotations/operator.conformance.test~1paused: null}, action: Repaired, expect: {/data/a: "1"}}
