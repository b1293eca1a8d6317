package situations_test

import (
	"errors"
	"fmt"
	"strings"

	authorizationv1 "k8s.io/api/authorization/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// This file has what an administrator does to the cluster: CRDs, webhooks, policies, quotas and rights.

// group is the API group of the scene's own kind, Thing.
func (s *scene) group() string { return s.namespace + ".lab.test" }

// define creates or replaces the CRD of Thing, and waits until it is in force. The schema is that of the
// properties of spec. It is served at v1, and at any older versions.
func (s *scene) define(schema string, olderVersions ...string) {
	s.Helper()
	// No test sets this field. Once the server knows it, it knows the whole definition.
	s.objects++
	marker := fmt.Sprint("revision", s.objects)

	var versions []string
	for _, name := range append(olderVersions, "v1") {
		versions = append(versions, fmt.Sprintf(`{name: %s, served: true, storage: %t, subresources: {status: {}},
			schema: {openAPIV3Schema: {type: object, properties: {
				%s: {type: boolean},
				status: {type: object, properties: {phase: {type: string}}},
				spec: {type: object, properties: %s}}}}}`, name, name == "v1", marker, schema))
	}
	crd := s.object(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: things.` + s.group() + `}}`)
	s.apply(crd, "installer", fields{"/spec": fmt.Sprintf(`{group: %s, scope: Namespaced, names: {plural: things, kind: Thing}, versions: [%s]}`,
		s.group(), strings.Join(versions, ", "))})

	for _, version := range append(olderVersions, "v1") {
		probe := s.set(&object{Object: map[string]any{}}, fields{
			"/apiVersion": s.group() + "/" + version, "/kind": "Thing", "/metadata": "{name: probe, namespace: " + s.namespace + "}", "/" + marker: "true",
		})
		testcluster.Eventually(s, patience, func() error { return s.dryApply(probe) })
	}
}

// thing returns an object of the kind that define made.
func (s *scene) thing(spec string) *object {
	s.Helper()
	return s.object(`{apiVersion: ` + s.group() + `/v1, kind: Thing, spec: ` + spec + `}`)
}

// dryApply tells whether the server would take a plain forced apply of obj from the operator.
func (s *scene) dryApply(obj *object) error {
	config := client.ApplyConfigurationFromUnstructured(obj.DeepCopy())
	return s.cluster.Admin.Apply(s.Context(), config, client.FieldOwner(owner), client.ForceOwnership, client.DryRunAll)
}

// dryCreate tells whether the server would take a plain Create of obj under another name.
func (s *scene) dryCreate(obj client.Object) error {
	twin := obj.DeepCopyObject().(client.Object)
	twin.SetName(obj.GetName() + "-twin")
	return s.cluster.Admin.Create(s.Context(), twin, client.DryRunAll)
}

// mutate puts obj under a webhook that changes each write of it. On a create, old is nil.
func (s *scene) mutate(obj *object, change func(obj, old map[string]any)) *object {
	return s.hook(obj, func(obj, old map[string]any) *metav1.Status {
		change(obj, old)
		return nil
	})
}

// guard puts obj under a webhook that refuses some writes with this HTTP status, and names no field.
func (s *scene) guard(obj *object, code int32, refuses func(obj, old map[string]any) bool) *object {
	return s.hook(obj, func(obj, old map[string]any) *metav1.Status {
		if refuses(obj, old) {
			return &metav1.Status{Code: code, Message: "no"}
		}
		return nil
	})
}

func (s *scene) hook(obj *object, hook testcluster.Hook) *object {
	return s.set(obj, fields{"/metadata/labels/mutate": testcluster.AddHook(s, hook)})
}

// require installs a policy that refuses each write of obj that fails a CEL expression, and waits until it is in force.
func (s *scene) require(obj *object, expression string) {
	s.Helper()
	// The policy also refuses this ConfigMap, which shows when the server has loaded it.
	probe := s.configMap(`{}`)
	policy := s.object(fmt.Sprintf(`{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicy, spec: {
		matchConstraints: {resourceRules: [
			{apiGroups: [%q], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: [%s], resourceNames: [%s]},
			{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps], resourceNames: [%s]}]},
		validations: [{message: the policy says no, expression: %q}]}}`,
		obj.GroupVersionKind().Group, s.mapping(obj).Resource.Resource, obj.GetName(), probe.GetName(),
		fmt.Sprintf("object.metadata.name != '%s' && (%s)", probe.GetName(), expression)))
	s.create(policy, "administrator")
	s.create(s.object(`{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyBinding,
		spec: {policyName: `+policy.GetName()+`, validationActions: [Deny]}}`), "administrator")
	testcluster.Eventually(s, patience, func() error {
		if !apierrors.IsInvalid(s.dryApply(probe)) {
			return errors.New("the policy is not in force")
		}
		return nil
	})
}

// limit installs a quota, as its controller would count it, and waits until the server refuses to create probe.
func (s *scene) limit(resource string, hard, used int, probe *object) *object {
	s.Helper()
	quota := s.create(s.object(fmt.Sprintf(`{apiVersion: v1, kind: ResourceQuota, spec: {hard: {%s: %d}}}`, resource, hard)), "administrator")
	s.editStatus(quota, "kube-controller-manager", fmt.Sprintf(`{hard: {%[1]s: %d}, used: {%[1]s: %[3]d}}`, resource, hard, used))
	testcluster.Eventually(s, patience, func() error {
		if err := s.dryCreate(probe); err == nil || !strings.Contains(err.Error(), "exceeded quota") {
			return errors.Join(errors.New("the quota is not in force"), err)
		}
		return nil
	})
	return quota
}

func (s *scene) mapping(obj *object) *meta.RESTMapping {
	s.Helper()
	gvk := obj.GroupVersionKind()
	mapping, err := s.cluster.Admin.RESTMapper().RESTMapping(gvk.GroupKind(), gvk.Version)
	must(s, err)
	return mapping
}

// grant gives the user that confine makes of the operator these verbs on a resource in the scene's namespace, and waits until it has them.
func (s *scene) grant(group, resource string, verbs ...string) {
	s.Helper()
	role := s.object(fmt.Sprintf(`{apiVersion: rbac.authorization.k8s.io/v1, kind: Role, rules: [{apiGroups: [%q], resources: [%s], verbs: %s}]}`,
		group, resource, s.spell(verbs)))
	s.create(role, "administrator")
	s.create(s.object(fmt.Sprintf(`{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding,
		roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: %s}, subjects: [{kind: User, name: %s}]}`, role.GetName(), s.namespace)), "administrator")
	for _, verb := range verbs { // An earlier role may have some of them already.
		testcluster.Eventually(s, patience, func() error {
			review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
				User: s.namespace, ResourceAttributes: &authorizationv1.ResourceAttributes{Namespace: s.namespace, Group: group, Resource: resource, Verb: verb},
			}}
			if err := s.cluster.Admin.Create(s.Context(), review); err != nil || review.Status.Allowed {
				return err
			}
			return errors.New("the role is not in force")
		})
	}
}

// grantParents lets a confined operator read its parents, and name them in owner references.
func (s *scene) grantParents() {
	s.Helper()
	s.grant("", "configmaps", "get")
	s.grant("", "configmaps/finalizers", "update")
}

// confine leaves the operator these verbs on obj's kind in the scene's namespace, and no other rights but those from grant.
func (s *scene) confine(obj *object, verbs ...string) {
	s.Helper()
	s.grant(obj.GroupVersionKind().Group, s.mapping(obj).Resource.Resource, verbs...)
	config := rest.CopyConfig(s.config)
	config.Impersonate.UserName = s.namespace
	s.connect(config)
}
