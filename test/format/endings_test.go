package format_test

import "github.com/hashdrift/hashdrift/test/format/situation"

// ending is what the working tree must make of a replacement that is under way.
// It is not in the fixture, because a release may change it, and a fixture is never edited.
type ending struct {
	// keeps lists what the finished successor has of the old object, and could not have got from desired.
	keeps []kept
	// refusal is set instead if the replacement must not be finished. A pass must then
	// return an error that has this text, and make no write.
	refusal string
}

// kept is a value that the successor must have as the old object had it, and under the same manager.
type kept struct {
	// at is the JSON pointer of the value, and field is that of its member in an entry of managedFields.
	at, field string
	manager   string
	// passesTo is the manager in the successor, if that is another.
	passesTo string
}

var (
	// The count has no manager, since the server records none when an autoscaler changes a count that was a default.
	count       = kept{at: "/spec/replicas", field: "/f:spec/f:replicas"}
	restartedAt = kept{
		at:      "/spec/template/metadata/annotations/kubectl.kubernetes.io~1restartedAt",
		field:   "/f:spec/f:template/f:metadata/f:annotations/f:kubectl.kubernetes.io~1restartedAt",
		manager: "kubectl-rollout",
	}
	sidecar = kept{
		at:      "/spec/template/spec/containers/1",
		field:   `/f:spec/f:template/f:spec/f:containers/k:{"name":"proxy"}`,
		manager: "injector",
	}
	password = kept{at: "/data/password", field: "/f:data/f:password", manager: situation.Owner}
)

const howToFinish = "create it by hand with the values that it had, or remove that annotation"

// endings has a row for each file of the saved replacements.
var endings = map[string]ending{
	"excerpt-old-gone":  {refusal: howToFinish},
	"copy-old-gone":     {refusal: howToFinish},
	"password-old-gone": {keeps: []kept{password}},
	"old-still-there":   {keeps: []kept{count, restartedAt}},
	// Only the copy says who had which field, and that may be forged.
	"successor-just-created": {keeps: []kept{{sidecar.at, sidecar.field, sidecar.manager, "hashdrift-copy"}}},
	"successor-has-adopted":  {keeps: []kept{count, restartedAt}},
}
