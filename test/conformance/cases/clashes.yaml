# The server refuses our value while one that desired lacks is there. The least that is in the way goes.
cases:

# The defaulted rollingUpdate is nobody's, and is forbidden with the new type.
- name: strategy-becomes-recreate
  object: deployment
  then:
  - {desire: {/spec/strategy: {type: Recreate}}, expect: {/spec/strategy: {type: Recreate}}}

# A StatefulSet defaults rollingUpdate too, under updateStrategy, and OnDelete forbids it.
- name: stateful-strategy-becomes-on-delete
  object: statefulset
  then:
  - {desire: {/spec/updateStrategy: {type: OnDelete}}, expect: {/spec/updateStrategy: {type: OnDelete}}}

# A volume has one source, so the empty old one has to go.
- name: volume-changes-its-source
  object: deployment
  with: {$pod/volumes: [{name: v, emptyDir: {}}]}
  first: {expect: {$pod/volumes/0/emptyDir: {}}}
  then:
  - {desire: {$pod/volumes: [{name: v, configMap: {name: c}}]}, expect: {$pod/volumes/0/emptyDir: null, $pod/volumes/0/configMap/name: c}}

# A variable cannot have both value and valueFrom, and their other variable is not in the way.
- name: variable-given-another-source
  object: deployment
  then:
  - {edit: {$c/env/-: {name: THEIRS, value: x}}, by: injector}
  - edit: {$c/env/0: {name: A, valueFrom: {fieldRef: {fieldPath: metadata.name}}}}
    expect: {$c/env/0: {name: A, value: a}, $c/env/2/name: THEIRS}

# A probe has one handler, so ours comes back only if theirs goes.
- name: probe-given-another-handler
  object: deployment
  with: {$c/livenessProbe: {httpGet: {port: 8080}}}
  then:
  - {edit: {$c/livenessProbe: {exec: {command: ["true"]}}}, expect: {$c/livenessProbe/exec: null, $c/livenessProbe/httpGet/port: 8080}}

# Their handler is in the way, and their timeout beside it is not.
- name: mended-probe-keeps-a-tuned-timeout
  object: deployment
  with: {$c/livenessProbe: {httpGet: {port: 8080}}}
  then:
  - {edit: {$c/livenessProbe: {tcpSocket: {port: 1}, timeoutSeconds: 9}}, expect: {$c/livenessProbe/tcpSocket: null, $c/livenessProbe/timeoutSeconds: 9}}

# Our request exceeds their limit for CPU, and has nothing to do with the one for memory.
- name: mend-removes-only-the-limit-in-the-way
  object: deployment
  with: {$c/resources: {requests: {cpu: 100m}}}
  then:
  - {edit: {$c/resources/limits: {cpu: 200m, memory: 1Gi}}, by: admin, calls: 0}
  - {desire: {$c/resources/requests/cpu: 500m}, expect: {$c/resources: {requests: {cpu: 500m}, limits: {memory: 1Gi}}}}

# The change has a clash and an invalid label. Nothing may be removed for a write that fails anyway.
- name: mend-then-rejection-harms-nothing
  object: deployment
  then:
  - {desire: {/spec/strategy: {type: Recreate}, /metadata/labels/version: "1.0+build"}, fails: true, keep: [/spec, /metadata/annotations]}

# A budget has one of the two bounds, and ours is a zero.
- name: budget-given-its-other-bound
  object: budget
  then:
  - {edit: {/spec/maxUnavailable: null, /spec/minAvailable: 1}, expect: {/spec/maxUnavailable: 0}}

# The rule compares two numbers, and the refusal names ours.
- name: autoscaler-minimum-blocks-our-maximum
  object: autoscaler
  then:
  - {edit: {/spec/minReplicas: 8, /spec/maxReplicas: 10}, expect: {/spec/maxReplicas: 5}}

# Their source ranges are forbidden with the type that we put back.
- name: service-made-a-balancer-with-source-ranges
  object: service
  with: {/spec/type: ClusterIP}
  then:
  - {edit: {/spec/type: LoadBalancer, /spec/loadBalancerSourceRanges: [10.0.0.0/8]}, expect: {/spec/type: ClusterIP}}

# What is in the way lies in another top-level field.
- name: key-moved-to-binary-data
  object: configmap
  then:
  - {edit: {/data/a: null, /binaryData: {a: eA==}}, expect: {/data/a: "1"}}

# Their size limit keeps the old source alive, beside which the new one is refused.
- name: tuned-scratch-volume-becomes-a-claim
  object: deployment
  with: {$pod/volumes: [{name: v, emptyDir: {}}]}
  then:
  - {edit: {$pod/volumes/0/emptyDir/sizeLimit: 1Gi}, calls: 0}
  - {desire: {$pod/volumes/0: {name: v, persistentVolumeClaim: {claimName: c}}}, expect: {$pod/volumes/0/emptyDir: null}}

# Their maxSurge keeps the struct alive that the new type forbids.
- name: tuned-rolling-update-becomes-recreate
  object: deployment
  with: {/spec/strategy: {type: RollingUpdate, rollingUpdate: {}}}
  then:
  - {edit: {/spec/strategy/rollingUpdate/maxSurge: 1}, calls: 0}
  - {desire: {/spec/strategy: {type: Recreate}}, expect: {/spec/strategy: {type: Recreate}}}

# Here a CEL rule makes the union, and no Go type tells of it.
- name: tuned-arm-of-a-custom-union-is-left
  object: widget
  with: {/spec/issuer: {selfSigned: {}}}
  then:
  - {edit: {/spec/issuer/selfSigned/crl: x}, calls: 0}
  - {desire: {/spec/issuer: {ca: {secret: s}}}, expect: {/spec/issuer: {ca: {secret: s}}}}
