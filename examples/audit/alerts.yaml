# Prometheus rules on the metrics of an operator that uses hashdrift.
# For the Prometheus Operator, put these groups under the spec of a PrometheusRule.
groups:
- name: hashdrift
  rules:
  - alert: HashdriftObjectFailing
    expr: sum by (owner, kind) (hashdrift_objects{state="failing"}) > 0
    for: 15m
    labels: {severity: warning}
    annotations:
      summary: "{{ $labels.owner }} cannot write an object of kind {{ $labels.kind }}. Its log has the error."
  - alert: HashdriftFight
    expr: sum by (owner, kind) (hashdrift_objects{state="backed_off"}) > 0
    for: 10m
    labels: {severity: warning}
    annotations:
      summary: "Another manager keeps undoing what {{ $labels.owner }} writes to an object of kind {{ $labels.kind }}. The BackedOff event names it."
  - alert: HashdriftPauseForgotten
    expr: sum by (owner, kind) (hashdrift_objects{state="paused"}) > 0
    for: 24h
    labels: {severity: warning}
    annotations:
      summary: "Objects of kind {{ $labels.kind }} have been paused for {{ $labels.owner }} for a day. Run kubectl drift audit -A --findings."
  - alert: HashdriftEditPutBack
    expr: sum by (owner, kind) (increase(hashdrift_decisions_total{action="Repaired"}[15m])) > 0
    labels: {severity: info}
    annotations:
      summary: "{{ $labels.owner }} put back an edit to an object of kind {{ $labels.kind }}. Run kubectl drift audit -A --findings --since 1h."
