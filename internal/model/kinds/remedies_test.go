package kinds

import (
	"strings"
	"testing"
)

// The server's rule is in SetDefaults_Container and parsers.ParseImageName: the policy is Always if the
// tag is latest, and an image with neither a tag nor a digest has that tag. One that does not parse has none.
func TestDefaultPullPolicy(t *testing.T) {
	digest := "@sha256:" + strings.Repeat("ab", 32)
	for _, c := range []struct {
		why         string
		image, want any
	}{
		{"the tag is latest", "web:latest", "Always"},
		{"no tag means latest", "web", "Always"},
		{"a registry's port is no tag", "registry:5000/team/my_web-app.v2", "Always"},
		{"a registry may have capitals", "Registry.example.com/web", "Always"},
		{"the tag counts beside a digest", "web:latest" + digest, "Always"},
		{"another tag", "registry:5000/web:1", "IfNotPresent"},
		{"a tag that only looks like latest", "web:Latest", "IfNotPresent"},
		{"a digest alone", "web" + digest, "IfNotPresent"},
		{"a placeholder in capitals does not parse", "IMAGE", "IfNotPresent"},
		{"it does not with a tag either", "IMAGE:latest", "IfNotPresent"},
		{"nor does the space that an image trigger fills in", " ", "IfNotPresent"},
		{"nor does empty text", "", "IfNotPresent"},
		{"the image is not known", nil, nil},
	} {
		if got := defaultPullPolicy(tree{"image": c.image}); got != c.want {
			t.Errorf("%s: got %v for %q", c.why, got, c.image)
		}
	}
}
