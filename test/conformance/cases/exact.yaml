# Under an exact path, what others add is an edit too.
cases:

# An added privilege or container has to go, and an edited default has to return.
- name: additions-under-an-exact-path-are-removed
  object: deployment
  exact: [$pod]
  first: {calls: 2}
  then:
  - {edit: {$c/securityContext: {privileged: true}}, audit: Edited, action: Repaired, expect: {$c/securityContext: null}}
  - {edit: {$pod/containers/-: {name: shell, image: shell}, $pod/hostPID: true}, expect: {$pod/containers/1: null, $pod/hostPID: null}}
  - {edit: {$pod/dnsPolicy: Default}, expect: {$pod/dnsPolicy: ClusterFirst}}

# The webhook would add it again on every write.
- name: exact-path-spares-a-webhooks-sidecar
  object: deployment
  with: {/metadata/labels/mutate: sidecar}
  exact: [$pod]
  first: {calls: 2, expect: {$pod/containers/1/name: proxy}}

# What the webhook added is accepted only as it added it.
- name: webhooks-sidecar-edited-under-an-exact-path
  object: deployment
  with: {/metadata/labels/mutate: sidecar}
  exact: [$pod]
  then:
  - {edit: {$pod/containers/1/image: evil}, expect: {$pod/containers/1/image: proxy}}

# Our apply cannot remove a key that another manager has applied.
- name: exact-data
  object: configmap
  exact: [/data]
  then:
  - {apply: {data: {c: "3"}}, by: other, audit: Edited, expect: {/data: {a: "1", b: "2"}}}

# The stamp lies under the exact path, and is no addition.
- name: exact-labels-and-annotations
  object: configmap
  exact: [metadata.labels, metadata.annotations]
  then:
  - {edit: {/metadata/labels: {a: b}, /metadata/annotations/note: x}, audit: Edited, expect: {/metadata/labels: null, /metadata/annotations/note: null}}

# Ignore is how a caller makes an exception to Exact.
- name: ignore-wins-over-exact
  object: configmap
  exact: [data]
  ignore: [data.theirs]
  then:
  - {edit: {/data/theirs: x}, audit: Intact, calls: 0}
  - {edit: {/data/stray: x}, audit: Edited, expect: {/data: {a: "1", b: "2", theirs: x}}}

# Ignoring one item must not excuse the others.
- name: exact-list-with-an-ignored-item
  object: deployment
  exact: [$pod]
  ignore: ["spec.template.spec.tolerations[key=gpu]"]
  then:
  - {edit: {$pod/tolerations: [{operator: Exists}]}, expect: {$pod/tolerations: null}}

# The server does not store empty rules, so the exact path leads to nothing until someone adds a rule.
- name: empty-rules-under-an-exact-path
  object: role
  with: {/rules: []}
  exact: [rules]
  then:
  - {edit: {/rules: [{apiGroups: [""], resources: [secrets], verbs: [get]}]}, expect: {/rules: null}}
