# An ignored field is set at creation, and then belongs to others.
cases:

# Neither a change nor a repair may reset the autoscaler's count, or drop the one that we created.
- name: ignored-count-is-set-once
  object: deployment
  ignore: [/spec/replicas]
  first: {expect: {/spec/replicas: 2}}
  then:
  - {desire: {$c/image: "web:2"}, expect: {/spec/replicas: 2, $c/image: "web:2"}}
  - {edit: {/spec/replicas: 5}, by: autoscaler, audit: Intact, calls: 0}
  - {desire: {/spec/replicas: 3}, calls: 0}
  - {edit: {$c/image: "other:1"}, expect: {/spec/replicas: 5, $c/image: "web:2"}}

# The list is written as a whole, so a repair has to carry their weights along.
- name: ignored-weight-inside-an-atomic-list
  object: widget
  with: {/spec/rules: [{host: a, weight: 100}, {host: b, weight: 0}]}
  ignore: [/spec/rules/0/weight, /spec/rules/1/weight]
  then:
  - {edit: {/spec/rules/0/weight: 80, /spec/rules/1/weight: 20}, by: canary, audit: Intact, calls: 0, keep: [/spec]}
  - {edit: {/spec/rules/0/host: c}, audit: Edited, expect: {/spec/rules/0: {host: a, weight: 80}}}

# The index counts desired items, so an item that someone inserts does not shift it.
- name: ignored-variable-after-one-is-inserted
  object: deployment
  ignore: [$c/env/1/value]
  then:
  - {edit: {$c/env: [{name: THEIRS, value: x}, {name: A, value: a}, {name: B, value: b}]}, by: injector, hold: true}
  - {desire: {$c/image: "web:2"}, keep: [$c/env]}

# The ignored item has to be found by a key whose default only the CRD knows.
- name: key-left-to-a-custom-default
  object: widget
  with: {/spec/gateways: [{port: 53, protocol: UDP, note: a}, {port: 53, note: b}]}
  ignore: [/spec/gateways/1/note]
  then:
  - {edit: {/spec/gateways/1/note: theirs}, audit: Intact, calls: 0}
  - {edit: {/spec/gateways/0/note: x}, audit: Edited, expect: {/spec/gateways/0/note: a, /spec/gateways/1/note: theirs}}

# The index counts desired items also where only managedFields shows the keys.
- name: ignored-index-in-a-custom-keyed-list
  object: widget
  with: {/spec/members: [{id: a, role: lead}, {id: b, role: spare}]}
  ignore: [/spec/members/1/role]
  then:
  - {edit: {/spec/members: [{id: z}, {id: a, role: lead}, {id: b, role: active}]}, by: other, audit: Intact, calls: 0}
  - {edit: {/spec/members/1/role: none}, audit: Edited, expect: {/spec/members: [{id: z}, {id: a, role: lead}, {id: b, role: active}]}}

# The path names an item of an atomic list by a field, so their value moves with that item.
- name: ignored-by-key-follows-a-reordering
  object: widget
  with: {/spec/rules: [{host: a, weight: 1}, {host: b, weight: 1}]}
  ignore: ["spec.rules[host=b].weight"]
  then:
  - {edit: {/spec/rules/1/weight: 9}, audit: Intact, calls: 0}
  - {desire: {/spec/rules: [{host: b, weight: 1}, {host: a, weight: 1}]}, expect: {/spec/rules: [{host: b, weight: 9}, {host: a, weight: 1}]}}

# The struct around the field must not count either, and a new container still gets its first value.
- name: only-field-of-a-struct-is-ignored
  object: deployment
  with: {$c/securityContext: {runAsUser: 1}}
  ignore: ["spec.template.spec.containers[*].securityContext.runAsUser"]
  then:
  - {edit: {$c/securityContext/runAsUser: 2}, audit: Intact, calls: 0}
  - {desire: {$c/image: "web:2"}, expect: {$c/securityContext/runAsUser: 2}}
  - {edit: {$c/securityContext: null}, audit: Intact, calls: 0}
  - {desire: {$pod/containers/-: {name: new, image: new, securityContext: {runAsUser: 3}}}, expect: {$pod/containers/1/securityContext/runAsUser: 3, $c/securityContext: null}}

