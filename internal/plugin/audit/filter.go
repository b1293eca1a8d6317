package audit

import (
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/hashdrift/hashdrift/annotate"
)

// Filter chooses stamps. The zero Filter chooses all.
type Filter struct {
	// These are empty for all. Selector is a label selector.
	Namespace, Selector, Owner string
	// ParentType and ParentName choose the children of one parent, if the name is set.
	ParentType Type
	ParentName string
	// Types and Named choose objects by their type, or by their type and name. At most one of them is set.
	Types Types
	Named []Named
	// Exclude are the types to leave out.
	Exclude Types
}

// Named is an object as a person names it.
type Named struct {
	Type Type
	Name string
}

// Names tells whether a finding is about that object.
func (n Named) Names(f *Finding) bool { return n.matches(f.groupKind(), f.Name) }

func (n Named) matches(kind schema.GroupKind, name string) bool {
	return n.Name == name && n.Type.Matches(kind)
}

// owners lists the owners of the stamps on obj that the filter chooses.
func (f Filter) owners(obj *unstructured.Unstructured) []string {
	return slices.DeleteFunc(ownersIn(annotationsOf(obj), annotate.HashKey), func(owner string) bool { return !f.chooses(obj, owner) })
}

// chooses goes by the record too, since a child stays its parent's when someone removes or replaces its owner reference.
func (f Filter) chooses(obj *unstructured.Unstructured, owner string) bool {
	if !f.choosesOwner(owner) {
		return false
	}
	return f.ParentName == "" || f.choosesParent(parentOf(obj, owner)) || f.choosesParent(f.recordedParent(obj, owner))
}

func (f Filter) choosesOwner(owner string) bool { return f.Owner == "" || f.Owner == owner }

// choosesNamespace follows kubectl: a cluster-scoped type that is named is scanned whatever the namespace.
func (f Filter) choosesNamespace(namespace string) bool {
	isNamedType := namespace == "" && (f.Types != nil || f.Named != nil)
	return isNamedType || f.Namespace == "" || f.Namespace == namespace
}

// choosesParent may be given nil, for an object that has no parent.
func (f Filter) choosesParent(parent *Parent) bool {
	if f.ParentName == "" {
		return true
	}
	return parent != nil && parent.Name == f.ParentName && f.ParentType.Matches(parent.groupKind())
}

func (f Filter) choosesName(kind schema.GroupKind, name string) bool {
	switch {
	case f.Exclude.match(kind):
		return false
	case f.Named != nil:
		return slices.ContainsFunc(f.Named, func(n Named) bool { return n.matches(kind, name) })
	}
	return f.Types == nil || f.Types.match(kind)
}

// Type is a type of object, as a person names it or as a server has resolved that name.
type Type struct {
	// kind may be in any case, or plural.
	kind, group string
	anyGroup    bool
}

// TypeOf returns the type that matches one kind only.
func TypeOf(kind schema.GroupKind) Type { return Type{kind: kind.Kind, group: kind.Group} }

// ParseType reads a name such as deploy, Deployment or deployments.v1.apps where there is no server to ask.
func ParseType(name string) Type {
	kind, group, hasGroup := strings.Cut(strings.ToLower(name), ".")
	if long, ok := shortNames[kind]; ok {
		kind = long
	}
	return Type{kind: kind, group: leadingVersion.ReplaceAllString(group, ""), anyGroup: !hasGroup}
}

var leadingVersion = regexp.MustCompile(`^v\d+((alpha|beta)\d+)?(\.|$)`)

// shortNames are those of the built-in kinds that operators create.
var shortNames = map[string]string{
	"cj": "CronJob", "cm": "ConfigMap", "crd": "CustomResourceDefinition", "deploy": "Deployment", "ds": "DaemonSet",
	"hpa": "HorizontalPodAutoscaler", "ing": "Ingress", "netpol": "NetworkPolicy", "ns": "Namespace", "pdb": "PodDisruptionBudget",
	"po": "Pod", "pv": "PersistentVolume", "pvc": "PersistentVolumeClaim", "quota": "ResourceQuota", "rs": "ReplicaSet",
	"sa": "ServiceAccount", "sc": "StorageClass", "sts": "StatefulSet", "svc": "Service",
}

func (t Type) groupKind() schema.GroupKind { return schema.GroupKind{Group: t.group, Kind: t.kind} }

// Matches tells whether the type is that kind.
func (t Type) Matches(kind schema.GroupKind) bool {
	if !t.anyGroup && t.group != kind.Group {
		return false
	}
	plural, _ := meta.UnsafeGuessKindToResource(kind.WithVersion("")) // It guesses "gatewaies".
	return strings.EqualFold(t.kind, kind.Kind) || t.kind == plural.Resource || t.kind == strings.ToLower(kind.Kind)+"s"
}

// Types is a list of types.
type Types []Type

func (types Types) match(kind schema.GroupKind) bool {
	return slices.ContainsFunc(types, func(t Type) bool { return t.Matches(kind) })
}
