# Another controller undoes each repair. The calls stay few, and our value returns when it stops.
cases:

# Each repair wakes the rival, so without a back-off the two write for ever.
- name: two-controllers-fight
  object: deployment
  then:
  - {rival: {/spec/replicas: 7}, calls: 8}

# A controller whose Go type omits a false drops it on each Update. That is not worth a fight, but a true is still an edit.
- name: controller-drops-an-explicit-false
  object: widget
  with: {/spec/balancer: {enabled: false}}
  then:
  - {rival: {/spec/balancer/enabled: null}, calls: 6, expect: {/spec/balancer: {}}}
  - {edit: {/spec/balancer/enabled: true}, expect: {/spec/balancer/enabled: false}}

# A controller that drops the empty note takes over the whole list, in which a real edit must still be seen.
- name: controller-drops-a-zero-inside-an-atomic-list
  object: widget
  with: {/spec/rules: [{host: a, note: ""}]}
  then:
  - {rival: {/spec/rules/0/note: null}, calls: 6, expect: {/spec/rules: [{host: a, weight: 1}]}}
  - {edit: {/spec/rules/0/host: b}, audit: Edited, expect: {/spec/rules/0/host: a}}

# The loss of a real value shows that this is no quirk of a Go type.
- name: rival-that-drops-more-than-a-zero-is-fought
  object: widget
  with: {/spec/balancer: {enabled: false}}
  then:
  - {rival: {/spec/balancer/enabled: null, /spec/size: null}, calls: 8}
  - {expect: {/spec/balancer/enabled: false, /spec/size: 1}}

# This false guards a credential, and a built-in kind stores it, so it is never given up.
- name: token-mount-stays-off-after-a-fight
  object: serviceaccount
  then:
  - {rival: {/automountServiceAccountToken: null}}
  - {expect: {/automountServiceAccountToken: false}}

# Writing only the stamp again and again is a fight too.
- name: rival-rewrites-the-hash
  object: configmap
  then:
  - {rival: {/metadata/annotations/operator.conformance.test~1last-applied-hash: "12345"}, calls: 8}
