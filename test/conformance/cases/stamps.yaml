# The stamp or managedFields is lost or damaged. The object is still kept as desired.
cases:

# With no stamp, the content has to be compared, and not taken as right.
- name: annotations-wiped
  object: configmap
  then:
  - {edit: {/metadata/annotations: null, /data/a: "9"}, audit: Unstamped, expect: {/data/a: "1"}}

# With no entry of ours, an apply removes nothing that desired drops.
- name: ownership-records-wiped
  object: configmap
  then:
  - {edit: {/metadata/managedFields: [{}], /data/a: "9"}, expect: {/data/a: "1"}}
  - {desire: {/data/b: null}, expect: {/data: {a: "1"}}}

# A stamp that cannot be read shows no edit, and must not stop the operator.
- name: corrupt-annotations-are-healed
  object: configmap
  then:
  - {edit: {/metadata/annotations/operator.conformance.test~1last-applied-hash: "v1:zz"}, audit: Unverifiable}
  - edit: {/metadata/annotations/operator.conformance.test~1live-check: "{"}
    audit: Unverifiable
    action: Stamped

# After a rollback, the operator meets stamps that only a later release can read.
- name: newer-format-is-restamped
  object: configmap
  then:
  - {edit: {/metadata/annotations/operator.conformance.test~1live-check: '{"v":2,"live":[1]}'}, audit: Unverifiable}
  - {edit: {/metadata/annotations/operator.conformance.test~1live-check: '{"v":1,"ignore":["a["]}'}, audit: Unverifiable}
