# Desired drops a field. It must go, and what another manager has put beside it or into it must stay if it can.
cases:

# A comparison that only looks for desired in live finds nothing wrong with a shorter list.
- name: last-variable-removed
  object: deployment
  then:
  - {desire: {$c/env/1: null}, expect: {$c/env: [{name: A, value: a}]}}

# Merging desired labels into live ones never removes a key.
- name: label-removed
  object: deployment
  with: {/metadata/labels/canary: "true"}
  then:
  - {desire: {/metadata/labels/canary: null}, expect: {/metadata/labels: {app: web}}}

# The server mirrors the name into a deprecated field, and would fill it in again from there.
- name: service-account-removed
  object: deployment
  with: {$pod/serviceAccountName: admin}
  then:
  - {desire: {$pod/serviceAccountName: null}, expect: {$pod/serviceAccountName: null, $pod/serviceAccount: null}}

# Another manager has come to own the item, so leaving it out of an apply would not remove it.
- name: removed-after-someone-retyped-it
  object: deployment
  then:
  - {edit: {$c/env/1: null}, by: kubectl-set, hold: true}
  - {edit: {$c/env/-: {name: B, value: other}}, by: kubectl-set, expect: {$c/env/1/value: b}}
  - {desire: {$c/env/1: null}, expect: {$c/env: [{name: A, value: a}]}}

# A manager that applies the same value relies on it too.
- name: field-that-another-controller-also-wants-stays
  object: configmap
  then:
  - {apply: {data: {b: "2"}}, by: other}
  - {desire: {/data/b: null}, expect: {/data/b: "2"}}

# Dropping the count hands it over, and must not reset it to one.
- name: count-handed-over-to-an-autoscaler
  object: deployment
  then:
  - {edit: {/spec/replicas: 5}, by: autoscaler, hold: true}
  - {desire: {/spec/replicas: 5}}
  - {desire: {/spec/replicas: null}, expect: {/spec/replicas: 5}}

# Only our key goes from a map that someone has added to by an Update.
- name: free-form-map-removed-beside-anothers-key
  object: widget
  with: {/spec/values: {k: 1, a: {b: 1}}}
  then:
  - {edit: {/spec/values/a/c: 2}, calls: 0}
  - {desire: {/spec/values/a: null}, expect: {/spec/values: {k: 1, a: {c: 2}}}}

# Their key lies two levels beneath what we drop, and the maps around it have to stay.
- name: free-form-values-removed-around-anothers-key
  object: widget
  with: {/spec/values: {a: {b: 1}}}
  then:
  - {edit: {/spec/values/a/c: 2}, calls: 0}
  - {desire: {/spec/values: null}, expect: {/spec/values: {a: {c: 2}}}}

# Only our key goes from a map that another manager has applied a key to.
- name: free-form-map-removed-beside-an-appliers-key
  object: widget
  with: {/spec/values: {k: 1, a: {b: 1}}}
  then:
  - {apply: {spec: {values: {a: {c: 2}}}}, by: other, calls: 0}
  - {desire: {/spec/values/a: null}, expect: {/spec/values: {k: 1, a: {c: 2}}}}

# Their note cannot stay alone, because the entry requires the field that we drop.
- name: entry-that-is-invalid-without-our-field
  object: widget
  with: {/spec/pools: {a: {size: 1}, b: {size: 2}}}
  then:
  - {edit: {/spec/pools/b/note: x}, calls: 0}
  - {desire: {/spec/pools/b: null}, expect: {/spec/pools/b: null}}

# What remains of the entry is theirs, so its deletion is no edit.
- name: entry-left-to-another-is-no-longer-ours
  object: widget
  with: {/spec/groups: {a: {size: 1}, b: {size: 2}}}
  then:
  - {edit: {/spec/groups/b/note: x}, calls: 0}
  - {desire: {/spec/groups/b: null}, expect: {/spec/groups/b: {kind: std, note: x}}}
  - {edit: {/spec/groups/b: null}, audit: Intact, calls: 0}

# Our patch also owns the entry's default, which an apply would leave behind.
- name: entry-that-our-own-patch-added
  object: widget
  with: {/spec/zones: [a]}
  then:
  - {desire: {/spec/zones: [], /spec/groups: {a: {size: 1}, b: {size: 2}}}}
  - {desire: {/spec/groups/b: null}, expect: {/spec/groups/b: null}}

# A repair by patch owns the defaults that came with it, and they have to go with the struct.
- name: behavior-that-a-mended-repair-restored
  object: autoscaler
  then:
  - {edit: {/spec/minReplicas: 8, /spec/maxReplicas: 10, /spec/behavior: null}, expect: {/spec/maxReplicas: 5}}
  - {desire: {/spec/behavior: null}, expect: {/spec/behavior: null}}

# With managedFields wiped, only the record shows that the entry was ours.
- name: entry-dropped-after-a-restore
  object: widget
  with: {/spec/groups: {a: {size: 1}, b: {size: 2}}}
  then:
  - {edit: {/metadata/managedFields: [{}], /metadata/labels: {restored-from: backup}}}
  - {desire: {/spec/groups/b: null}, expect: {/spec/groups/b: null}}
