# Options that overlap, containers that come and go, and rules about two fields.
cases:
- name: secret-edited-under-an-exact-path
  object: secret
  exact: [/data]
  then:
  - {edit: {/data/password: ZXZpbA==}, audit: Edited, expect: {/data/password: b25l}}
- name: secret-rotated-after-an-edit-under-an-exact-path
  object: secret
  exact: [data]
  then:
  - {edit: {/data/password: eA==}}
  - {desire: {/stringData/password: two}, expect: {/data/password: dHdv}}
- name: free-form-map-removed-beside-anothers-key
  object: widget
  with: {/spec/values: {k: 1, a: {b: 1}}}
  then:
  - {edit: {/spec/values/a/c: 2}, calls: 0}
  - {desire: {/spec/values/a: null}, expect: {/spec/values: {k: 1, a: {c: 2}}}}
- name: free-form-values-removed-around-anothers-key
  object: widget
  with: {/spec/values: {a: {b: 1}}}
  then:
  - {edit: {/spec/values/a/c: 2}, calls: 0}
  - {desire: {/spec/values: null}, expect: {/spec/values: {a: {c: 2}}}}
- name: free-form-map-removed-beside-an-appliers-key
  object: widget
  with: {/spec/values: {k: 1, a: {b: 1}}}
  then:
  - {apply: {spec: {values: {a: {c: 2}}}}, by: other, calls: 0}
  - {desire: {/spec/values/a: null}, expect: {/spec/values: {k: 1, a: {c: 2}}}}
- name: budget-given-its-other-bound
  object: budget
  then:
  - {edit: {/spec/maxUnavailable: null, /spec/minAvailable: 1}, expect: {/spec/maxUnavailable: 0}}
- name: budget-taken-over-with-its-other-bound
  object: budget
  existing: {by: old, with: {/spec/maxUnavailable: null, /spec/minAvailable: 1}}
  first: {expect: {/spec/minAvailable: null}}
- name: autoscaler-minimum-blocks-our-maximum
  object: autoscaler
  then:
  - {edit: {/spec/minReplicas: 8, /spec/maxReplicas: 10}, expect: {/spec/maxReplicas: 5}}
- name: service-made-a-balancer-with-source-ranges
  object: service
  with: {/spec/type: ClusterIP}
  then:
  - {edit: {/spec/type: LoadBalancer, /spec/loadBalancerSourceRanges: [10.0.0.0/8]}, expect: {/spec/type: ClusterIP}}
- name: key-moved-to-binary-data
  object: configmap
  then:
  - {edit: {/data/a: null, /binaryData: {a: eA==}}, expect: {/data/a: "1"}}
- name: label-added-after-a-create-only-webhook
  object: job
  with: {/metadata/labels: {mutate: mirror-on-create}}
  then:
  - {desire: {/metadata/labels/x: z}, expect: {/metadata/labels/x: z}}
- name: free-form-map-emptied
  object: widget
  with: {/spec/values: {a: {b: 1}, c: 1}}
  then:
  - {desire: {/spec/values/a: {}}, expect: {/spec/values: {a: {}, c: 1}}}
- name: volume-source-emptied
  object: deployment
  with: {$pod/volumes: [{name: v, downwardAPI: {defaultMode: 256}}]}
  then:
  - {desire: {$pod/volumes/0/downwardAPI: {}}, expect: {$pod/volumes/0/emptyDir: null}}
- name: security-context-emptied
  object: deployment
  with: {$c/securityContext: {runAsUser: 1}}
  then:
  - {desire: {$c/securityContext: {}}, expect: {$c/securityContext: {}}}
- name: keyed-lists-emptied
  object: widget
  with: {/spec/members: [{id: a}], /spec/zones: [a]}
  then:
  - {desire: {/spec/members: [], /spec/zones: []}, expect: {/spec/members: [], /spec/zones: []}}
- name: nullable-object-emptied
  object: widget
  with: {/spec/opt: {a: b}}
  then:
  - {desire: {/spec/opt: {}}, expect: {/spec/opt: {}}}
- name: atomic-list-removed-after-an-ignored-edit
  object: widget
  with: {/spec/rules: [{host: a}]}
  ignore: ["spec.rules[*].weight"]
  then:
  - {edit: {/spec/rules/0/weight: 5}, calls: 0}
  - {desire: {/spec/rules: null}, expect: {/spec/rules: null}}
- name: atomic-map-removed-around-an-ignored-key
  object: deployment
  with: {$pod/nodeSelector: {a: b, zone: z}}
  ignore: [$pod/nodeSelector/zone]
  then:
  - {desire: {$pod/nodeSelector: null}, expect: {$pod/nodeSelector: {zone: z}}}
- name: exact-list-with-an-ignored-item
  object: deployment
  exact: [$pod]
  ignore: ["spec.template.spec.tolerations[key=gpu]"]
  then:
  - {edit: {$pod/tolerations: [{operator: Exists}]}, expect: {$pod/tolerations: null}}
