package prune_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/hashdrift/hashdrift/internal/sets/prune"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

func lingers(reason string) prune.Verdict {
	return prune.Verdict{Fate: prune.AwaitDeletion, Reason: reason}
}

var (
	skipped          = prune.Verdict{Fate: prune.Skip, Reason: "paused: incident"}
	usedByDeployment = waits("it is used by Deployment shop/web")
	servesDatabase   = retained("it serves the pods of StatefulSet shop/web")
	unfinished       = waits("it runs once, and has not finished: if it can never start, delete it")
	widgetGoesFirst  = waits("Widget shop/web has to go first")
)

// ruleCases has, for each rule, the cases that it decides and those that it must not.
var ruleCases = map[string]struct{ applies, nearMisses []verdictCase }{
	"terminating": {
		applies: []verdictCase{
			{"a finalizer holds it", parts{surplus(widget+`, metadata: {finalizers: [example.com/backup]}`, terminating)}, lingers("its deletion waits for example.com/backup")},
			{"many finalizers are not all named, and none acts on a terminal",
				parts{surplus(widget+`, metadata: {finalizers: ["a\e", b, c, d, e]}`, terminating)}, lingers(`its deletion waits for a\x1b, b, c and 2 more`)},
			{"a Pod has its grace period", parts{surplus(`kind: Pod`, terminating)}, lingers("its deletion is not complete")},
			{"it is too late to retain a claim that someone has deleted", parts{surplus(claim, terminating)}, lingers("its deletion is not complete")},
		},
		nearMisses: []verdictCase{
			{"a finalizer alone is no deletion", parts{surplus(widget + `, metadata: {finalizers: [example.com/backup]}`)}, deleted},
		},
	},

	"lostItsTie": {
		applies: []verdictCase{
			{"a restore has dropped its owner reference", parts{surplus(service, untied)},
				retained("it has lost its owner reference, as in a restore: delete it, or remove our annotations to keep it")},
		},
		nearMisses: []verdictCase{{"it is still tied", parts{surplus(service)}, deleted}},
	},

	"hasData": {
		applies: []verdictCase{
			{"a claim was renamed", parts{surplus(claim), wanted(claim + renamed)}, retained("deleting it would delete the data of its volume")},
			{"a volume holds data", parts{surplus(volume)}, retained("deleting it would delete its data")},
			{"a Namespace holds what others put there", parts{surplus(namespace)}, retained("deleting it would delete everything in it")},
			{"a CRD holds others' objects", parts{surplus(definition)}, retained("deleting it would delete every object of its kind")},
			{"a StatefulSet would take its claims along", parts{surplus(database)}, retained("deleting it would delete its PersistentVolumeClaims")},
			{"it was just switched to Retain, and still owns them", parts{surplus(`kind: StatefulSet`, ownsAClaim)}, retained("deleting it would delete its claim data-0")},
			{"a database that is a custom resource owns its claims", parts{surplus(widget, ownsAClaim)}, retained("deleting it would delete its claim data-0")},
			{"the parent's deletion changes nothing", parts{surplus(namespace), parentIsBeingDeleted}, retained("deleting it would delete everything in it")},
		},
		nearMisses: []verdictCase{
			{"the claim was ensured as Disposable", parts{surplus(claim, disposable)}, deleted},
			{"so was the custom resource", parts{surplus(widget, ownsAClaim, disposable)}, deleted},
			{"a StatefulSet leaves its claims behind by default", parts{surplus(`kind: StatefulSet, spec: {` + claimTemplates + `}`)}, deleted},
			{"a kind of another group only shares the name", parts{surplus(`apiVersion: example.com/v1, kind: Namespace`)}, deleted},
		},
	},

	"containsWhatStays": {
		applies: []verdictCase{
			{"a wanted child is in the Namespace", parts{surplus(namespace, disposable), wanted(configMap + elsewhere)}, retained("deleting it would delete ConfigMap other/web")},
			{"a retained claim is in it", parts{surplus(namespace, disposable), surplus(claim + elsewhere)}, retained("deleting it would delete PersistentVolumeClaim other/web")},
			{"a claim is in it, and claims are not pruned", parts{surplus(namespace, disposable), content(claim+elsewhere, prune.Content{IsTied: true})},
				retained("deleting it would delete PersistentVolumeClaim other/web")},
			{"another parent's child is in it", parts{surplus(namespace, disposable), content(configMap+elsewhere, prune.Content{})}, retained("deleting it would delete ConfigMap other/web")},
			{"the parent is in it", parts{surplus(`kind: Namespace, metadata: {name: shop}`, disposable)}, retained("deleting it would delete App shop/parent")},
			{"a wanted child is of the CRD's kind", parts{surplus(definition, disposable), wanted(widget)}, retained("deleting it would delete Widget shop/web")},
			{"a wanted claim is bound to the volume", parts{surplus(volume, disposable), wanted(claim)}, retained("deleting it would delete PersistentVolumeClaim shop/web")},
			{"a wanted claim would go with the StatefulSet", parts{surplus(database, disposable), wanted(claimNamed("data-web-0"))},
				retained("deleting it would delete PersistentVolumeClaim shop/data-web-0")},
			{"so would that of a replica that was scaled away", parts{surplus(database, disposable), wanted(claimNamed("data-web-12"))},
				retained("deleting it would delete PersistentVolumeClaim shop/data-web-12")},
		},
		nearMisses: []verdictCase{
			{"the wanted child is in another namespace", parts{surplus(namespace, disposable), wanted(configMap)}, deleted},
			{"the claim in the Namespace is disposable too", parts{surplus(namespace, disposable), surplus(claim+elsewhere, disposable)}, deleted},
			{"this parent's child in it holds no data", parts{surplus(namespace, disposable), content(configMap+elsewhere, prune.Content{IsTied: true})}, deleted},
			{"the claim in it is already being deleted", parts{surplus(namespace, disposable), surplus(claim+elsewhere, terminating)}, deleted},
			{"the wanted kind is of another group", parts{surplus(definition, disposable), wanted(`apiVersion: other.example.com/v1, kind: Widget`)}, deleted},
			{"the volume is another claim's", parts{surplus(volume, disposable), wanted(claim + elsewhere)}, deleted},
			{"a released volume was that of an earlier claim of the same name", parts{surplus(volume+`, status: {phase: Released}`, disposable), wanted(claim)}, deleted},
			{"the claim is that of the StatefulSet web-eu", parts{surplus(database, disposable), wanted(claimNamed("data-web-eu-0"))}, deleted},
			{"the claim has no ordinal", parts{surplus(database, disposable), wanted(claimNamed("data-web-backup"))}, deleted},
			{"the StatefulSet leaves the wanted claim behind", parts{surplus(`kind: StatefulSet, spec: {` + claimTemplates + `}`), wanted(claimNamed("data-web-0"))}, deleted},
		},
	},

	"usedByWhatStays": {
		applies: []verdictCase{
			{"nothing says what orphaned pods name", parts{surplus(configMap), orphanedWorkload(deployment)},
				retained("it may be used by pods of an earlier template of Deployment shop/web")},
			{"nor what those of a retained custom resource do", parts{surplus(configMap), surplus(widget, ownsAClaim)}, retained("it may be used by the pods of Widget shop/web")},
			{"a retained StatefulSet never goes", parts{surplus(configMap), surplus(database)}, retained("it is used by StatefulSet shop/web")},
			{"nor does one that is retained for a wanted claim", parts{surplus(configMap), surplus(database, disposable), wanted(claimNamed("data-web-0"))},
				retained("it is used by StatefulSet shop/web")},
			{"the garbage collector takes the Deployment only after the parent, which waits for us",
				parts{surplus(configMap), otherWorkload(deployment + usingWeb), parentIsBeingDeleted}, retained("it is used by Deployment shop/web")},
			{"a Deployment was ensured with Retain", parts{surplus(configMap), untiedWorkload(deployment + usingWeb)}, retained("it is used by Deployment shop/web")},
			{"a retained StatefulSet mounts the volume's claim", parts{surplus(volume, disposable), surplus(claim, disposable), surplus(database)},
				retained("it is used by StatefulSet shop/web")},
		},
		nearMisses: []verdictCase{
			{"the retained StatefulSet names another ConfigMap", parts{surplus(configMap + renamed), surplus(database)}, deleted},
			{"the rollout of an untied Deployment is not this parent's", parts{surplus(configMap), untiedWorkload(deployment + rolling)}, deleted},
			{"the orphaned pods are in another namespace", parts{surplus(configMap), orphanedWorkload(deployment + elsewhere)}, deleted},
			{"a disposable StatefulSet will go", parts{surplus(configMap), surplus(database, disposable)}, waits("it is used by StatefulSet shop/web")},
			{"so will one that someone has deleted", parts{surplus(configMap), surplus(database, terminating)}, waits("it is used by StatefulSet shop/web")},
			{"while the parent stays, another call may prune the Deployment", parts{surplus(configMap), otherWorkload(deployment + usingWeb)}, usedByDeployment},
		},
	},

	"mustNotBeWritten": {
		applies: []verdictCase{
			{"it is paused", parts{surplus(configMap, paused)}, skipped},
			{"a pause is the reason, whatever else it would wait for", parts{surplus(configMap, paused), wanted(service, missing)}, skipped},
		},
		nearMisses: []verdictCase{
			{"only another surplus child is paused", parts{surplus(configMap), surplus(service, paused)}, deleted},
		},
	},

	"parentInDoubt": {
		applies: []verdictCase{
			{"the server's parent may want it", parts{surplus(configMap), parentHasChanged}, waits("the parent has changed")},
			{"it may want a route too", parts{surplus(ingress), parentHasChanged}, waits("the parent has changed")},
		},
		nearMisses: []verdictCase{
			{"a deletion that the caller knows of is no doubt", parts{surplus(configMap), parentIsBeingDeleted}, deleted},
		},
	},

	"mustRunToItsEnd": {
		applies: []verdictCase{
			{"it has not even started", parts{surplus(`kind: Job`, runsOnce)}, unfinished},
			{"the parent is being deleted while it is at work", parts{surplus(`kind: Job, status: {active: 1, ready: 1}`, runsOnce), parentIsBeingDeleted}, waits("it runs once, and has not finished")},
			{"it is called failed while its pods still stop", parts{surplus(`kind: Job, status: {terminating: 1, conditions: [{type: Failed, status: "True"}]}`, runsOnce)},
				waits("it runs once, and has not finished")},
		},
		nearMisses: []verdictCase{
			{"it has failed", parts{surplus(`kind: Job, status: {conditions: [{type: Failed, status: "True"}]}`, runsOnce)}, deleted},
			{"the parent is being deleted, and it has no ready pod", parts{surplus(`kind: Job, status: {active: 1}`, runsOnce), parentIsBeingDeleted}, deleted},
			{"it was ensured without Once", parts{surplus(`kind: Job`)}, deleted},
		},
	},

	"successorHeldBack": {
		applies: []verdictCase{
			{"its successor could not be created", parts{surplus(service), wanted(service+renamed, missing)}, waits("Service shop/new does not exist yet")},
			{"a change to a child of any kind is held back", parts{surplus(service), wanted(configMap, heldBack)}, waits("ConfigMap shop/web is not as desired yet")},
			{"a workload that could not be listed may use it", parts{surplus(configMap), unlisted(deployment)}, waits("the children of the kind Deployment could not be listed")},
			{"another Ingress has yet to take over the host", parts{surplus(ingress), wanted(configMap, heldBack), wanted(ingress+renamed, heldBack)},
				waits("Ingress shop/new is not as desired yet")},
			{"a route that is to replace the Ingress does not exist", parts{surplus(ingress), wanted(`kind: HTTPRoute`, missing)}, waits("HTTPRoute shop/web does not exist yet")},
			{"the autoscaler's successor does not exist", parts{surplus(autoscaler), wanted(scaledObject, missing)}, waits("ScaledObject shop/web does not exist yet")},
			{"a roll that a gate holds may still need a config beside it", parts{surplus(configMap), wanted(deployment, heldByAGate)}, waits("Deployment shop/web is not as desired yet")},
			{"a CronJob's successor waits for CreateWhen", parts{surplus(`kind: CronJob`), wanted(`kind: CronJob`+renamed, missing, heldByAGate)}, waits("CronJob shop/new does not exist yet")},
			{"a budget's successor may be about to get another selector",
				parts{surplus(budget), wanted(budget+renamed, heldBack)}, waits("PodDisruptionBudget shop/new is not as desired yet")},
			{"a budget in another namespace is no successor",
				parts{surplus(budget), wanted(budget + elsewhere), wanted(deployment, heldByAGate)},
				waits("Deployment shop/web is not as desired yet")},
			{"a NetworkPolicy is no route", parts{surplus(`kind: NetworkPolicy`), wanted(configMap, heldBack)}, waits("ConfigMap shop/web is not as desired yet")},
		},
		nearMisses: []verdictCase{
			{"the successor is as desired, and need not be ready", parts{surplus(service), wanted(service+renamed, unready)}, deleted},
			{"withdrawn credentials elsewhere do not wait for the window", parts{surplus(`kind: Secret` + elsewhere), wanted(deployment, heldByAGate)}, deleted},
			{"nor does a CronJob that is turned off", parts{surplus(`kind: CronJob`), wanted(deployment, heldByAGate)}, deleted},
			{"a renamed budget would forbid every eviction",
				parts{surplus(budget), wanted(budget + renamed), wanted(deployment, heldByAGate)}, deleted},
			{"a withdrawn host does not stay open over an unrelated change", parts{surplus(ingress), wanted(deployment, heldBack)}, deleted},
			{"nor over a migration that waits for its window", parts{surplus(ingress), wanted(`kind: Job`, missing, heldByAGate)}, deleted},
			{"nor that of an HTTPRoute", parts{surplus(`kind: HTTPRoute`), wanted(deployment, heldBack)}, deleted},
			{"nor that of OpenShift's Route", parts{surplus(`apiVersion: route.openshift.io/v1, kind: Route`), wanted(deployment, heldBack)}, deleted},
			{"nor over an unrelated list", parts{surplus(ingress), unlisted(deployment)}, deleted},
			{"an autoscaler that is turned off does not go on scaling while a roll is held", parts{surplus(autoscaler), withOurCount}, deleted},
			{"nor does KEDA's", parts{surplus(scaledObject), withOurCount}, deleted},
		},
	},

	"stillScaling": {
		applies: []verdictCase{
			{"the count is not ours again yet", parts{surplus(autoscaler), wanted(deployment, heldBack)}, waits("it still scales, and Deployment shop/web is not as desired yet")},
			{"KEDA may have scaled it to zero", parts{surplus(scaledObject), wanted(deployment, heldBack)}, waits("it still scales, and Deployment shop/web is not as desired yet")},
		},
		nearMisses: []verdictCase{
			{"another workload is held back", parts{surplus(autoscaler), wanted(deployment), wanted(deployment+renamed, heldBack)}, deleted},
			{"a StatefulSet of the same name is", parts{surplus(autoscaler), wanted(`kind: StatefulSet`, heldBack), wanted(deployment)}, deleted},
			{"the count is ours already, and it would fight over that", parts{surplus(autoscaler), withOurCount}, deleted},
			{"another autoscaler has taken over", parts{surplus(autoscaler), wanted(deployment, heldBack), wanted(autoscaler + renamed)}, deleted},
		},
	},

	"stillServing": {
		applies: []verdictCase{
			{"its successor has no pod", parts{surplus(deployment + serving), wanted(deployment+renamed, unready)}, waits("it still serves, and Deployment shop/new is not ready")},
			{"the successor may be of another kind", parts{surplus(deployment + serving), wanted(`kind: StatefulSet`, unready)}, waits("it still serves, and StatefulSet shop/web is not ready")},
			{"both may be custom resources", parts{surplus(widget + usingWeb + serving), wanted(widget+renamed+usingWeb, unready)}, waits("it still serves, and Widget shop/new is not ready")},
		},
		nearMisses: []verdictCase{
			{"its successor is ready", parts{surplus(deployment + serving), wanted(deployment + renamed)}, deleted},
			{"it has no ready pod itself", parts{surplus(deployment + `, status: {replicas: 1}`), wanted(deployment+renamed, unready)}, deleted},
			{"it has no successor", parts{surplus(deployment + serving)}, deleted},
			{"what is not ready runs no pods", parts{surplus(deployment + serving), wanted(widget, unready)}, deleted},
		},
	},

	"usedByPods": {
		applies: []verdictCase{
			{"a wanted Deployment mounts the ConfigMap", parts{surplus(configMap), wanted(deployment + usingWeb)}, usedByDeployment},
			{"it pulls with the Secret", parts{surplus(`kind: Secret`), wanted(deployment + usingWeb)}, usedByDeployment},
			{"it runs as the ServiceAccount", parts{surplus(`kind: ServiceAccount`), wanted(deployment + usingWeb)}, usedByDeployment},
			{"it mounts the disposable claim", parts{surplus(claim, disposable), wanted(deployment + usingWeb)}, usedByDeployment},
			{"it mounts the claim of the disposable volume", parts{surplus(volume, disposable), wanted(deployment + usingWeb)}, usedByDeployment},
			{"a surplus Deployment has to go first", parts{surplus(configMap), surplus(deployment + usingWeb)}, usedByDeployment},
			{"a terminating one is not gone", parts{surplus(configMap), surplus(deployment+usingWeb, terminating)}, usedByDeployment},
			{"a custom resource has a pod template", parts{surplus(configMap), wanted(widget + usingWeb)}, waits("it is used by Widget shop/web")},
			{"a rollout has old pods left", parts{surplus(configMap), wanted(deployment + rolling)}, waits("it may be used by pods of an earlier template of Deployment shop/web")},
			{"a custom workload that is not ready may be rolling", parts{surplus(configMap + renamed), wanted(widget+usingWeb, unready)},
				waits("it may be used by pods of an earlier template of Widget shop/web")},
		},
		nearMisses: []verdictCase{
			{"the rollout to another ConfigMap is complete", parts{surplus(configMap + renamed), wanted(deployment + usingWeb + serving)}, deleted},
			{"with no controllers it is pruned at once", parts{surplus(configMap + renamed), wanted(deployment+usingWeb, unready)}, deleted},
			{"pods name only what is in their namespace", parts{surplus(configMap + elsewhere), wanted(deployment + usingWeb + rolling)}, deleted},
			{"the pods name a Secret of that name", parts{surplus(configMap), wanted(`kind: Pod, spec: {imagePullSecrets: [{name: web}]}`)}, deleted},
			{"no pod needs a Service to start", parts{surplus(service), wanted(deployment + usingWeb + rolling)}, deleted},
			{"no pod can use a volume that has no claim", parts{surplus(`kind: PersistentVolume`, disposable), wanted(deployment + usingWeb + rolling)}, deleted},
			{"a complete Job starts no more pods", parts{surplus(configMap), wanted(`kind: Job` + usingWeb + `, status: {conditions: [{type: Complete, status: "True"}]}`)}, deleted},
			{"a custom resource may have any type anywhere", parts{surplus(configMap), wanted(widget + `, spec: {replicas: [], template: {spec: {containers: 1, volumes: web}}}, status: 1`)}, deleted},
		},
	},

	"namesPodsThatAreWanted": {
		applies: []verdictCase{
			{"a restore has left it with no tie", parts{surplus(service), untiedWorkload(`kind: StatefulSet, spec: {serviceName: web}`)}, retained("it names the pods of StatefulSet shop/web")},
			{"the replicas find each other by it", parts{surplus(service), wanted(`kind: StatefulSet, spec: {serviceName: web}`)}, retained("it names the pods of StatefulSet shop/web")},
		},
		nearMisses: []verdictCase{
			{"they have their names from another Service", parts{surplus(service), wanted(`kind: StatefulSet, spec: {serviceName: peers}`)}, deleted},
			{"the StatefulSet is in another namespace", parts{surplus(service), wanted(`kind: StatefulSet, spec: {serviceName: web}` + elsewhere)}, deleted},
		},
	},

	"servesPodsThatStay": {
		applies: []verdictCase{
			{"clients reach a retained shard by the Service", parts{surplus(serviceOfWeb), surplus(database)}, servesDatabase},
			{"or one of its replicas", parts{surplus(service + `, spec: {selector: {statefulset.kubernetes.io/pod-name: web-1}}`), surplus(database)}, servesDatabase},
			{"a policy admits its clients", parts{surplus(`kind: NetworkPolicy, spec: {podSelector: {matchLabels: {app: web}}}`), surplus(database)}, servesDatabase},
			{"an empty selector selects all pods", parts{surplus(`kind: NetworkPolicy, spec: {podSelector: {}}`), surplus(database)}, servesDatabase},
			{"a budget protects it", parts{surplus(budget), surplus(database)}, servesDatabase},
			{"a binding gives its account a right", parts{surplus(binding), surplus(database)}, servesDatabase},
			{"a role has that right", parts{surplus(role), surplus(binding), surplus(database)}, servesDatabase},
		},
		nearMisses: []verdictCase{
			{"a withdrawn load balancer has to close", parts{surplus(service + `, spec: {type: LoadBalancer, selector: {app: web}}`), surplus(database)}, deleted},
			{"the Service selects other pods", parts{surplus(service + `, spec: {selector: {app: proxy}}`), surplus(database)}, deleted},
			{"it selects none", parts{surplus(service), surplus(database)}, deleted},
			{"it is in another namespace", parts{surplus(serviceOfWeb + elsewhere), surplus(database)}, deleted},
			{"two budgets would forbid every eviction", parts{surplus(budget), wanted(budget + renamed), surplus(database)}, deleted},
			{"no binding names the role", parts{surplus(role), surplus(database)}, deleted},
			{"a deleted parent leaves no right behind", parts{surplus(binding), surplus(database), parentIsBeingDeleted}, deleted},
			{"the workload is wanted, so the Service was withdrawn on purpose", parts{surplus(serviceOfWeb), wanted(database)}, deleted},
		},
	},

	"servesPodsThatWait": {
		applies: []verdictCase{
			{"a surplus StatefulSet is still there", parts{surplus(service), surplus(`kind: StatefulSet, spec: {serviceName: web}`)}, waits("it names the pods of StatefulSet shop/web")},
			{"a Deployment serves until its successor is ready", parts{surplus(serviceOfWeb), surplus(deployment + usingWeb + serving), wanted(deployment+renamed, unready)},
				waits("it serves the pods of Deployment shop/web")},
		},
		nearMisses: []verdictCase{
			{"its pods have their names from another Service", parts{surplus(service), surplus(`kind: StatefulSet, spec: {serviceName: peers}`)}, deleted},
			{"a complete Job needs no right", parts{surplus(binding), surplus(`kind: Job` + usingWeb + `, status: {conditions: [{type: Complete, status: "True"}]}`)}, deleted},
		},
	},

	"containsWhatWaits": {
		applies: []verdictCase{
			{"a paused child is of a kind that is not pruned", parts{surplus(namespace, disposable), content(configMap+elsewhere, prune.Content{IsTied: true, Paused: true})},
				waits("it still contains ConfigMap other/web")},
			{"a paused child is in the Namespace", parts{surplus(namespace, disposable), surplus(configMap+elsewhere, paused)}, waits("it still contains ConfigMap other/web")},
			{"a workload in it still serves", parts{surplus(namespace, disposable), surplus(deployment + elsewhere + serving), wanted(deployment, unready)},
				waits("it still contains Deployment other/web")},
			{"the volume's claim is paused", parts{surplus(volume, disposable), surplus(claim, disposable, paused)}, waits("it still contains PersistentVolumeClaim shop/web")},
			{"the StatefulSet would take a paused claim along", parts{surplus(database, disposable), surplus(claimNamed("data-web-0"), disposable, paused)},
				waits("it still contains PersistentVolumeClaim shop/data-web-0")},
		},
		nearMisses: []verdictCase{
			{"what is in the Namespace goes anyway", parts{surplus(namespace, disposable), surplus(configMap + elsewhere)}, deleted},
			{"the paused child is in another namespace", parts{surplus(namespace, disposable), surplus(configMap, paused)}, deleted},
			{"a terminating claim waits for the StatefulSet's pods, paused or not",
				parts{surplus(database, disposable), surplus(claimNamed("data-web-0"), disposable, paused, terminating)}, deleted},
		},
	},

	"customResourcesGoFirst": {
		applies: []verdictCase{
			{"the Deployment may be the controller of the Widget's finalizer", parts{surplus(deployment), surplus(widget)}, widgetGoesFirst},
			{"a terminating Widget is not gone", parts{surplus(`apiVersion: rbac.authorization.k8s.io/v1, kind: Role`), surplus(widget, terminating)}, widgetGoesFirst},
			{"a Widget that waits for a window may use a config beside it",
				parts{surplus(configMap), surplus(widget), wanted(deployment+elsewhere, heldByAGate)}, widgetGoesFirst},
			{"a terminating one waits for no window",
				parts{surplus(`kind: CronJob`), surplus(widget, terminating), wanted(deployment, heldByAGate)}, widgetGoesFirst},
			{"a CRD is no custom resource", parts{surplus(definition, disposable), surplus(widget)}, widgetGoesFirst},
		},
		nearMisses: []verdictCase{
			{"custom resources do not wait for each other", parts{surplus(widget + renamed), surplus(widget, terminating)}, deleted},
			{"a retained one would hold up the rest for ever", parts{surplus(deployment), surplus(widget, ownsAClaim)}, deleted},
			{"one that waits for a window passes that on to no CronJob",
				parts{surplus(`kind: CronJob`), surplus(widget), wanted(deployment, heldByAGate)}, deleted},
			{"a wanted one is not going", parts{surplus(deployment), wanted(widget)}, deleted},
			{"no finalizer needs a withdrawn host", parts{surplus(ingress), surplus(widget, terminating)}, deleted},
		},
	},

	"keepsComingBack": {
		applies: []verdictCase{
			{"a rival creates it again", parts{surplus(configMap, comesBack)}, prune.Verdict{Fate: prune.BackOff, Reason: "it is created again each time that it is pruned"}},
		},
		nearMisses: []verdictCase{
			{"the fight is over another child", parts{surplus(configMap), surplus(service, comesBack)}, deleted},
			{"it would not be deleted anyway", parts{surplus(configMap, comesBack), wanted(deployment + usingWeb)}, usedByDeployment},
		},
	},
}

func TestRulesOfPruning(t *testing.T) {
	names := prune.RuleNames()
	if tested := slices.Sorted(maps.Keys(ruleCases)); !slices.Equal(tested, slices.Sorted(slices.Values(names))) {
		t.Errorf("there are cases for %q, and the rules are %q", tested, names)
	}
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			cases := ruleCases[name]
			if len(cases.applies) == 0 || len(cases.nearMisses) == 0 {
				t.Error("ruleCases needs a case where this rule applies, and one where it must not")
			}
			for i, c := range slices.Concat(cases.applies, cases.nearMisses) {
				InBothForms(t, c.why, func(t *testing.T, form Form) {
					f := familyOf(t, form, c.family)
					if got := prune.Decide(f)[0]; got != c.want {
						t.Errorf("got %+v, want %+v", got, c.want)
					}
					if rule := prune.DecidingRule(f, f.Surplus[0]); (rule == name) != (i < len(cases.applies)) {
						t.Errorf("the rule that decides is %q", rule)
					}
				})
			}
		})
	}
}
