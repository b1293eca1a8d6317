# A mutating webhook changes what was sent. Its result is what counts as intact.
cases:

# The stored image never equals the desired one, and a real edit or change must still be seen.
- name: webhook-rewrites-the-image
  object: deployment
  with: {/metadata/labels/mutate: mirror}
  first: {calls: 3, expect: {$c/image: "mirror/web:1"}}
  then:
  - {edit: {$c/image: "mirror/other:1"}, audit: Edited, action: Repaired, expect: {$c/image: "mirror/web:1"}}
  - {desire: {$c/image: "web:2"}, expect: {$c/image: "mirror/web:2"}}

# An item that a webhook adds to a keyed list is no edit, and needs no second call.
- name: webhook-injects-a-sidecar
  object: deployment
  with: {/metadata/labels/mutate: sidecar}
  first: {calls: 1, expect: {$pod/containers/1/name: proxy}}

# In an atomic list, the webhook's item has to stay and a person's has to go.
- name: webhook-extends-an-atomic-list
  object: deployment
  with: {/metadata/labels/mutate: toleration, $pod/tolerations: [{key: gpu, operator: Exists}]}
  then:
  - {edit: {$pod/tolerations/-: {operator: Exists}}, audit: Edited, expect: {$pod/tolerations/2: null}}

# Each write gives another result, so the object rests only if nothing is written.
- name: webhook-stamps-every-write
  object: configmap
  with: {/metadata/labels: {mutate: timestamp}}

# The false can never be stored, but a true in its place is still an edit.
- name: webhook-drops-an-explicit-false
  object: widget
  with: {/metadata/labels: {mutate: omitempty}, /spec/balancer: {enabled: false}}
  then:
  - {edit: {/spec/balancer/enabled: true}, expect: {/spec/balancer/enabled: null}}

# Sending the same template again would undo the webhook's image, which a Job does not allow.
- name: webhook-acts-on-create-only
  object: job
  with: {/metadata/labels: {mutate: mirror-on-create}}
  first: {calls: 3, expect: {$c/image: "mirror/run:1"}}

# The change has to carry the webhook's image along, or the server refuses it.
- name: label-added-after-a-create-only-webhook
  object: job
  with: {/metadata/labels: {mutate: mirror-on-create}}
  then:
  - {desire: {/metadata/labels/x: z}, expect: {/metadata/labels/x: z}}

# A repair has to carry the webhook's image along too.
- name: label-repaired-after-a-create-only-webhook
  object: job
  with: {/metadata/labels: {mutate: mirror-on-create, app: run}}
  then:
  - {edit: {/metadata/labels/app: other}, action: Repaired, expect: {/metadata/labels/app: run, $c/image: "mirror/run:1"}}