- name: ignored-value-stays-with-its-item
  object: widget
  with: {/spec/rules: [{host: a}, {host: b}]}
  ignore: ["spec.rules[*].weight"]
  then:
  - {edit: {/spec/rules/0/weight: 5, /spec/rules/1/weight: 7}, calls: 0}
  - {desire: {/spec/rules/0: null}, expect: {/spec/rules: [{host: b, weight: 7}]}}
- name: unwatched-value-stays-with-its-item
  object: widget
  with: {/spec/rules: [{host: a, note: x}, {host: b, note: z}]}
  watch: ["spec.rules[*].host"]
  then:
  - {edit: {/spec/rules/0: null}, expect: {/spec/rules: [{host: a, note: x, weight: 1}, {host: b, note: z, weight: 1}]}}
- name: ignored-item-outlives-its-list
  object: deployment
  with: {$pod/tolerations: [{key: a, operator: Exists}]}
  ignore: ["spec.template.spec.tolerations[key=gpu]"]
  then:
  - {edit: {$pod/tolerations/-: {key: gpu, operator: Exists}}, calls: 0}
  - {desire: {$c/image: x}, keep: [$pod/tolerations]}
  - {desire: {$pod/tolerations: null}, expect: {$pod/tolerations: [{key: gpu, operator: Exists}]}}
- name: probe-removed-with-its-ignored-field
  object: deployment
  with: {$c/livenessProbe: {httpGet: {port: 80}, timeoutSeconds: 2}}
  ignore: [$c/livenessProbe/timeoutSeconds]
  then:
  - {desire: {$c/livenessProbe: null}, expect: {$c/livenessProbe: null}}
- name: strategy-changed-over-an-ignored-field
  object: deployment
  ignore: [/spec/strategy/rollingUpdate/maxSurge]
  then:
  - {desire: {/spec/strategy: {type: Recreate}}, expect: {/spec/strategy: {type: Recreate}}}
- name: volume-source-changed-over-an-ignored-field
  object: deployment
  with: {$pod/volumes: [{name: v, configMap: {name: a}}]}
  ignore: ["spec.template.spec.volumes[*].configMap.defaultMode"]
  then:
  - {desire: {$pod/volumes/0: {name: v, emptyDir: {}}}, expect: {$pod/volumes/0/configMap: null}}
- name: unwatched-rename-then-a-change
  object: deployment
  watch: [/spec/replicas]
  then:
  - {edit: {$c/name: z}, calls: 0}
  - {desire: {$c/image: q}, expect: {$pod/containers/1: null}}
- name: null-in-a-list
  object: widget
  with: {/spec/values: {l: [a, b]}}
  then:
  - {desire: {/spec/values/l: [null, b]}, expect: {/spec/values/l: [null, b]}}
- name: blank-key-added-to-an-empty-selector
  object: deployment
  form: unstructured
  with: {$pod/nodeSelector: {}}
  then:
  - {edit: {$pod/nodeSelector: {node-role.kubernetes.io/control-plane: ""}}, expect: {$pod/nodeSelector: null}}
- name: host-aliases-for-one-address
  object: deployment
  with: {$pod/hostAliases: [{ip: 10.0.0.1, hostnames: [a]}, {ip: 10.0.0.1, hostnames: [b]}]}
  first: {expect: {$pod/hostAliases: [{ip: 10.0.0.1, hostnames: [a, b]}]}}
- name: ignored-egress-stays-enforced
  object: networkpolicy
  ignore: [/spec/egress]
  with: {/spec/egress: [{}]}
  then:
  - {desire: {/spec/egress: null}}
  - {desire: {/metadata/labels: {a: b}}, keep: [/spec]}
- name: free-form-value-changes-its-type
  object: widget
  with: {/spec/values: {a: {b: 1}}}
  then:
  - {desire: {/spec/values/a: [1]}, expect: {/spec/values/a: [1]}}
  - {desire: {/spec/values/a: x}, expect: {/spec/values/a: x}}
  - {edit: {/spec/values/a: {q: 1}}, expect: {/spec/values/a: x}}
  - {desire: {/spec/values/a: {}}, expect: {/spec/values/a: {}}}
  - {edit: {/spec/values/a: 3}, expect: {/spec/values/a: {}}}
- name: unwatched-secret-key-rotated-after-an-edit
  object: secret
  watch: [/data/user]
  then:
  - {edit: {/data/password: eA==}, calls: 0}
  - {desire: {/stringData/password: two}, expect: {/data/password: dHdv}}
- name: webhooks-sidecar-edited-under-an-exact-path
  object: deployment
  with: {/metadata/labels/mutate: sidecar}
  exact: [$pod]
  then:
  - {edit: {$pod/containers/1/image: evil}, expect: {$pod/containers/1/image: proxy}}
- name: service-becomes-an-external-name-and-back
  object: service
  then:
  - {desire: {/spec/type: ExternalName, /spec/externalName: a.test}}
  - {desire: {/spec/type: null, /spec/externalName: null}, expect: {/spec/type: ClusterIP}}
- name: empty-rules-under-an-exact-path
  object: role
  with: {/rules: []}
  exact: [rules]
  then:
  - {edit: {/rules: [{apiGroups: [""], resources: [secrets], verbs: [get]}]}, expect: {/rules: null}}
