apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.conformance.test}
spec:
  group: conformance.test
  scope: Namespaced
  names: {plural: widgets, kind: Widget}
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
            properties:
              size: {type: integer}
              ratio: {type: number}
              version: {type: string}
              tier: {type: string, default: basic}
              public: {type: boolean, default: true}
              balancer: {type: object, properties: {enabled: {type: boolean}}}
              selector: {type: object, x-kubernetes-map-type: atomic, additionalProperties: {type: string}}
              values: {type: object, x-kubernetes-preserve-unknown-fields: true}
              zones: {type: array, x-kubernetes-list-type: set, items: {type: string}}
              rules:
                type: array
                items: {type: object, properties: {host: {type: string}, weight: {type: integer, default: 1}, note: {type: string}}}
              gateways:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [port, protocol]
                items:
                  type: object
                  required: [port]
                  properties: {port: {type: integer}, protocol: {type: string, default: TCP}, note: {type: string}}
              members:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [id]
                items: {type: object, required: [id], properties: {id: {type: string}, role: {type: string}}}
              opt: {type: object, nullable: true, properties: {a: {type: string}}}
              groups:
                type: object
                additionalProperties: {type: object, properties: {size: {type: integer}, kind: {type: string, default: std}, note: {type: string}}}
              pools:
                type: object
                additionalProperties: {type: object, required: [size], properties: {size: {type: integer}, kind: {type: string, default: std}, note: {type: string}}}
              issuer:
                type: object
                x-kubernetes-validations: [{rule: "has(self.selfSigned) != has(self.ca)"}]
                properties:
                  selfSigned: {type: object, properties: {crl: {type: string}}}
                  ca: {type: object, properties: {secret: {type: string}}}
