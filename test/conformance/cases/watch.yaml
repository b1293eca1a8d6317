# Only edits under a watched path are put back. A change of desired lands everywhere.
cases:

# Watch narrows what is repaired, and must not narrow what a change writes.
- name: only-watched-paths-are-checked
  object: deployment
  watch: [$c/image]
  then:
  - {edit: {$c/env/0/value: tuned}, audit: Intact, calls: 0, expect: {$c/env/0/value: tuned}}
  - {edit: {$c/image: "other:1"}, audit: Edited, expect: {$c/image: "web:1"}}
  - {desire: {/spec/replicas: 3}, expect: {/spec/replicas: 3}}

# An edit elsewhere in the list takes all of it from us, and is still none of our business.
- name: watched-host-inside-an-atomic-list
  object: ingress
  watch: [/spec/rules/0/host]
  then:
  - {edit: {/spec/rules/0/http/paths/0/path: /v2}, audit: Intact, calls: 0, keep: [/spec]}

# Applying all of desired would reset the autoscaler's count.
- name: repair-spares-an-unwatched-edit
  object: deployment
  watch: [$c/image]
  then:
  - {edit: {/spec/replicas: 5}, by: autoscaler, audit: Intact, calls: 0}
  - {edit: {$c/image: "other:1"}, audit: Edited, expect: {$c/image: "web:1", /spec/replicas: 5}}

# The list is written as a whole, so the repair has to carry their path along.
- name: watched-repair-inside-an-atomic-list
  object: ingress
  watch: [/spec/rules/0/host]
  then:
  - {edit: {/spec/rules/0/http/paths/0/path: /v2, /spec/rules/0/host: b.conformance.test}, audit: Edited,
     expect: {/spec/rules/0/host: a.conformance.test, /spec/rules/0/http/paths/0/path: /v2}}

# The watched variable moves to another position, and has to stay watched after a repair too.
- name: watched-index-survives-an-unwatched-deletion
  object: deployment
  watch: [$c/env/1/value]
  then:
  - {edit: {$c/env/0: null}, audit: Intact, calls: 0}
  - {edit: {$c/env/0/value: x}, audit: Edited, expect: {$c/env: [{name: B, value: b}]}}
  - {edit: {$c/env/0/value: z}, audit: Edited, expect: {$c/env: [{name: B, value: b}]}}

# Pairing by position would give the restored host the note of its neighbour.
- name: unwatched-value-stays-with-its-item
  object: widget
  with: {/spec/rules: [{host: a, note: x}, {host: b, note: z}]}
  watch: ["spec.rules[*].host"]
  then:
  - {edit: {/spec/rules/0: null}, expect: {/spec/rules: [{host: a, note: x, weight: 1}, {host: b, note: z, weight: 1}]}}

# The rename was let stand, and the next change must not leave two containers.
- name: unwatched-rename-then-a-change
  object: deployment
  watch: [/spec/replicas]
  then:
  - {edit: {$c/name: z}, calls: 0}
  - {desire: {$c/image: q}, expect: {$pod/containers/1: null}}
