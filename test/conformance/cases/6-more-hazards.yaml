# More places where a rule that is right for one kind is wrong for the next.
cases:
- name: default-inside-an-empty-object-is-edited
  object: widget
  with: {/spec: {}}
  then:
  - {edit: {/spec/tier: gold}, audit: Intact, calls: 0, keep: [/spec]}
- name: restart-beside-empty-annotations
  object: deployment
  with: {/spec/template/metadata/annotations: {}}
  then:
  - {edit: {/spec/template/metadata/annotations: {restartedAt: now}}, by: kubectl-rollout, audit: Intact, calls: 0, keep: [/spec]}
- name: empty-atomic-values-stay-empty
  object: deployment
  form: unstructured
  with: {$pod/tolerations: [], $pod/nodeSelector: {}}
  first: {calls: 1}
  then:
  - {edit: {$pod/tolerations: [{operator: Exists}]}, audit: Edited, expect: {$pod/tolerations: null}}
  - {edit: {$pod/nodeSelector: {disk: ssd}}, audit: Edited, expect: {$pod/nodeSelector: null}}
- name: empty-keyed-lists-take-additions
  object: widget
  with: {/spec/members: [], /spec/zones: []}
  then:
  - {edit: {/spec/members: [{id: b}], /spec/zones: [west]}, by: other, audit: Intact, calls: 0, keep: [/spec]}
- name: key-left-to-a-custom-default
  object: widget
  with: {/spec/gateways: [{port: 53, protocol: UDP, note: a}, {port: 53, note: b}]}
  ignore: [/spec/gateways/1/note]
  then:
  - {edit: {/spec/gateways/1/note: theirs}, audit: Intact, calls: 0}
  - {edit: {/spec/gateways/0/note: x}, audit: Edited, expect: {/spec/gateways/0/note: a, /spec/gateways/1/note: theirs}}
- name: ignored-index-in-a-custom-keyed-list
  object: widget
  with: {/spec/members: [{id: a, role: lead}, {id: b, role: spare}]}
  ignore: [/spec/members/1/role]
  then:
  - {edit: {/spec/members: [{id: z}, {id: a, role: lead}, {id: b, role: active}]}, by: other, audit: Intact, calls: 0}
  - {edit: {/spec/members/1/role: none}, audit: Edited, expect: {/spec/members: [{id: z}, {id: a, role: lead}, {id: b, role: active}]}}
- name: ignored-by-key-follows-a-reordering
  object: widget
  with: {/spec/rules: [{host: a, weight: 1}, {host: b, weight: 1}]}
  ignore: ["spec.rules[host=b].weight"]
  then:
  - {edit: {/spec/rules/1/weight: 9}, audit: Intact, calls: 0}
  - {desire: {/spec/rules: [{host: b, weight: 1}, {host: a, weight: 1}]}, expect: {/spec/rules: [{host: b, weight: 9}, {host: a, weight: 1}]}}
- name: only-field-of-a-struct-is-ignored
  object: deployment
  with: {$c/securityContext: {runAsUser: 1}}
  ignore: ["spec.template.spec.containers[*].securityContext.runAsUser"]
  then:
  - {edit: {$c/securityContext/runAsUser: 2}, audit: Intact, calls: 0}
  - {desire: {$c/image: "web:2"}, expect: {$c/securityContext/runAsUser: 2}}
  - {edit: {$c/securityContext: null}, audit: Intact, calls: 0}
  - {desire: {$pod/containers/-: {name: new, image: new, securityContext: {runAsUser: 3}}}, expect: {$pod/containers/1/securityContext/runAsUser: 3, $c/securityContext: null}}
- name: ignored-string-data
  object: secret
  ignore: [stringData.password]
  then:
  - {desire: {/stringData/password: two}, calls: 0}
  - {edit: {/data/password: dHdv}, audit: Intact, calls: 0}
  - {desire: {/stringData/user: root}, expect: {/data: {user: cm9vdA==, password: dHdv}}}
- name: ignored-value-of-another-applier-is-not-shared
  object: deployment
  ignore: [metadata.labels.tier]
  then:
  - {apply: {metadata: {labels: {tier: gold}}}, by: other, calls: 0}
  - {desire: {$c/image: "web:2"}, expect: {/metadata/labels/tier: gold}}
  - {apply: {}, by: other, expect: {/metadata/labels/tier: null}}
- name: ignored-service-account
  object: deployment
  with: {$pod/serviceAccountName: first}
  ignore: [$pod/serviceAccountName]
  then:
  - {edit: {$pod/serviceAccountName: second}, audit: Intact, calls: 0}
  - {desire: {$c/image: "web:2"}, expect: {$pod/serviceAccountName: second}}
