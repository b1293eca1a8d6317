# Audits the namespace every hour. The Job fails if an object is edited, is added to, is missing from its parent's
# inventory, cannot be verified, or was repaired since the last run. Its log is the table that says which.
apiVersion: batch/v1
kind: CronJob
metadata: {name: drift-audit, namespace: shop}
spec:
  schedule: "0 * * * *"
  concurrencyPolicy: Forbid
  failedJobsHistoryLimit: 24
  jobTemplate:
    spec:
      backoffLimit: 0 # findings do not go away on a second try
      activeDeadlineSeconds: 600
      template:
        spec:
          serviceAccountName: drift-auditor
          restartPolicy: Never
          securityContext: {runAsNonRoot: true, runAsUser: 65532, seccompProfile: {type: RuntimeDefault}}
          containers:
          - name: audit
            image: registry.example.com/kubectl-drift:1 # README.md says how to build it
            args:
            - audit
            - configmaps,persistentvolumeclaims,services,deployments,ingresses
            - --namespace=shop
            - --findings
            - --since=1h
            - --fail-on=edited,missing,added,repaired,unverifiable
            resources:
              requests: {cpu: 100m, memory: 128Mi}
              limits: {memory: 128Mi}
            securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
