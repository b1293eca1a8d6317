# Someone else adds what the operator has not set. It is left alone.
cases:

# Removing the annotation would roll the pods a second time.
- name: rollout-restart-is-left-alone
  object: deployment
  then:
  - edit: {/spec/template/metadata/annotations: {kubectl.kubernetes.io/restartedAt: "2026-01-01T00:00:00Z"}}
    by: kubectl-rollout
    audit: Intact
    calls: 0
    keep: [/spec]
  - {desire: {$c/image: "web:2"}, keep: [/spec/template/metadata/annotations], expect: {$c/image: "web:2"}}

# Their items in a keyed list and in a set must outlive the repair of ours.
- name: another-controller-shares-the-object
  object: widget
  with: {/spec/members: [{id: a, role: lead}], /spec/zones: [east]}
  then:
  - {apply: {spec: {members: [{id: b}], zones: [west]}}, by: other, audit: Intact, calls: 0, keep: [/spec]}
  - {edit: {/spec/members/0/role: none}, expect: {/spec/members: [{id: a, role: lead}, {id: b}]}}

# A write of the whole object would reset the count that desired leaves out.
- name: autoscaler-owns-an-omitted-count
  object: deployment
  with: {/spec/replicas: null}
  then:
  - {edit: {/spec/replicas: 5}, by: autoscaler, calls: 0}
  - {desire: {$c/image: "web:2"}, expect: {/spec/replicas: 5, $c/image: "web:2"}}