- name: watched-repair-inside-an-atomic-list
  object: ingress
  watch: [/spec/rules/0/host]
  then:
  - {edit: {/spec/rules/0/http/paths/0/path: /v2, /spec/rules/0/host: b.conformance.test}, audit: Edited,
     expect: {/spec/rules/0/host: a.conformance.test, /spec/rules/0/http/paths/0/path: /v2}}
- name: watched-index-survives-an-unwatched-deletion
  object: deployment
  watch: [$c/env/1/value]
  then:
  - {edit: {$c/env/0: null}, audit: Intact, calls: 0}
  - {edit: {$c/env/0/value: x}, audit: Edited, expect: {$c/env: [{name: B, value: b}]}}
  - {edit: {$c/env/0/value: z}, audit: Edited, expect: {$c/env: [{name: B, value: b}]}}
- name: variable-given-again-by-hand
  object: deployment
  then:
  - {edit: {$c/env/-: {name: A, value: override}}, audit: Edited, expect: {$c/env/2: null}}
- name: variable-that-sees-its-earlier-self
  object: deployment
  with: {$c/env: [{name: A, value: x}, {name: A, value: "$(A):y"}]}
  first: {calls: 1, expect: {$c/env: [{name: A, value: x}, {name: A, value: "$(A):y"}]}}
  then:
  - {edit: {$c/env/0/value: z}, audit: Edited, expect: {$c/env/0/value: x}}
- name: pull-secret-given-twice
  object: deployment
  with: {$pod/imagePullSecrets: [{name: a}, {name: a}]}
  first: {calls: 1, expect: {$pod/imagePullSecrets: [{name: a}]}}
- name: mend-removes-only-the-limit-in-the-way
  object: deployment
  with: {$c/resources: {requests: {cpu: 100m}}}
  then:
  - {edit: {$c/resources/limits: {cpu: 200m, memory: 1Gi}}, by: admin, calls: 0}
  - {desire: {$c/resources/requests/cpu: 500m}, expect: {$c/resources: {requests: {cpu: 500m}, limits: {memory: 1Gi}}}}
- name: mended-probe-keeps-a-tuned-timeout
  object: deployment
  with: {$c/livenessProbe: {httpGet: {port: 8080}}}
  then:
  - {edit: {$c/livenessProbe: {tcpSocket: {port: 1}, timeoutSeconds: 9}}, expect: {$c/livenessProbe/tcpSocket: null, $c/livenessProbe/timeoutSeconds: 9}}
- name: unnamed-port-renumbered
  object: service
  with: {/spec/ports: [{port: 80}]}
  then:
  - {edit: {/spec/ports/0/port: 81}, expect: {/spec/ports/0/port: 80, /spec/ports/1: null}}
- name: sidecar-is-no-renamed-container
  object: deployment
  with: {$pod/containers/-: {name: helper, image: helper}}
  then:
  - {edit: {$pod/containers/1: {name: debug, image: debug}}, expect: {$pod/containers/2/name: helper, $pod/containers/1/name: debug}}
- name: probe-removed-after-a-takeover
  object: deployment
  with: {$c/readinessProbe: {httpGet: {port: 8080}}, $pod/volumes: [{name: v, configMap: {name: c}}]}
  existing: {by: kubectl-create}
  then:
  - desire: {$c/readinessProbe: null, $pod/volumes: [{name: v, emptyDir: {}}]}
    expect: {$c/readinessProbe: null, $pod/volumes: [{name: v, emptyDir: {}}]}
- name: label-removed-beside-anothers
  object: deployment
  with: {/spec/template/metadata/annotations: {ours: a}}
  existing: {by: kubectl-create}
  then:
  - {edit: {/spec/template/metadata/annotations/theirs: b}, by: kubectl-rollout, calls: 0}
  - {desire: {/spec/template/metadata/annotations: null}, expect: {/spec/template/metadata/annotations: {theirs: b}}}
- name: headless-service-cannot-gain-an-address
  object: service
  with: {/spec/clusterIP: None}
  then:
  - {desire: {/spec/clusterIP: null}, fails: true, keep: [/spec, /metadata/annotations]}
- name: stateful-strategy-becomes-on-delete
  object: statefulset
  then:
  - {desire: {/spec/updateStrategy: {type: OnDelete}}, expect: {/spec/updateStrategy: {type: OnDelete}}}
- name: aggregated-role-with-empty-rules
  object: role
  with: {/rules: [], /aggregationRule: {clusterRoleSelectors: [{matchLabels: {a: b}}]}}
  then:
  - {edit: {/rules: [{apiGroups: [""], resources: [pods], verbs: [get]}]}, by: aggregator, keep: [/rules], calls: 0}
- name: claim-with-an-empty-volume-name
  object: claim
  with: {/spec/volumeName: ""}
  then:
  - {edit: {/spec/volumeName: pv-1}, by: kube-controller-manager, audit: Intact, calls: 0}
