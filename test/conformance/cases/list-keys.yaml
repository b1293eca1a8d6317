# An item of a keyed list is known by its keys, which may be defaulted, edited or given twice.
cases:

# The two items differ only in a key that one of them leaves to its default.
- name: one-port-over-tcp-and-udp
  object: service
  with: {/spec/ports: [{name: udp, port: 53, protocol: UDP}, {name: tcp, port: 53}]}
  then:
  - {edit: {/spec/ports/1/targetPort: 54}, keep: [/spec/ports/1/targetPort], audit: Intact}
  - {edit: {/spec/ports/1/name: other}, audit: Edited, expect: {/spec/ports/1/name: tcp}}

# A Create accepts a repeated key, and an apply refuses it.
- name: same-variable-given-twice
  object: deployment
  with: {$c/env: [{name: A, value: default}, {name: B, value: b}, {name: A, value: override}]}
  then:
  - {desire: {$c/image: "web:2"}, expect: {$c/image: "web:2"}}

# The later of two variables wins, so the added one overrides ours.
- name: variable-given-again-by-hand
  object: deployment
  then:
  - {edit: {$c/env/-: {name: A, value: override}}, audit: Edited, expect: {$c/env/2: null}}

# Keeping only the last of the two would change what it expands to.
- name: variable-that-sees-its-earlier-self
  object: deployment
  with: {$c/env: [{name: A, value: x}, {name: A, value: "$(A):y"}]}
  first: {calls: 1, expect: {$c/env: [{name: A, value: x}, {name: A, value: "$(A):y"}]}}
  then:
  - {edit: {$c/env/0/value: z}, audit: Edited, expect: {$c/env/0/value: x}}

# This repeat means nothing, so one item can stand for both.
- name: pull-secret-given-twice
  object: deployment
  with: {$pod/imagePullSecrets: [{name: a}, {name: a}]}
  first: {calls: 1, expect: {$pod/imagePullSecrets: [{name: a}]}}

# The two items share a key, and neither's host name may be lost.
- name: host-aliases-for-one-address
  object: deployment
  with: {$pod/hostAliases: [{ip: 10.0.0.1, hostnames: [a]}, {ip: 10.0.0.1, hostnames: [b]}]}
  first: {expect: {$pod/hostAliases: [{ip: 10.0.0.1, hostnames: [a, b]}]}}

# An edit of a key makes our item look like a new one, and putting ours back beside it repeats the name.
- name: service-port-renumbered
  object: service
  then:
  - {edit: {/spec/ports/0/port: 444}, audit: Edited, expect: {/spec/ports/0/port: 443, /spec/ports/1: null}, keep: [/spec/clusterIP]}

# A container's port is keyed by its number too, and its name must be unique.
- name: container-port-renumbered
  object: deployment
  then:
  - {edit: {$c/ports/0/containerPort: 9090}, expect: {$c/ports/0/containerPort: 8080, $c/ports/1: null}}

# A Service with two ports needs names, so ours cannot come back beside the edited one.
- name: unnamed-port-renumbered
  object: service
  with: {/spec/ports: [{port: 80}]}
  then:
  - {edit: {/spec/ports/0/port: 81}, expect: {/spec/ports/0/port: 80, /spec/ports/1: null}}

# Putting ours back beside the renamed one would run the application twice.
- name: container-renamed
  object: deployment
  then:
  - {edit: {$c/name: renamed}, audit: Edited, expect: {$c/name: app, $pod/containers/1: null}}

# A container with other content is someone's own, even in the place of ours.
- name: sidecar-is-no-renamed-container
  object: deployment
  with: {$pod/containers/-: {name: helper, image: helper}}
  then:
  - {edit: {$pod/containers/1: {name: debug, image: debug}}, expect: {$pod/containers/2/name: helper, $pod/containers/1/name: debug}}

# Their variable has only the position of ours, and must stay when ours is dropped.
- name: admins-variable-in-the-place-of-ours
  object: deployment
  with: {$c/env/1: {name: METRICS, value: "true"}}
  then:
  - {edit: {$c/env/1: {name: DEBUG, value: "true"}}, audit: Edited, action: Repaired}
  - {desire: {$c/env/1: null}, expect: {$c/env: [{name: A, value: a}, {name: DEBUG, value: "true"}]}}

# Of the two ports that desired lacks, only the renumbered one is in the way.
- name: mended-port-spares-a-neighbour
  object: balancer
  then:
  - {edit: {/spec/ports/-: {name: metrics, port: 9090}}, by: monitoring, audit: Intact, calls: 0}
  - {edit: {/spec/ports/0/port: 444}, audit: Edited, expect: {/spec/ports/0/port: 443, /spec/ports/2: null}, keep: [/spec/ports/1]}
