package readiness_test

import "testing"

func TestConditionsOfACustomResource(t *testing.T) {
	const accepted, refused = `{conditions: [{type: Accepted, status: "True"}]}`, `{conditions: [{type: Accepted, status: "False"}]}`
	const rollout = widget + `spec: {template: {spec: {containers: [{name: web}]}}}, `
	testVerdicts(t, []verdictCase{
		{"Ready is false", widget + conditions(`{type: Ready, status: "False", reason: NoQuorum}`), notReady("its condition Ready is False with NoQuorum")},
		{"Ready is unknown", widget + conditions(`{type: Ready, status: Unknown}`), notReady("its condition Ready is Unknown")},
		{"Ready has the last word", widget + conditions(`{type: Available, status: "False"}, `+isReady), ready},
		{"Available stands in for it", widget + conditions(`{type: Available, status: "False"}`), notReady("its condition Available is False")},
		{"a Gateway is accepted and not programmed", widget + conditions(`{type: Accepted, status: "True"}, {type: Programmed, status: "False"}`),
			notReady("its condition Programmed is False")},
		{"a Gateway is both", widget + conditions(`{type: Accepted, status: "True"}, {type: Programmed, status: "True"}`), ready},
		{"another condition may be false when all is well", widget + conditions(`{type: Degraded, status: "False"}`), ready},
		{"each Gateway has accepted a route", widget + `status: {parents: [` + accepted + `, ` + accepted + `]}`, ready},
		{"one has refused it", widget + `status: {parents: [` + accepted + `, ` + refused + `]}`, notReady("its condition Accepted is False")},
		{"a route's backend does not exist", widget + `status: {parents: [{conditions: [{type: Accepted, status: "True"}, {type: ResolvedRefs, status: "False", reason: BackendNotFound}]}]}`,
			notReady("its condition ResolvedRefs is False with BackendNotFound")},
		{"a policy is accepted", widget + `status: {ancestors: [` + accepted + `]}`, ready},
		{"a policy is refused", widget + `status: {ancestors: [` + accepted + `, ` + refused + `]}`, notReady("its condition Accepted is False")},
		{"a Gateway that a policy has left had refused it",
			widget + `status: {ancestors: [` + accepted + `, {conditions: [{type: Accepted, status: "False", observedGeneration: 1}]}]}`, ready},
		{"Crossplane could not create a resource", widget + conditions(`{type: Synced, status: "False", reason: ReconcileError}`),
			notReady("its condition Synced is False with ReconcileError")},
		{"an Argo Rollout is Available throughout a canary", rollout + conditions(`{type: Available, status: "True"}, {type: Healthy, status: "False"}`),
			notReady("its condition Healthy is False")},
		{"an older one has only Completed to say so", rollout + conditions(`{type: Available, status: "True"}, {type: Completed, status: "False"}`),
			notReady("its condition Completed is False")},
		{"its canary is over", rollout + conditions(`{type: Available, status: "True"}, {type: Healthy, status: "True"}, {type: Completed, status: "True"}`), ready},
		{"what runs no pods may mean anything by Completed", widget + conditions(`{type: Available, status: "True"}, {type: Completed, status: "False"}`), ready},
		{"its controller is still at work", widget + conditions(isReady+`, {type: Reconciling, status: "True"}`), inProgress},
		{"its controller has given up", widget + conditions(`{type: Ready, status: "False"}, {type: Stalled, status: "True", reason: BadChart}`),
			failed("it has failed with BadChart")},
		{"it is not stalled", widget + conditions(isReady+`, {type: Stalled, status: "False"}`), ready},
	})
}

func TestAnErrorOfKstatusFallsBackToTheConditions(t *testing.T) {
	withTextGeneration := func(list string) string {
		return widget + `status: {observedGeneration: "2", conditions: [` + list + `]}`
	}
	unreadable := notReady("its status cannot be read")
	testVerdicts(t, []verdictCase{
		{"the status of Ready is the boolean true", widget + conditions(`{type: Ready, status: true}`), ready},
		{"it is the boolean false", widget + conditions(`{type: Ready, status: false}`), notReady("its condition Ready is False")},
		{"it is a map", widget + conditions(`{type: Ready, status: {a: 1}}`), notReady("its condition Ready is Unknown")},
		{"Available is true", withTextGeneration(`{type: Available, status: "True"}`), ready},
		{"no condition decides", withTextGeneration(`{type: Sharded, status: "True"}`), unreadable},
		{"the conditions are a map", widget + `status: {conditions: {Ready: "True"}}`, unreadable},
		{"the status is text", widget + `status: fine`, unreadable},
		{"Stalled is a failure all the same", withTextGeneration(`{type: Available, status: "True"}, {type: Stalled, status: "True", reason: BadChart}`),
			failed("it has failed with BadChart")},
		{"Reconciling is work in progress all the same", withTextGeneration(isReady + `, {type: Reconciling, status: "True"}`), inProgress},
	})
}
