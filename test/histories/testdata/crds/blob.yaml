# A Blob has no schema, so the server keeps whatever it is sent.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: blobs.stress.test}
spec:
  group: stress.test
  scope: Namespaced
  names: {kind: Blob, plural: blobs}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            x-kubernetes-preserve-unknown-fields: true
