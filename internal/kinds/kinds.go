// Package kinds holds what is special about single kinds. Everything else in
// hashdrift treats all kinds alike.
package kinds

import (
	"github.com/hashdrift/hashdrift/internal/fieldpath"
	"github.com/hashdrift/hashdrift/internal/shape"
)

type tree = map[string]any

// Facts is what is special about one Go type of the Kubernetes API. Any part may be unset.
type Facts struct {
	// Normalize rewrites a value, in place, so that applying it does what its author means.
	Normalize func(value tree) error
	// Aliases maps a field to another that holds the same thing.
	Aliases map[string]string
	// Derives maps a field to another that Normalize computes from it, unless that is given.
	Derives map[string]string
	// Converts maps a field to its counterpart in another API version, by which managers may own it.
	Converts map[string]string
	// KeyDefaults are what the server puts into the key fields of a list item.
	KeyDefaults map[string]string
	// Renamable marks list items that do harm beside a renamed copy of themselves.
	Renamable bool
	// Stuck returns a field that the server would keep, with no error, although want drops it.
	Stuck func(want, have tree) fieldpath.Path
	// Vacate removes from a trial replacement what the live object has been allocated.
	Vacate func(trial, live tree)
	// Precious says what deleting the object would destroy, if anything.
	Precious func(live tree, orphan bool) string
	// CopiedFrom lists the kinds whose controllers copy their annotations to this one.
	CopiedFrom []string
}

// table is keyed by the name of the Go type, which is the same in every API version.
var table = map[string]Facts{
	// stringData is never stored, so nobody owns the key that it makes, and a removed key would stay.
	"Secret": {Normalize: foldStringData, Aliases: map[string]string{"stringData": "data"}},

	// The server fills either field from the other, so a removed name would come back from its alias.
	// Apply refuses two host aliases for one address.
	"PodSpec": {Normalize: normalizePod, Aliases: map[string]string{"serviceAccountName": "serviceAccount"}},

	// Apply refuses a variable that is given twice. A renamed container would run beside the restored one.
	"Container": {Normalize: keepLastVariables, Renamable: true},

	"ContainerPort": {KeyDefaults: map[string]string{"protocol": "TCP"}, Renamable: true},
	"ServicePort":   {KeyDefaults: map[string]string{"protocol": "TCP"}, Renamable: true},

	// policyTypes is defaulted once, so egress rules that are added later would not be enforced.
	"NetworkPolicySpec": {Normalize: spellPolicyTypes, Derives: map[string]string{"egress": "policyTypes"}},

	// The rules of an aggregated role belong to its controller, although manifests say "rules: []".
	"ClusterRole": {Normalize: func(role tree) error {
		if rules, _ := role["rules"].([]any); len(rules) == 0 && role["aggregationRule"] != nil {
			delete(role, "rules")
		}
		return nil
	}},

	// An empty name asks the binder to choose a volume, for good.
	"PersistentVolumeClaimSpec": {Normalize: func(spec tree) error {
		deleteIfEmpty(spec, "volumeName")
		return nil
	}},

	// Conversion defaults the target, so an apply fails to remove one that was applied at the other version.
	"HorizontalPodAutoscalerSpec": {Converts: map[string]string{
		"metrics": "targetCPUUtilizationPercentage", "targetCPUUtilizationPercentage": "metrics",
	}},

	"Service": {Stuck: staysHeadless, Vacate: vacateAddresses},

	"PersistentVolumeClaim":    {Precious: always("the data of its volume")},
	"PersistentVolume":         {Precious: always("its data")},
	"Namespace":                {Precious: always("everything in it")},
	"CustomResourceDefinition": {Precious: always("every object of its kind")},
	"StatefulSet":              {Precious: cascadesToClaims},

	"ReplicaSet":         {CopiedFrom: []string{"Deployment"}},
	"ControllerRevision": {CopiedFrom: []string{"DaemonSet", "StatefulSet"}},
	"EndpointSlice":      {CopiedFrom: []string{"Endpoints"}},
}

// Of returns the facts about a shape from [shape.OfKind], or about a part of one.
func Of(s *shape.Shape) Facts {
	if s = s.Value(); !s.Is(shape.Struct) {
		return Facts{}
	}
	return table[s.Type.Name()]
}
