# The operator wants another value. Every change must land.
cases:

# The most common change must cost one call.
- name: image-changes
  object: deployment
  then:
  - {desire: {$c/image: "web:2"}, action: Updated, calls: 1, expect: {$c/image: "web:2"}}

# A quantity keeps its value in unexported fields, which a hash by reflection misses.
- name: only-a-quantity-changes
  object: deployment
  with: {$c/resources: {limits: {cpu: 100m}}}
  then:
  - {desire: {$c/resources/limits/cpu: 200m}, expect: {$c/resources/limits/cpu: 200m}}

# A variable can refer only to earlier ones, so their order is content.
- name: variables-reordered
  object: deployment
  then:
  - {desire: {$c/env: [{name: B, value: b}, {name: A, value: a}]}, expect: {$c/env/0/name: B}}

# The allocated node port has to go with the type, while the address stays.
- name: node-port-becomes-cluster-ip
  object: service
  with: {/spec/type: NodePort}
  then:
  - {desire: {/spec/type: ClusterIP}, expect: {/spec/type: ClusterIP, /spec/ports/0/nodePort: null}, keep: [/spec/clusterIP]}

# In a custom resource, "1.10" and "1.1" are different texts.
- name: strings-that-look-like-quantities
  object: widget
  with: {/spec/version: "1.10", /spec/values: {resources: {limits: {cpu: "1000m"}}}}
  then:
  - {desire: {/spec/version: "1.1"}, expect: {/spec/version: "1.1"}}
  - {edit: {/spec/version: "1.10"}, expect: {/spec/version: "1.1"}}

# The server derived policyTypes at creation. If that stayed, the new rules would have no effect.
- name: egress-rules-added-later-are-enforced
  object: networkpolicy
  then:
  - {desire: {/spec/egress: [{ports: [{port: 53}]}]}, expect: {/spec/policyTypes: [Ingress, Egress]}}

# With no schema, a map may become a list or a scalar, in desired or by an edit.
- name: free-form-value-changes-its-type
  object: widget
  with: {/spec/values: {a: {b: 1}}}
  then:
  - {desire: {/spec/values/a: [1]}, expect: {/spec/values/a: [1]}}
  - {desire: {/spec/values/a: x}, expect: {/spec/values/a: x}}
  - {edit: {/spec/values/a: {q: 1}}, expect: {/spec/values/a: x}}
  - {desire: {/spec/values/a: {}}, expect: {/spec/values/a: {}}}
  - {edit: {/spec/values/a: 3}, expect: {/spec/values/a: {}}}

# Each change of the type makes other fields required or forbidden.
- name: service-becomes-an-external-name-and-back
  object: service
  then:
  - {desire: {/spec/type: ExternalName, /spec/externalName: a.test}}
  - {desire: {/spec/type: null, /spec/externalName: null}, expect: {/spec/type: ClusterIP}}

# The server reads an apply as YAML, which folds or refuses some characters that JSON lets through.
- name: text-that-yaml-would-change
  object: configmap
  with: {/data/a: "next\x85line \x7f\x9b\ufeff\uffff\u2028\U0001F600\U000E0001 <&>"}
  first: {calls: 1, expect: {/data/a: "next\x85line \x7f\x9b\ufeff\uffff\u2028\U0001F600\U000E0001 <&>"}}

# A refused change must leave the old stamp, so that going back to the old desired finds nothing to do.
- name: immutable-change-fails-and-harms-nothing
  object: claim
  then:
  - {edit: {/spec/volumeName: pv-1}, by: kube-controller-manager}
  - {desire: {/spec/accessModes: [ReadWriteOnce]}, fails: true, keep: [/spec, /metadata/uid, /metadata/annotations]}
  - {desire: {/spec/accessModes: [ReadWriteMany]}, keep: [/spec]}

# No part of an invalid change may land, and another manager's variable is not what is in its way.
- name: invalid-change-fails-and-harms-nothing
  object: deployment
  then:
  - {edit: {$c/env/-: {name: THEIRS, value: x}}, by: injector}
  - {desire: {$c/env/0/name: "", $c/image: "web:2"}, fails: true, keep: [/spec, /metadata/annotations]}

# The server keeps None with no error, so success would be reported for a change that has not landed.
- name: headless-service-cannot-gain-an-address
  object: service
  with: {/spec/clusterIP: None}
  then:
  - {desire: {/spec/clusterIP: null}, fails: true, keep: [/spec, /metadata/annotations]}
