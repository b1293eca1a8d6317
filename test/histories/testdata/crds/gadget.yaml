# A Gadget has defaults, a union, and each sort of list and map.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: gadgets.stress.test}
spec:
  group: stress.test
  scope: Namespaced
  names: {kind: Gadget, plural: gadgets}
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
              size: {type: integer, default: 1}
              note: {type: string}
              enabled: {type: boolean, default: true}
              ratio: {type: number}
              args: {type: array, items: {type: string}}
              tags: {type: array, x-kubernetes-list-type: set, items: {type: string}}
              params: {type: object, additionalProperties: {type: string}}
              match: {type: object, x-kubernetes-map-type: atomic, additionalProperties: {type: string}}
              steps:
                type: array
                x-kubernetes-list-type: atomic
                items: {type: object, properties: {run: {type: string}, retries: {type: integer, default: 3}}}
              routes:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name]
                items:
                  type: object
                  required: [name]
                  properties: {name: {type: string}, to: {type: string}, weight: {type: integer, default: 100}}
              ports:
                type: array
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [port, protocol]
                items:
                  type: object
                  required: [port]
                  properties: {port: {type: integer}, protocol: {type: string, default: TCP}, label: {type: string}}
              tls:
                type: object
                required: [secret]
                properties: {secret: {type: string}, mode: {type: string, default: strict}, ca: {type: string}}
              store:
                type: object
                x-kubernetes-validations: [{rule: "!(has(self.s3) && has(self.disk))"}]
                properties:
                  s3: {type: object, properties: {bucket: {type: string}}}
                  disk: {type: object, properties: {path: {type: string}}}
