package main

import (
	"bytes"
	"cmp"
	"strings"
	"text/template"
)

var krewManifest = template.Must(template.New("drift.yaml").Parse(`apiVersion: krew.googlecontainertools.github.com/v1alpha2
kind: Plugin
metadata:
  name: drift
spec:
  version: {{.Version}}
  homepage: ` + homepage + `
  shortDescription: Show edits to objects that operators manage
  description: |
    Shows which fields were changed, and by which tool, on the objects that
    operators manage with the hashdrift library. It works from the live objects
    alone. Only the commands pause and resume write to the cluster: they set
    and remove a label and an annotation on the object that you name.
  platforms:
{{- range .Archives}}
  - selector:
      matchLabels:
        os: {{.Platform.OS}}
        arch: {{.Platform.Arch}}
    uri: {{printf "%s/%s" $.URL .Name | printf "%q"}}
    sha256: "{{.SHA256}}"
    bin: {{.Platform.Program}}
{{- end}}
`))

// manifest returns the file from which krew installs the plugin.
func (r *release) manifest() ([]byte, error) {
	published := *r
	published.URL = cmp.Or(strings.TrimSuffix(r.URL, "/"), homepage+"/releases/download/"+r.Version)
	var out bytes.Buffer
	err := krewManifest.Execute(&out, published)
	return out.Bytes(), err
}
