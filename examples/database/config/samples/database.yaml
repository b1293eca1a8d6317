apiVersion: db.example.com/v1alpha1
kind: Database
metadata:
  name: orders
spec:
  version: "1.0"
  replicas: 2
  storage: 1Gi
  tlsSecretName: orders-tls
