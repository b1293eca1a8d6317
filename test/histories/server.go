package histories

// This file is what the oracle knows of the API server: what it stores, allocates and derives.

import (
	"cmp"
	"encoding/base64"
	"maps"
	"regexp"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"
)

// createAfresh returns what creating desired would give, by a dry run under another name.
func (g *game) createAfresh(desired tree) (content, error) {
	u := wrap(clone(swapPort(desired, g.ownPort(), g.sparePort())))
	u.SetName(g.name + "-fresh")
	if err := g.admin.Create(g.ctx, u, client.DryRunAll); err != nil {
		return content{}, err
	}
	return g.view(swapPort(u.Object, g.sparePort(), g.ownPort())), nil
}

// allocatedValue stands for an address or a port that the server chose.
const allocatedValue = `"allocated"`

var allocatedPath = regexp.MustCompile(`^spec\.(clusterIPs?|healthCheckNodePort|ports\[.*\]\.nodePort)$`)

// view returns a stored object's content, in which all that the server allocates at random looks alike.
func (g *game) view(obj tree) content {
	c := g.kind.flatten(obj)
	for path, value := range c.leaves {
		askedFor := strings.Contains(value, "None") || value == g.ownPort()
		if allocatedPath.MatchString(path) && !askedFor {
			c.leaves[path] = allocatedValue
		}
	}
	delete(c.leaves, "metadata.annotations")
	return c
}

// changedSince lists the paths at which the live object differs from an earlier one.
func (g *game) changedSince(before tree) []string {
	return changed(g.view(before).leaves, g.view(g.live).leaves)
}

// asStored returns a manifest with stringData moved to data, and with serviceAccountName's deprecated twin.
func asStored(obj tree) tree {
	obj = clone(obj)
	texts, _ := obj["stringData"].(tree)
	for key, text := range texts {
		put(obj, "data."+key, base64.StdEncoding.EncodeToString([]byte(text.(string))), false)
	}
	delete(obj, "stringData")
	for _, pod := range []string{"spec.template.spec", "spec.jobTemplate.spec.template.spec"} {
		put(obj, pod+".serviceAccount", find(obj, pod+".serviceAccountName"), false)
	}
	return obj
}

// intent returns what a desired object asks for.
func (g *game) intent(desired tree) content {
	c := g.kind.flatten(asStored(desired))
	maps.DeleteFunc(c.leaves, g.isUnsetZero)
	if g.kind.name == "NetworkPolicy" { // The library is documented to send the policy types.
		c.leaves["spec.policyTypes"] = cmp.Or(c.leaves["spec.policyTypes"], "derived")
	}
	return c
}

var notAPointer = regexp.MustCompile(`\.(minReadySeconds|paused|publishNotReadyAddresses)$`)

// isUnsetZero tells whether a value is a zero that the operator's Go struct cannot tell from nothing.
func (g *game) isUnsetZero(path, value string) bool {
	isZero := value == "0" || value == "false"
	return g.typed && isZero && notAPointer.MatchString(path)
}

// voided tells whether the server drops path because of a value that is left to others.
func (g *game) voided(path string) bool {
	switch {
	case strings.HasPrefix(path, "spec.sessionAffinityConfig"):
		return g.ignored("spec.sessionAffinity")
	case path == "spec.internalTrafficPolicy":
		return find(g.live, "spec.type") == "ExternalName" && g.derived(path)
	}
	return false
}

var followsServiceType = regexp.MustCompile(`clusterIP|ipFamil|TrafficPolicy|[nN]odePort`)

// derived tells whether the server computes path from a field that another manager has set.
func (g *game) derived(path string) bool {
	switch {
	case under(path, "spec.behavior"):
		// The server fills in all of an autoscaler's behavior once any of it is set.
		return !g.everSent.at(path) && g.option != "exact"
	case path == "spec.healthCheckNodePort":
		return find(g.live, "spec.externalTrafficPolicy") == "Local"
	case path == "spec.ipFamilies" && find(g.live, "spec.clusterIP") == "None":
		// The server chooses a headless Service's families by whether it had a selector at first.
		return true
	case g.kind.name == "Service" && followsServiceType.MatchString(path):
		return g.touchedAt("spec.type") || g.touchedAt("spec.clusterIP")
	case strings.Contains(path, "trategy.rollingUpdate"): // This is strategy or updateStrategy.
		strategy, _, _ := strings.Cut(path, ".rollingUpdate")
		return g.isDefaultPartition(path) || g.touchedWithin(strategy)
	case strings.Contains(path, "sessionAffinityConfig"):
		return g.touchedWithin("spec.sessionAffinity")
	}
	return false
}

// isDefaultPartition tells whether path is a partition that nobody set. The server sets it only if it also sets the strategy's type.
func (g *game) isDefaultPartition(path string) bool {
	return strings.HasSuffix(path, "partition") && !g.theirs.at(path) && !g.everSent.at(path)
}

// touchedAt tells whether someone else may have set this leaf.
func (g *game) touchedAt(path string) bool {
	return g.theirs.at(path) || g.allowed.at(path) || g.notes.at(path)
}

// touchedWithin tells whether someone else may have set anything at or beneath path.
func (g *game) touchedWithin(path string) bool {
	if g.ignored(path) {
		return true
	}
	return g.theirs.within(path) || g.allowed.within(path) || g.notes.within(path)
}
