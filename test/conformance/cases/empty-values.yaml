# A zero, an empty container or a null means "not set" in one place, and something definite in the next.
cases:

# A built-in kind does not store these, and their absence is no edit.
- name: explicit-zeros-the-server-drops
  object: deployment
  with: {$pod/hostNetwork: false, $pod/tolerations: [], $c/env/0/value: "", $c/resources: {}}
  first: {calls: 2}

# Metadata goes through a Go type even in a custom resource, so empty labels are not stored.
- name: empty-metadata-on-a-custom-resource
  object: widget
  with: {/metadata/labels: {}, /metadata/finalizers: []}
  first: {calls: 1}

# A count of zero is a value, and leaving it out would mean one.
- name: scaled-to-zero
  object: deployment
  then:
  - {desire: {/spec/replicas: 0}, expect: {/spec/replicas: 0}}

# A typed false is not sent at all, and the true has to go all the same.
- name: true-becomes-false
  object: deployment
  with: {$pod/hostPID: true}
  then:
  - {desire: {$pod/hostPID: false}, expect: {$pod/hostPID: null}}

# An empty selector chooses all pods, and a missing one chooses none.
- name: empty-values-that-mean-something
  object: budget
  first: {expect: {/spec/selector: {}, /spec/maxUnavailable: 0}}
  then:
  - {desire: {/spec/selector: null}, expect: {/spec/selector: null}}

# An empty class asks for no class, and a missing one asks for the default.
- name: empty-storage-class
  object: claim
  with: {/spec/storageClassName: ""}
  first: {expect: {/spec/storageClassName: ""}}

# One empty rule allows everything, and no rule allows nothing.
- name: allow-all-becomes-deny-all
  object: networkpolicy
  with: {/spec/ingress: [{}]}
  first: {expect: {/spec/ingress: [{}]}}
  then:
  - {desire: {/spec/ingress: []}, expect: {/spec/ingress: null}}

# In a custom resource a false is stored, and dropping it brings the default back.
- name: false-overrides-a-default-of-true
  object: widget
  then:
  - {desire: {/spec/public: false}, expect: {/spec/public: false}}
  - {desire: {/spec/public: null}, expect: {/spec/public: true}}

# An apply that empties a struct makes the server store a null or drop it, and desired asks for an empty one.
- name: custom-sub-object-emptied
  object: widget
  with: {/spec/balancer: {enabled: true}}
  then:
  - {desire: {/spec/balancer: {}}, expect: {/spec/balancer: {}}}

# Without the false, pods get the token, so its removal is an edit.
- name: explicit-false-removed
  object: serviceaccount
  then:
  - {edit: {/automountServiceAccountToken: null}, audit: Edited, expect: {/automountServiceAccountToken: false}}

# The server had stored the false, so someone has taken it away.
- name: explicit-false-removed-from-a-custom-resource
  object: widget
  with: {/spec/balancer: {enabled: false}}
  then:
  - {edit: {/spec/balancer/enabled: null}, audit: Edited, expect: {/spec/balancer/enabled: false}}

# The false was never stored, but desired has spelt it out.
- name: explicit-false-set-to-true
  object: deployment
  form: unstructured
  with: {$pod/hostPID: false}
  then:
  - {edit: {$pod/hostPID: true}, audit: Edited, expect: {$pod/hostPID: null}}

# A false that desired begins to spell out is a change, although the field reads the same as when it was unset.
- name: explicit-false-added-over-an-admins-true
  object: deployment
  form: unstructured
  then:
  - {edit: {$pod/hostNetwork: true}, audit: Intact, calls: 0}
  - {desire: {$pod/hostNetwork: false}, expect: {$pod/hostNetwork: null}}

# An empty selector is atomic, and an addition to it switches the policy off.
- name: deny-all-policy-narrowed-to-no-pod
  object: denyall
  then:
  - {edit: {/spec/podSelector: {matchLabels: {app: none}}}, audit: Edited, expect: {/spec/podSelector: {}}}

