package main

import "github.com/hashdrift/hashdrift/internal/testkit/testcluster/pointer"

type situation struct {
	title, manifest string
	steps           []step
}

// step changes what the operator wants, or has another manager edit the object, once or before every pass.
type step struct {
	title        string
	desire, edit pointer.Changes
	by           string
	again        bool
}

var situations = []situation{{
	title: "A Service copied from another cluster",
	manifest: `{apiVersion: v1, kind: Service,
		spec: {type: ClusterIP, sessionAffinity: None, selector: {app: web}, ports: [{port: 80, targetPort: 80, protocol: TCP}]}}`,
	steps: []step{{title: "gains clusterIP, ipFamilies, ipFamilyPolicy"}},
}, {
	title: "A CPU request of 0.2",
	manifest: `{apiVersion: batch/v1, kind: CronJob, spec: {schedule: "@daily", jobTemplate: {spec: {template: {spec: {
		restartPolicy: Never, containers: [{name: run, image: "run:1", resources: {requests: {cpu: "0.2"}}}]}}}}}}`,
	steps: []step{{title: "is stored as 200m"}},
}, {
	title: "A Deployment",
	manifest: `{apiVersion: apps/v1, kind: Deployment, spec: {selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}},
		spec: {containers: [{name: app, image: "web:1", env: [{name: MODE, value: live}, {name: DEBUG, value: "1"}]}]}}}}`,
	steps: []step{
		{title: "gets defaults"},
		{title: "loses an env var from desired", desire: pointer.Changes{"$c/env/1": nil}},
		{title: "has its image edited by hand", edit: pointer.Changes{"$c/image": "web:hotfix"}, by: "kubectl-edit"},
	},
}, {
	title:    "A custom resource with enabled: false",
	manifest: `{apiVersion: conformance.test/v1, kind: Widget, spec: {tier: basic, public: true, balancer: {enabled: false}}}`,
	steps: []step{
		{title: "is created"},
		{title: "keeps being turned into {} by a controller", edit: pointer.Changes{"/spec/balancer/enabled": nil}, by: "balancer", again: true},
	},
}, {
	title: "A PersistentVolumeClaim",
	manifest: `{apiVersion: v1, kind: PersistentVolumeClaim,
		spec: {accessModes: [ReadWriteOnce], volumeMode: Filesystem, resources: {requests: {storage: 1Gi}}}}`,
	steps: []step{
		{title: "is created"},
		{title: "is bound, and gains a fixed volumeName", edit: pointer.Changes{"/spec/volumeName": "pv-1"}, by: "kube-controller-manager"},
	},
}}
