# Desired drops a struct or a map entry in which another manager owns something.
cases:
- name: tuned-scratch-volume-becomes-a-claim
  object: deployment
  with: {$pod/volumes: [{name: v, emptyDir: {}}]}
  then:
  - {edit: {$pod/volumes/0/emptyDir/sizeLimit: 1Gi}, calls: 0}
  - {desire: {$pod/volumes/0: {name: v, persistentVolumeClaim: {claimName: c}}}, expect: {$pod/volumes/0/emptyDir: null}}
- name: tuned-rolling-update-becomes-recreate
  object: deployment
  with: {/spec/strategy: {type: RollingUpdate, rollingUpdate: {}}}
  then:
  - {edit: {/spec/strategy/rollingUpdate/maxSurge: 1}, calls: 0}
  - {desire: {/spec/strategy: {type: Recreate}}, expect: {/spec/strategy: {type: Recreate}}}
- name: rolling-update-becomes-recreate-after-a-takeover
  object: deployment
  with: {/spec/strategy: {rollingUpdate: {}}}
  existing: {by: old}
  then:
  - {desire: {/spec/strategy: {type: Recreate}}, expect: {/spec/strategy: {type: Recreate}}}
- name: tuned-arm-of-a-custom-union-is-left
  object: widget
  with: {/spec/issuer: {selfSigned: {}}}
  then:
  - {edit: {/spec/issuer/selfSigned/crl: x}, calls: 0}
  - {desire: {/spec/issuer: {ca: {secret: s}}}, expect: {/spec/issuer: {ca: {secret: s}}}}
- name: entry-that-is-invalid-without-our-field
  object: widget
  with: {/spec/pools: {a: {size: 1}, b: {size: 2}}}
  then:
  - {edit: {/spec/pools/b/note: x}, calls: 0}
  - {desire: {/spec/pools/b: null}, expect: {/spec/pools/b: null}}
- name: entry-left-to-another-is-no-longer-ours
  object: widget
  with: {/spec/groups: {a: {size: 1}, b: {size: 2}}}
  then:
  - {edit: {/spec/groups/b/note: x}, calls: 0}
  - {desire: {/spec/groups/b: null}, expect: {/spec/groups/b: {kind: std, note: x}}}
  - {edit: {/spec/groups/b: null}, audit: Intact, calls: 0}
- name: entry-that-our-own-patch-added
  object: widget
  with: {/spec/zones: [a]}
  then:
  - {desire: {/spec/zones: [], /spec/groups: {a: {size: 1}, b: {size: 2}}}}
  - {desire: {/spec/groups/b: null}, expect: {/spec/groups/b: null}}
- name: behavior-that-a-mended-repair-restored
  object: autoscaler
  then:
  - {edit: {/spec/minReplicas: 8, /spec/maxReplicas: 10, /spec/behavior: null}, expect: {/spec/maxReplicas: 5}}
  - {desire: {/spec/behavior: null}, expect: {/spec/behavior: null}}
- name: behavior-dropped-after-a-takeover
  object: autoscaler
  existing: {by: old}
  then:
  - {desire: {/spec/behavior: null}, expect: {/spec/behavior: null}}
- name: entries-dropped-after-a-takeover
  object: widget
  with: {/spec/groups: {a: {size: 1}, b: {size: 2}}, /spec/pools: {a: {size: 1}}}
  existing: {by: old}
  then:
  - {desire: {/spec/groups/b: null}, expect: {/spec/groups/b: null}}
  - {desire: {/spec/groups: null, /spec/pools: null}, expect: {/spec/groups: null, /spec/pools: null}}
- name: entry-dropped-after-a-restore
  object: widget
  with: {/spec/groups: {a: {size: 1}, b: {size: 2}}}
  then:
  - {edit: {/metadata/managedFields: [{}], /metadata/labels: {restored-from: backup}}}
  - {desire: {/spec/groups/b: null}, expect: {/spec/groups/b: null}}
- name: founders-own-value-is-no-default
  object: widget
  with: {/spec/groups: {a: {size: 1}, b: {size: 2}}}
  existing: {by: old, with: {/spec/groups/a/kind: fast, /spec/groups/c: {}}}
  then:
  - {desire: {/spec/groups: null}, expect: {/spec/groups: {a: {kind: fast}, c: {kind: std}}}}
- name: founders-required-value-holds-only-its-own-entry
  object: widget
  with: {/spec/groups: {a: {size: 1}, b: {size: 2}}, /spec/pools: {a: {note: x}}}
  existing: {by: old, with: {/spec/pools/a/size: 3}}
  then:
  - {desire: {/spec/groups/b: null, /spec/pools/a: null}, expect: {/spec/groups/b: null, /spec/pools/a: {size: 3, kind: std}}}
