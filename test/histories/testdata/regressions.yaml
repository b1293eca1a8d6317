# The shortest history for each cause that random histories have found. history.go describes the steps.
# A choice is an index into the slot's values in kinds.go or pod.go. It is 0 if it is left out, and -1 empties the slot.
# A last Ensure follows every history.

- name: addition-survives-a-restore
  reason: The tool that restores an object holds all of its fields, and that does not make another manager's key ours to delete.
  history:
    kind: ConfigMap
    steps:
    - {op: ensure}
    - {op: edit, slot: data.theirs, via: update}
    - {op: restore, via: backup-tool}
    - {op: ensure}
    - {op: want, slot: data.a}

- name: removal-lands-after-a-restore
  reason: Rules that desired drops must go, although kubectl has held them since it created the object from a saved copy.
  history:
    kind: Role
    steps:
    - {op: want, slot: rules}
    - {op: ensure}
    - {op: restore, via: kubectl-create}
    - {op: ensure}
    - {op: want, slot: rules, choice: -1}

- name: edited-then-dropped
  reason: A field that someone edits and desired then drops must go, or this policy would allow all traffic for good.
  history:
    kind: NetworkPolicy
    steps:
    - {op: want, slot: spec.ingress}
    - {op: ensure}
    - {op: edit, slot: spec.ingress, choice: 1, via: update}
    - {op: want, slot: spec.ingress, choice: -1}

- name: undo-brings-back-a-removed-field
  reason: A field that we removed is nobody's addition when an undo brings it back, so the container must not stay privileged.
  history:
    kind: Deployment
    steps:
    - {op: want, slot: "spec.template.spec.containers[name=app].securityContext.privileged", choice: 1}
    - {op: ensure}
    - {op: want, slot: "spec.template.spec.containers[name=app].securityContext.privileged", choice: -1}
    - {op: ensure}
    - {op: restore, via: kubectl-replace, at: 1}

- name: similar-sidecar-is-no-rename
  reason: Another manager's sidecar must stay, although it has the same arguments as a container that we add.
  history:
    kind: Deployment
    steps:
    - {op: ensure}
    - {op: edit, slot: "spec.template.spec.containers[name=logs]", choice: 1, via: apply}
    - {op: edit, slot: "spec.template.spec.containers[name=app].image", choice: 1, via: strategic}
    - {op: want, slot: "spec.template.spec.containers[name=side]", choice: 1}

- name: own-patch-holds-no-replica-count
  reason: Our own patch is not another manager, so a count of 0 that desired drops must go.
  history:
    kind: Deployment
    steps:
    - {op: ensure}
    - {op: want, slot: spec.replicas, choice: 1}
    - {op: want, slot: spec.strategy}
    - {op: ensure}
    - {op: want, slot: spec.replicas, choice: -1}

- name: pull-policy-follows-the-image
  reason: The default imagePullPolicy depends on the image's tag, so the old default must go when the tag becomes latest.
  history:
    kind: Deployment
    steps:
    - {op: ensure}
    - {op: want, slot: "spec.template.spec.containers[name=app].image", choice: 2}

- name: empty-selector-is-repaired-after-a-restore
  reason: The empty selector of a typed default-deny policy is a value, so an edit to it must be repaired after a restore too.
  history:
    kind: NetworkPolicy
    typed: true
    steps:
    - {op: ensure}
    - {op: edit, slot: spec.podSelector, choice: 1, via: merge}
    - {op: restore, via: backup-tool}

- name: union-clash-without-managed-fields
  reason: The other arm of a union is a clash and not an immutable field, also when the object has no managedFields.
  history:
    kind: PodDisruptionBudget
    steps:
    - {op: want, slot: spec.minAvailable}
    - {op: ensure}
    - {op: edit, slot: spec.minAvailable, choice: 2, via: update}
    - {op: restore, via: strip}

- name: failed-ensure-changes-nothing
  reason: An Ensure that the server refuses must not leave a part of its work behind.
  history:
    kind: Service
    steps:
    - {op: want, slot: spec.ipFamilyPolicy}
    - {op: ensure}
    - {op: edit, slot: spec.type, choice: 3, via: merge}
    - {op: want, slot: spec.type, choice: 5}

- name: string-data-survives-our-last-key
  reason: A key that another manager applied as stringData has no owner under data, and must still stay when our last key goes.
  history:
    kind: Secret
    steps:
    - {op: want, slot: data.a}
    - {op: ensure}
    - {op: edit, slot: stringData.c, via: apply}
    - {op: want, slot: data.a, choice: -1}

- name: string-data-edit-is-seen
  reason: An apply of stringData changes our value without taking its ownership, and Verify must still see the edit.
  history:
    kind: Secret
    steps:
    - {op: want, slot: stringData.c}
    - {op: ensure}
    - {op: edit, slot: stringData.c, choice: 1, via: apply}

- name: string-data-addition-under-exact
  reason: Exact must remove a key that another manager applied as stringData.
  history:
    kind: Secret
    option: exact
    steps:
    - {op: want, slot: data.a}
    - {op: ensure}
    - {op: edit, slot: stringData.c, via: apply}

- name: ownership-lost-behind-a-stripped-cache
  reason: An edit that is put back leaves the field with another manager, which a stripped cache cannot show. Its removal must still land.
  history:
    kind: RoleBinding
    cache: stripped
    steps:
    - {op: want, slot: subjects}
    - {op: ensure}
    - {op: edit, slot: subjects, choice: 1, via: update}
    - {op: edit, slot: subjects, via: update}
    - {op: ensure}
    - {op: want, slot: subjects, choice: -1}

- name: edit-beside-a-refused-change
  reason: The edit is put back although the server refuses the change, and no part of that change lands.
  history:
    kind: Service
    steps:
    - {op: want, slot: spec.selector}
    - {op: ensure}
    - {op: want, slot: spec.type, choice: 6}
    - {op: want, slot: metadata.labels.tier}
    - {op: edit, slot: spec.selector, choice: 1, via: update}
