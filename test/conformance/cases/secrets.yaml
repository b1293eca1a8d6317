# No digest covers a Secret's values, and the server stores stringData as data.
cases:

# We own the key in stringData, and it is stored in data, where an apply does not remove it.
- name: string-data-key-removed
  object: secret
  then:
  - {desire: {/stringData/user: null}, expect: {/data: {password: b25l}}}

# An annotation that changed with the value would let its readers test a guess.
- name: secret-value-changes-and-no-annotation-shows-it
  object: secret
  then:
  - {desire: {/stringData/password: two}, expect: {/data/password: dHdv}, keep: [/metadata/annotations]}

# The stored value never equals the desired one, and a rotation must still land.
- name: secret-rewritten-by-a-webhook
  object: secret
  with: {/metadata/labels: {mutate: resolve}, /stringData/password: ref}
  first: {expect: {/data/password: cmVzb2x2ZWQ=}}
  then:
  - {desire: {/stringData/password: two}, expect: {/data/password: dHdv}}

# With no digest of the value, the edit has to be found in another way.
- name: secret-edited
  object: secret
  then:
  - {edit: {/data/password: dHdv}, audit: Edited, expect: {/data/password: b25l}}

# The stamp is the same for both values, but nobody has edited the Secret.
- name: password-rotation-is-no-repair
  object: secret
  then:
  - {desire: {/stringData/password: two}, audit: Intact, action: Updated, expect: {/data/password: dHdv}}

# An empty value is stored, and is ours like any other.
- name: empty-secret-value
  object: secret
  with: {/stringData/empty: ""}
  first: {calls: 1, expect: {/data/empty: ""}}
  then:
  - {edit: {/data/empty: eA==}, audit: Edited, expect: {/data/empty: ""}}

# Desired has a new random password on each pass, and a change beside it must not write that.
- name: ignored-password-is-generated-once
  object: secret
  with: {/stringData: null, /data: {user: YWRtaW4=, password: b25l}}
  ignore: [/data/password]
  then:
  - {desire: {/data/password: dHdv, /data/user: cm9vdA==}, expect: {/data: {user: cm9vdA==, password: b25l}}}

# A path into stringData has to cover the same key in data.
- name: ignored-string-data
  object: secret
  ignore: [stringData.password]
  then:
  - {desire: {/stringData/password: two}, calls: 0}
  - {edit: {/data/password: dHdv}, audit: Intact, calls: 0}
  - {desire: {/stringData/user: root}, expect: {/data: {user: cm9vdA==, password: dHdv}}}

# A Secret that has left a filtered cache looks like one to create.
- name: cache-miss-overwrites-no-password
  object: secret
  with: {/stringData: null, /data: {password: b25l}, /metadata/labels: {app: web}}
  ignore: [/data/password]
  then:
  - {edit: {/metadata/labels: null}, desire: {/data/password: dHdv}, hidden: true, expect: {/data/password: b25l, /metadata/labels/app: web}}

# A key that we sent as stringData is ours to repair, and no addition to remove.
- name: secret-edited-under-an-exact-path
  object: secret
  exact: [/data]
  then:
  - {edit: {/data/password: ZXZpbA==}, audit: Edited, expect: {/data/password: b25l}}

# The repair must leave the key in a state in which the next rotation lands.
- name: secret-rotated-after-an-edit-under-an-exact-path
  object: secret
  exact: [data]
  then:
  - {edit: {/data/password: eA==}}
  - {desire: {/stringData/password: two}, expect: {/data/password: dHdv}}

# The edit is let stand, and a new value in desired still has to land.
- name: unwatched-secret-key-rotated-after-an-edit
  object: secret
  watch: [/data/user]
  then:
  - {edit: {/data/password: eA==}, calls: 0}
  - {desire: {/stringData/password: two}, expect: {/data/password: dHdv}}
