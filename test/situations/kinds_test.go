package situations_test

import (
	"fmt"
	"net"
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"
)

// transitions are a first desired object, and the change that makes the second. A plain Update can make each.
var transitions = map[string]struct {
	manifest string
	change   fields
}{
	"Pod": {`{apiVersion: v1, kind: Pod, metadata: {labels: {a: b}}, spec: {tolerations: [{key: k, operator: Exists}], containers: [{name: app, image: "web:1", resources: {limits: {cpu: 1}}}]}}`,
		fields{"/metadata/labels": "{c: d}", "/spec/containers/0/image": "web:2"}},
	"CronJob": {`{apiVersion: batch/v1, kind: CronJob, spec: {schedule: "* * * * *", suspend: true, timeZone: UTC, jobTemplate: {spec: {backoffLimit: 1, ` + jobTemplate + `}}}}`,
		fields{"/spec/suspend": "null", "/spec/timeZone": "null", "/spec/jobTemplate/spec/backoffLimit": "null"}},
	"Service affinity": {`{apiVersion: v1, kind: Service, spec: {selector: {a: b}, sessionAffinity: ClientIP, ports: [{name: a, port: 80, targetPort: 8080}, {name: b, port: 80, protocol: UDP}]}}`,
		fields{"/spec/sessionAffinity": "null", "/spec/ports": "[{name: a, port: 80}]"}},
	"Service type": {`{apiVersion: v1, kind: Service, spec: {type: LoadBalancer, externalTrafficPolicy: Local, ports: [{port: 80}]}}`,
		fields{"/spec/type": "null", "/spec/externalTrafficPolicy": "null"}},
	"Service to a name": {`{apiVersion: v1, kind: Service, spec: {selector: {a: b}, ports: [{port: 80}]}}`,
		fields{"/spec": "{type: ExternalName, externalName: db.lab.test}"}},
	"autoscaler": {`{apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}, minReplicas: 2, maxReplicas: 5,
		behavior: {scaleDown: {stabilizationWindowSeconds: 60}}, metrics: [{type: Resource, resource: {name: memory, target: {type: Utilization, averageUtilization: 50}}}]}}`,
		fields{"/spec/behavior": "null", "/spec/metrics": "null", "/spec/minReplicas": "null"}},
	"budget": {`{apiVersion: policy/v1, kind: PodDisruptionBudget, spec: {minAvailable: 1, selector: {matchLabels: {a: b}}}}`,
		fields{"/spec": "{maxUnavailable: 1, selector: {}}"}},
	"NetworkPolicy": {`{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, spec: {podSelector: {matchLabels: {a: b}}, ingress: [{}], egress: [{ports: [{port: 53}]}]}}`,
		fields{"/spec": "{podSelector: {}}"}},
	"strategy":         {`{apiVersion: apps/v1, kind: Deployment, spec: {` + podTemplate + `}}`, fields{"/spec/strategy": "{type: Recreate}"}},
	"strategy dropped": {`{apiVersion: apps/v1, kind: DaemonSet, spec: {updateStrategy: {type: OnDelete}, ` + podTemplate + `}}`, fields{"/spec/updateStrategy": "null"}},
	"StatefulSet": {`{apiVersion: apps/v1, kind: StatefulSet, spec: {volumeClaimTemplates: ` + claimTemplate + `, updateStrategy: {rollingUpdate: {partition: 2}}, ` + podTemplate + `}}`,
		fields{"/spec/updateStrategy": "{type: OnDelete}"}},
	"pod template": {`{apiVersion: apps/v1, kind: Deployment, spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: b}}, spec: {serviceAccountName: sa,
		volumes: [{name: v, configMap: {name: c}}, {name: w}, {name: x, emptyDir: {medium: Memory}}],
		topologySpreadConstraints: [{maxSkew: 1, topologyKey: z, whenUnsatisfiable: DoNotSchedule}, {maxSkew: 1, topologyKey: z, whenUnsatisfiable: ScheduleAnyway}],
		containers: [{name: app, image: "web:1", livenessProbe: {httpGet: {port: 80}}, readinessProbe: {httpGet: {port: 80}}, lifecycle: {preStop: {httpGet: {port: 80}}}, env: [{name: A, value: a}, ` + nodeName + `]}]}}}}`,
		fields{"$pod/serviceAccountName": "null", "$pod/volumes": "[{name: v, secret: {secretName: s}}, {name: w, configMap: {name: c}}, {name: x, emptyDir: {}}]", "$pod/topologySpreadConstraints/0": "null",
			"$c/livenessProbe": "{tcpSocket: {port: 80}}", "$c/readinessProbe": "null", "$c/lifecycle": "null", "$c/env": "[{name: NODE, value: b}, {name: A, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}]"}},
	"LimitRange": {`{apiVersion: v1, kind: LimitRange, spec: {limits: [{type: Container, max: {cpu: 2, memory: 1Gi}}]}}`, fields{"/spec/limits": "[{type: Container, max: {cpu: 1}}]"}},
	"Ingress": {`{apiVersion: networking.k8s.io/v1, kind: Ingress, spec: {tls: [{secretName: a}], defaultBackend: {service: {name: a, port: {number: 80}}}}}`,
		fields{"/spec": "{defaultBackend: {service: {name: a, port: {name: http}}}}"}},
}