# An empty struct that is not atomic is open to others' fields.
- name: size-limit-added-to-an-empty-dir
  object: deployment
  with: {$pod/volumes: [{name: tmp, emptyDir: {}}]}
  then:
  - {edit: {$pod/volumes/0/emptyDir/sizeLimit: 1Gi}, audit: Intact, calls: 0, keep: [/spec]}

# Sending an empty spec does not make the defaults in it ours.
- name: default-inside-an-empty-object-is-edited
  object: widget
  with: {/spec: {}}
  then:
  - {edit: {/spec/tier: gold}, audit: Intact, calls: 0, keep: [/spec]}

# Empty annotations in desired must not undo kubectl rollout restart.
- name: restart-beside-empty-annotations
  object: deployment
  with: {/spec/template/metadata/annotations: {}}
  then:
  - {edit: {/spec/template/metadata/annotations: {restartedAt: now}}, by: kubectl-rollout, audit: Intact, calls: 0, keep: [/spec]}

# The server stores neither value, but desired has said that each is empty as a whole.
- name: empty-atomic-values-stay-empty
  object: deployment
  form: unstructured
  with: {$pod/tolerations: [], $pod/nodeSelector: {}}
  first: {calls: 1}
  then:
  - {edit: {$pod/tolerations: [{operator: Exists}]}, audit: Edited, expect: {$pod/tolerations: null}}
  - {edit: {$pod/nodeSelector: {disk: ssd}}, audit: Edited, expect: {$pod/nodeSelector: null}}

# An empty keyed list says only that we have no items in it.
- name: empty-keyed-lists-take-additions
  object: widget
  with: {/spec/members: [], /spec/zones: []}
  then:
  - {edit: {/spec/members: [{id: b}], /spec/zones: [west]}, by: other, audit: Intact, calls: 0, keep: [/spec]}

# The map has to stay when its last key goes.
- name: free-form-map-emptied
  object: widget
  with: {/spec/values: {a: {b: 1}, c: 1}}
  then:
  - {desire: {/spec/values/a: {}}, expect: {/spec/values: {a: {}, c: 1}}}

# If the empty source vanished, the server would default the volume to an emptyDir.
- name: volume-source-emptied
  object: deployment
  with: {$pod/volumes: [{name: v, downwardAPI: {defaultMode: 256}}]}
  then:
  - {desire: {$pod/volumes/0/downwardAPI: {}}, expect: {$pod/volumes/0/emptyDir: null}}

# The struct is a pointer, so an empty one is stored.
- name: security-context-emptied
  object: deployment
  with: {$c/securityContext: {runAsUser: 1}}
  then:
  - {desire: {$c/securityContext: {}}, expect: {$c/securityContext: {}}}

# A custom resource tells an empty list from a missing one.
- name: keyed-lists-emptied
  object: widget
  with: {/spec/members: [{id: a}], /spec/zones: [a]}
  then:
  - {desire: {/spec/members: [], /spec/zones: []}, expect: {/spec/members: [], /spec/zones: []}}

# The server would accept a null here, which is not the empty object that desired has.
- name: nullable-object-emptied
  object: widget
  with: {/spec/opt: {a: b}}
  then:
  - {desire: {/spec/opt: {}}, expect: {/spec/opt: {}}}

# A null item keeps its place, or the items after it would move.
- name: null-in-a-list
  object: widget
  with: {/spec/values: {l: [a, b]}}
  then:
  - {desire: {/spec/values/l: [null, b]}, expect: {/spec/values/l: [null, b]}}

# A key with an empty value still restricts the nodes.
- name: blank-key-added-to-an-empty-selector
  object: deployment
  form: unstructured
  with: {$pod/nodeSelector: {}}
  then:
  - {edit: {$pod/nodeSelector: {node-role.kubernetes.io/control-plane: ""}}, expect: {$pod/nodeSelector: null}}