# If our apply repeated their value, we would own it too, and they could no longer remove it.
- name: ignored-value-of-another-applier-is-not-shared
  object: deployment
  ignore: [metadata.labels.tier]
  then:
  - {apply: {metadata: {labels: {tier: gold}}}, by: other, calls: 0}
  - {desire: {$c/image: "web:2"}, expect: {/metadata/labels/tier: gold}}
  - {apply: {}, by: other, expect: {/metadata/labels/tier: null}}

# The server mirrors the name into a deprecated field, which must not bring ours back.
- name: ignored-service-account
  object: deployment
  with: {$pod/serviceAccountName: first}
  ignore: [$pod/serviceAccountName]
  then:
  - {edit: {$pod/serviceAccountName: second}, audit: Intact, calls: 0}
  - {desire: {$c/image: "web:2"}, expect: {$pod/serviceAccountName: second}}

# Their edit took the list from us, and an ignored field does not keep its item alive.
- name: atomic-list-removed-after-an-ignored-edit
  object: widget
  with: {/spec/rules: [{host: a}]}
  ignore: ["spec.rules[*].weight"]
  then:
  - {edit: {/spec/rules/0/weight: 5}, calls: 0}
  - {desire: {/spec/rules: null}, expect: {/spec/rules: null}}

# A key of a map can stand alone, so it stays when the rest goes.
- name: atomic-map-removed-around-an-ignored-key
  object: deployment
  with: {$pod/nodeSelector: {a: b, zone: z}}
  ignore: [$pod/nodeSelector/zone]
  then:
  - {desire: {$pod/nodeSelector: null}, expect: {$pod/nodeSelector: {zone: z}}}

# Pairing by position would give the remaining host the weight of the removed one.
- name: ignored-value-stays-with-its-item
  object: widget
  with: {/spec/rules: [{host: a}, {host: b}]}
  ignore: ["spec.rules[*].weight"]
  then:
  - {edit: {/spec/rules/0/weight: 5, /spec/rules/1/weight: 7}, calls: 0}
  - {desire: {/spec/rules/0: null}, expect: {/spec/rules: [{host: b, weight: 7}]}}

# Their item lies in an atomic list that we first write again and then drop.
- name: ignored-item-outlives-its-list
  object: deployment
  with: {$pod/tolerations: [{key: a, operator: Exists}]}
  ignore: ["spec.template.spec.tolerations[key=gpu]"]
  then:
  - {edit: {$pod/tolerations/-: {key: gpu, operator: Exists}}, calls: 0}
  - {desire: {$c/image: x}, keep: [$pod/tolerations]}
  - {desire: {$pod/tolerations: null}, expect: {$pod/tolerations: [{key: gpu, operator: Exists}]}}

# A timeout with no handler is invalid, so it cannot stay.
- name: probe-removed-with-its-ignored-field
  object: deployment
  with: {$c/livenessProbe: {httpGet: {port: 80}, timeoutSeconds: 2}}
  ignore: [$c/livenessProbe/timeoutSeconds]
  then:
  - {desire: {$c/livenessProbe: null}, expect: {$c/livenessProbe: null}}

# An ignored field must not block a change that forbids it.
- name: strategy-changed-over-an-ignored-field
  object: deployment
  ignore: [/spec/strategy/rollingUpdate/maxSurge]
  then:
  - {desire: {/spec/strategy: {type: Recreate}}, expect: {/spec/strategy: {type: Recreate}}}

# Keeping the ignored default would give the volume two sources.
- name: volume-source-changed-over-an-ignored-field
  object: deployment
  with: {$pod/volumes: [{name: v, configMap: {name: a}}]}
  ignore: ["spec.template.spec.volumes[*].configMap.defaultMode"]
  then:
  - {desire: {$pod/volumes/0: {name: v, emptyDir: {}}}, expect: {$pod/volumes/0/configMap: null}}

# The rules stay, so policyTypes must go on naming Egress.
- name: ignored-egress-stays-enforced
  object: networkpolicy
  ignore: [/spec/egress]
  with: {/spec/egress: [{}]}
  then:
  - {desire: {/spec/egress: null}}
  - {desire: {/metadata/labels: {a: b}}, keep: [/spec]}