// Whatever came before, a change leaves the spec that a new object would have, and the object rests.
func TestEachKindAfterEachHistory(t *testing.T) {
	t.Parallel()
	restored := func(s *scene, first *object) {
		s.lands(first)
		s.restore(first, "backup-tool", nil)
		s.restart()
	}
	histories := map[string]func(*scene, *object){
		"plain":    func(s *scene, first *object) { s.lands(first) },
		"restored": restored,
		"restored and seen": func(s *scene, first *object) {
			restored(s, first)
			s.rests(first)
		},
		"adopted": func(s *scene, first *object) {
			s.create(first, oldCode)
			s.upgrade(adopt)
			s.landsAs(drift.Stamped, first)
		},
		"adopted with the change": func(s *scene, first *object) {
			s.create(first, oldCode)
			s.upgrade(adopt)
		},
		"no managedFields": func(s *scene, first *object) {
			s.lands(first)
			s.edit(first, "kubectl", fields{"/metadata/managedFields": "[{}]"})
		},
		"Exact and restored": func(s *scene, first *object) {
			s.upgrade(drift.Exact("spec"))
			restored(s, first)
		},
	}
	spec := func(s *scene, obj *object) string {
		for _, allocated := range []string{"/spec/clusterIP", "/spec/clusterIPs"} {
			pointer.Set(obj.Object, allocated, nil)
		}
		return s.spell(obj.Object["spec"])
	}
	for kind, transition := range transitions {
		for name, history := range histories {
			if strings.Contains(name, "restored") && kind == "Service type" {
				continue // a node port is not free again at once
			}
			t.Run(fmt.Sprint(kind, ", ", name), func(t *testing.T) {
				s := newScene(t)
				desired := s.object(transition.manifest)
				history(s, desired)
				s.lands(s.set(desired, transition.change))
				afresh := desired.DeepCopy()
				afresh.SetName("afresh")
				must(s, s.cluster.Admin.Create(s.Context(), afresh, client.DryRunAll))
				if got, want := spec(s, s.live(desired)), spec(s, afresh); got != want {
					t.Errorf("the spec is\n%s, and a new object has\n%s", got, want)
				}
				s.rests(desired)
			})
		}
	}
}

// A Pod's image may change and its pull policy may not. A plain Update changes the one and leaves the other.
func TestPodTakesAPinnedImage(t *testing.T) {
	t.Parallel()
	for name, opts := range map[string][]drift.Option{"plain": nil, "Recreate": {drift.Recreate(background, "spec")}} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			desired := s.pod("web:latest")
			s.lands(desired)
			change := fields{"/spec/containers/0/image": "web:1"}
			must(s, s.cluster.Admin.Update(s.Context(), s.set(s.live(desired), change), client.DryRunAll))
			s.landsAs(drift.Updated, s.set(desired, change), opts...)
			s.rests(desired)
		})
	}
}

// rollingUpdate is a default that came with the old type. A new DaemonSet of this type has none.
func TestDefaultOfTheOldStrategyGoes(t *testing.T) {
	s := newScene(t)
	desired := s.workload("DaemonSet")
	s.lands(desired)
	s.lands(s.set(desired, fields{"/spec/updateStrategy": "{type: OnDelete}"}))
	s.want(desired, fields{"/spec/updateStrategy": "{type: OnDelete}"})
}

// An injector's caBundle outlives a restore and a change, and a dropped selector goes. With no rules, the webhook is never called.
func TestWebhookConfigurationAfterARestore(t *testing.T) {
	s := newScene(t)
	own := s.cluster.Env.WebhookInstallOptions
	desired := s.object(`{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, webhooks: [{name: a.lab.test,
		admissionReviewVersions: [v1], sideEffects: None, failurePolicy: Ignore, namespaceSelector: {matchLabels: {a: b}},
		clientConfig: {url: "https://` + net.JoinHostPort(own.LocalServingHost, fmt.Sprint(own.LocalServingPort)) + `/mutate"}}]}`)
	s.lands(s.typed(desired))
	s.edit(desired, "injector", fields{"/webhooks/0/clientConfig/caBundle": "Y2E="})
	s.restore(desired, "backup-tool", nil)
	s.lands(s.typed(s.set(desired, fields{"/webhooks/0/namespaceSelector": "null", "/webhooks/0/failurePolicy": "null"})))
	s.want(desired, fields{"/webhooks/0/clientConfig/caBundle": "Y2E=", "/webhooks/0/namespaceSelector": "{}", "/webhooks/0/failurePolicy": "Fail"})
	s.rests(s.typed(desired))
}