- name: label-repaired-after-a-create-only-webhook
  object: job
  with: {/metadata/labels: {mutate: mirror-on-create, app: run}}
  then:
  - {edit: {/metadata/labels/app: other}, action: Repaired, expect: {/metadata/labels/app: run, $c/image: "mirror/run:1"}}
- name: controller-drops-a-zero-inside-an-atomic-list
  object: widget
  with: {/spec/rules: [{host: a, note: ""}]}
  then:
  - {rival: {/spec/rules/0/note: null}, calls: 6, expect: {/spec/rules: [{host: a, weight: 1}]}}
  - {edit: {/spec/rules/0/host: b}, audit: Edited, expect: {/spec/rules/0/host: a}}
- name: rival-that-drops-more-than-a-zero-is-fought
  object: widget
  with: {/spec/balancer: {enabled: false}}
  then:
  - {rival: {/spec/balancer/enabled: null, /spec/size: null}, calls: 8}
  - {expect: {/spec/balancer/enabled: false, /spec/size: 1}}
- name: rival-rewrites-the-hash
  object: configmap
  then:
  - {rival: {/metadata/annotations/operator.conformance.test~1last-applied-hash: "12345"}, calls: 8}
- name: corrupt-annotations-are-healed
  object: configmap
  then:
  - {edit: {/metadata/annotations/operator.conformance.test~1last-applied-hash: "v1:zz"}, audit: Unverifiable}
  - edit: {/metadata/annotations/operator.conformance.test~1live-check: "{"}
    audit: Unverifiable
    action: Stamped
- name: newer-format-is-restamped
  object: configmap
  then:
  - {edit: {/metadata/annotations/operator.conformance.test~1live-check: '{"v":2,"live":[1]}'}, audit: Unverifiable}
  - {edit: {/metadata/annotations/operator.conformance.test~1live-check: '{"v":1,"ignore":["a["]}'}, audit: Unverifiable}
- name: edited-and-put-back-by-hand
  object: configmap
  then:
  - {edit: {/data/a: "9"}, hold: true}
  - {edit: {/data/a: "1"}, hold: true}
  - {edit: {/metadata/labels: {x: z}}, action: Unchanged, keep: [/data]}
- name: paused-object-is-left-alone
  object: configmap
  then:
  - {edit: {/metadata/annotations/operator.conformance.test~1paused: why, /data/a: "9"}, hold: true}
  - {rival: {/data/a: "9"}, action: Skipped, calls: 0, keep: [/data]}
  - {edit: {/metadata/annotations/operator.conformance.test~1paused: null}, action: Repaired, expect: {/data/a: "1"}}
- name: hidden-object-of-another-controller-is-refused
  object: configmap
  with: {/metadata/ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: us, uid: "1", controller: true}]}
  existing: {by: other, with: {/metadata/ownerReferences/0/uid: "2"}}
  first: {hidden: true, fails: true, keep: [/metadata/ownerReferences, /metadata/annotations]}
- name: hashstructure-claim-keeps-what-cannot-change
  object: claim
  existing: {by: hash-only}
  first: {calls: 0}
  then:
  - {edit: {/spec/volumeName: pv-1}, by: manager, calls: 0}
  - {desire: {/metadata/labels: {a: b}}, expect: {/spec/volumeName: pv-1, /metadata/labels/a: b}}
- name: hashstructure-secret-is-restamped
  object: secret
  existing: {by: hash-only}
  first: {action: Stamped, keep: [/data]}
- name: exact-labels-and-annotations
  object: configmap
  exact: [metadata.labels, metadata.annotations]
  then:
  - {edit: {/metadata/labels: {a: b}, /metadata/annotations/note: x}, audit: Edited, expect: {/metadata/labels: null, /metadata/annotations/note: null}}
- name: ignore-wins-over-exact
  object: configmap
  exact: [data]
  ignore: [data.theirs]
  then:
  - {edit: {/data/theirs: x}, audit: Intact, calls: 0}
  - {edit: {/data/stray: x}, audit: Edited, expect: {/data: {a: "1", b: "2", theirs: x}}}
- name: empty-secret-value
  object: secret
  with: {/stringData/empty: ""}
  first: {calls: 1, expect: {/data/empty: ""}}
  then:
  - {edit: {/data/empty: eA==}, audit: Edited, expect: {/data/empty: ""}}
- name: text-that-yaml-would-change
  object: configmap
  with: {/data/a: "next\x85line \x7f\x9b\ufeff\uffff\u2028\U0001F600\U000E0001 <&>"}
  first: {calls: 1, expect: {/data/a: "next\x85line \x7f\x9b\ufeff\uffff\u2028\U0001F600\U000E0001 <&>"}}
