# The object was there before the operator, or was written by its earlier code.
cases:

# The takeover changes no content, and what the creator owns can still be dropped later.
- name: adopting-restarts-no-pod
  object: deployment
  existing: {by: kubectl-create}
  first: {keep: [/spec, /metadata/uid]}
  then:
  - {desire: {$c/env/1: null}, expect: {$c/env: [{name: A, value: a}]}}

# Replacing the old hash at once would write every object on an upgrade.
- name: hashstructure-annotation-is-accepted
  object: deployment
  existing: {by: hash-only}
  first: {action: Unchanged, calls: 0}
  then:
  - {desire: {$c/env/1: null}, expect: {$c/env: [{name: A, value: a}]}}

# The old hash does not cover quantities, so a match does not prove that the object is right.
- name: hashstructure-annotation-hid-a-quantity
  object: deployment
  with: {$c/resources: {limits: {cpu: 200m}}}
  existing: {by: hash-only, with: {$c/resources/limits/cpu: 100m}}
  first: {expect: {$c/resources/limits/cpu: 200m}}

# An object that still has the old hash needs repairs too.
- name: hashstructure-role-gains-a-rule
  object: role
  existing: {by: hash-only}
  first: {action: Unchanged, calls: 0}
  then:
  - {edit: {/rules/-: {apiGroups: [""], resources: [secrets], verbs: ["*"]}}, expect: {/rules/1: null}}

# The old code's manager also holds the volume's name, which desired never had and which cannot go.
- name: hashstructure-claim-keeps-what-cannot-change
  object: claim
  existing: {by: hash-only}
  first: {calls: 0}
  then:
  - {edit: {/spec/volumeName: pv-1}, by: manager, calls: 0}
  - {desire: {/metadata/labels: {a: b}}, expect: {/spec/volumeName: pv-1, /metadata/labels/a: b}}

# The old hash covers the values, and lets its readers test a guess.
- name: hashstructure-secret-is-restamped
  object: secret
  existing: {by: hash-only}
  first: {action: Stamped, keep: [/data]}

# Every operator that kubebuilder makes has that name, so not all of the entry is our old code's.
- name: takeover-spares-another-operator-called-manager
  object: service
  existing: {by: hash-only}
  first: {action: Unchanged, calls: 0}
  then:
  - {edit: {/metadata/finalizers: [conformance.test/dns], /metadata/annotations/conformance.test~1record: r-1}, by: manager, calls: 0}
  - desire: {/spec/ports/0/targetPort: 8443}
    expect: {/spec/ports/0/targetPort: 8443}
    keep: [/metadata/finalizers, /metadata/annotations/conformance.test~1record]

# Two controllers would take the object from each other for ever.
- name: object-of-another-controller-is-refused
  object: configmap
  with: {/metadata/ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: us, uid: "1", controller: true}]}
  existing: {by: other, with: {/data/a: theirs, /metadata/ownerReferences/0/uid: "2", /metadata/ownerReferences/0/name: them}}
  first: {fails: true, keep: [/data, /metadata/ownerReferences]}

# The cache does not show the object, and the create must not take it either.
- name: hidden-object-of-another-controller-is-refused
  object: configmap
  with: {/metadata/ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: us, uid: "1", controller: true}]}
  existing: {by: other, with: {/metadata/ownerReferences/0/uid: "2"}}
  first: {hidden: true, fails: true, keep: [/metadata/ownerReferences, /metadata/annotations]}

# The creator owns the defaults inside, which would be left as a probe with no handler and a second source.
- name: probe-removed-after-a-takeover
  object: deployment
  with: {$c/readinessProbe: {httpGet: {port: 8080}}, $pod/volumes: [{name: v, configMap: {name: c}}]}
  existing: {by: kubectl-create}
  then:
  - desire: {$c/readinessProbe: null, $pod/volumes: [{name: v, emptyDir: {}}]}
    expect: {$c/readinessProbe: null, $pod/volumes: [{name: v, emptyDir: {}}]}

# Our key goes although the creator shares it, and the key that someone added later stays.
- name: label-removed-beside-anothers
  object: deployment
  with: {/spec/template/metadata/annotations: {ours: a}}
  existing: {by: kubectl-create}
  then:
  - {edit: {/spec/template/metadata/annotations/theirs: b}, by: kubectl-rollout, calls: 0}
  - {desire: {/spec/template/metadata/annotations: null}, expect: {/spec/template/metadata/annotations: {theirs: b}}}

# The very first write meets a clash with the creator's field.
- name: budget-taken-over-with-its-other-bound
  object: budget
  existing: {by: old, with: {/spec/maxUnavailable: null, /spec/minAvailable: 1}}
  first: {expect: {/spec/minAvailable: null}}

# The creator owns the defaults that the new type forbids.
- name: rolling-update-becomes-recreate-after-a-takeover
  object: deployment
  with: {/spec/strategy: {rollingUpdate: {}}}
  existing: {by: old}
  then:
  - {desire: {/spec/strategy: {type: Recreate}}, expect: {/spec/strategy: {type: Recreate}}}

# The creator owns the defaults in the struct, which would keep it alive.
- name: behavior-dropped-after-a-takeover
  object: autoscaler
  existing: {by: old}
  then:
  - {desire: {/spec/behavior: null}, expect: {/spec/behavior: null}}

# In a custom resource, only the server can tell the creator's defaults from its values.
- name: entries-dropped-after-a-takeover
  object: widget
  with: {/spec/groups: {a: {size: 1}, b: {size: 2}}, /spec/pools: {a: {size: 1}}}
  existing: {by: old}
  then:
  - {desire: {/spec/groups/b: null}, expect: {/spec/groups/b: null}}
  - {desire: {/spec/groups: null, /spec/pools: null}, expect: {/spec/groups: null, /spec/pools: null}}

# What the creator chose stays, and what it only got by default goes.
- name: founders-own-value-is-no-default
  object: widget
  with: {/spec/groups: {a: {size: 1}, b: {size: 2}}}
  existing: {by: old, with: {/spec/groups/a/kind: fast, /spec/groups/c: {}}}
  then:
  - {desire: {/spec/groups: null}, expect: {/spec/groups: {a: {kind: fast}, c: {kind: std}}}}

# One entry has to stay for the creator's value, which must not keep another alive.
- name: founders-required-value-holds-only-its-own-entry
  object: widget
  with: {/spec/groups: {a: {size: 1}, b: {size: 2}}, /spec/pools: {a: {note: x}}}
  existing: {by: old, with: {/spec/pools/a/size: 3}}
  then:
  - {desire: {/spec/groups/b: null, /spec/pools/a: null}, expect: {/spec/groups/b: null, /spec/pools/a: {size: 3, kind: std}}}
