# Someone else changes what the operator has set. It is put back.
cases:

# Desired is the same as before, so a hash of desired alone misses the edit.
- name: image-edited
  object: deployment
  then:
  - {edit: {$c/image: "other:1"}, audit: Edited, action: Repaired, calls: 1, expect: {$c/image: "web:1"}}

# A deletion leaves no manager behind, and the variable has to return to its place.
- name: variable-deleted
  object: deployment
  then:
  - {edit: {$c/env/0: null}, audit: Edited, expect: {$c/env: [{name: A, value: a}, {name: B, value: b}]}}

# No value and no owner changes, but the order of variables is content.
- name: variables-swapped
  object: deployment
  then:
  - {edit: {$c/env: [{name: B, value: b}, {name: A, value: a}]}, audit: Edited, expect: {$c/env/0/name: A}}

# What the operator remembers of the object must not keep it from being created again.
- name: object-deleted
  object: configmap
  then:
  - {delete: true, action: Created, expect: {/data/a: "1"}}

# Anyone can choose a manager's name, so the name proves nothing.
- name: edited-under-the-operators-own-name
  object: configmap
  then:
  - {edit: {/data/a: "9"}, by: operator.conformance.test, audit: Edited, expect: {/data/a: "1"}}

# The list is atomic, so an added rule changes our value, and here it grants more rights.
- name: rule-appended-to-a-role
  object: role
  then:
  - {edit: {/rules/-: {apiGroups: [""], resources: [secrets], verbs: ["*"]}}, audit: Edited, expect: {/rules/1: null}}

# A Service's selector is an atomic map, and one more key cuts off its pods.
- name: key-added-to-a-selector
  object: service
  then:
  - {edit: {/spec/selector/tier: none}, audit: Edited, expect: {/spec/selector: {app: web}}}

# In a custom resource, only managedFields shows that the map is atomic.
- name: key-added-to-a-custom-selector
  object: widget
  with: {/spec/selector: {app: web}}
  then:
  - {edit: {/spec/selector/tier: none}, audit: Edited, expect: {/spec/selector: {app: web}}}

# All that desired sets is still there, but the policy now admits every namespace.
- name: field-added-inside-an-atomic-list
  object: networkpolicy
  then:
  - {edit: {/spec/ingress/0/from/0/namespaceSelector: {}}, audit: Edited, expect: {/spec/ingress/0/from: [{podSelector: {}}]}}

# These items consist of little but their keys, and their loss is an edit like any other.
- name: pull-secret-and-owner-removed
  object: daemonset
  with:
    $pod/imagePullSecrets: [{name: registry}]
    /metadata/ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: us, uid: "1", controller: true}]
  then:
  - {edit: {$pod/imagePullSecrets: null}, audit: Edited, expect: {$pod/imagePullSecrets: [{name: registry}]}}
  - {edit: {/metadata/ownerReferences: null}, audit: Edited, expect: {/metadata/ownerReferences/0/name: us}}

# The field has another owner now but our value, so there is nothing to repair.
- name: edited-and-put-back-by-hand
  object: configmap
  then:
  - {edit: {/data/a: "9"}, hold: true}
  - {edit: {/data/a: "1"}, hold: true}
  - {edit: {/metadata/labels: {x: z}}, action: Unchanged, keep: [/data]}
