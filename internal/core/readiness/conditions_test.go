package readiness_test

import "testing"

func TestConditionsOfACustomResource(t *testing.T) {
	const accepted, refused = `{conditions: [{type: Accepted, status: "True"}]}`, `{conditions: [{type: Accepted, status: "False"}]}`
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
		{"no condition decides", withTextGeneration(`{type: Healthy, status: "True"}`), unreadable},
		{"the conditions are a map", widget + `status: {conditions: {Ready: "True"}}`, unreadable},
		{"the status is text", widget + `status: fine`, unreadable},
		{"Stalled is a failure all the same", withTextGeneration(`{type: Available, status: "True"}, {type: Stalled, status: "True", reason: BadChart}`),
			failed("it has failed with BadChart")},
		{"Reconciling is work in progress all the same", withTextGeneration(isReady + `, {type: Reconciling, status: "True"}`), inProgress},
	})
}
