package workload_test

import (
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/hashdrift/hashdrift/internal/model/workload"
	. "github.com/hashdrift/hashdrift/internal/testkit/testobject"
)

// namingFields has each text field of a pod spec that may name another object, by the end of its path, with that object's kind.
// The kind is empty where the field names something else.
var namingFields = map[string]string{
	"configMap.name":       workload.ConfigMap,
	"configMapKeyRef.name": workload.ConfigMap,
	"configMapRef.name":    workload.ConfigMap,

	"azureFile.secretName":      workload.Secret,
	"imagePullSecrets[].name":   workload.Secret,
	"nodePublishSecretRef.name": workload.Secret,
	"secret.name":               workload.Secret,
	"secret.secretName":         workload.Secret,
	"secretKeyRef.name":         workload.Secret,
	"secretRef.name":            workload.Secret,

	"serviceAccount":     workload.ServiceAccount,
	"serviceAccountName": workload.ServiceAccount,

	"persistentVolumeClaim.claimName": workload.Claim,

	// These name a claim only together with a kind, which TestAnEphemeralVolumeUsesTheClaimThatItClones gives them.
	"dataSource.name": "", "dataSourceRef.name": "",

	// These name a part of the pod.
	"containers[].name": "", "initContainers[].name": "", "ephemeralContainers[].name": "", "containerName": "", "targetContainerName": "",
	"env[].name": "", "ports[].name": "", "httpHeaders[].name": "", "options[].name": "", "sysctls[].name": "", "schedulingGates[].name": "",
	"volumes[].name": "", "volumeMounts[].name": "", "volumeDevices[].name": "", "claims[].name": "", "resourceClaims[].name": "",
	"resizePolicy[].resourceName": "", "os.name": "", "metadata.name": "", "generateName": "", "ownerReferences[].name": "",

	// These name an object of another kind, or something outside the cluster.
	"nodeName": "", "schedulerName": "", "priorityClassName": "", "runtimeClassName": "", "workloadRef.name": "",
	"resourceClaimName": "", "resourceClaimTemplateName": "", "clusterTrustBundle.name": "", "signerName": "",
	"storageClassName": "", "volumeAttributesClassName": "", "volumeName": "", "storagePolicyName": "",
	"diskName": "", "shareName": "", "datasetName": "", "pdName": "", "initiatorName": "", "cephfs.secretFile": "",
	"gmsaCredentialSpecName": "", "runAsUserName": "",
}

var mayNameAnObject = regexp.MustCompile(`^name$|Name$|(?i:secret|configMap|account|claim)`)

// textFields returns the path of each text field in a Go type, such as ".volumes[].secret.secretName".
func textFields(of reflect.Type, path string) (paths []string) {
	switch of.Kind() {
	case reflect.String:
		return []string{path}
	case reflect.Pointer:
		return textFields(of.Elem(), path)
	case reflect.Slice:
		return textFields(of.Elem(), path+"[]")
	case reflect.Struct:
		for field := range of.Fields() {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" {
				paths = append(paths, textFields(field.Type, path+"."+name)...)
			} else if field.Anonymous {
				paths = append(paths, textFields(field.Type, path)...)
			}
		}
	}
	return paths
}

// podWith returns a Pod whose spec has one value, at that path.
func podWith(path, value string) string {
	for _, step := range slices.Backward(strings.Split("spec"+path, ".")) {
		name, isList := strings.CutSuffix(step, "[]")
		if isList {
			value = "[" + value + "]"
		}
		value = fmt.Sprintf("{%s: %s}", name, value)
	}
	return "kind: Pod, " + value[1:len(value)-1]
}

// A release of Kubernetes that adds such a field fails this test, until namingFields says what the field names.
func TestEveryFieldOfAPodSpecThatNamesAnObject(t *testing.T) {
	met := map[string]bool{}
	for _, path := range textFields(reflect.TypeFor[corev1.PodSpec](), "") {
		steps := strings.Split(path, ".")
		if !mayNameAnObject.MatchString(steps[len(steps)-1]) {
			continue
		}
		end := strings.Join(steps[len(steps)-2:], ".")
		if _, isKnown := namingFields[end]; !isKnown {
			end = steps[len(steps)-1]
		}
		want, isKnown := namingFields[end]
		if !isKnown {
			t.Errorf("namingFields does not say what spec%s names", path)
			continue
		}
		met[end] = true
		InBothForms(t, path, func(t *testing.T, form Form) {
			got := ""
			for _, use := range read(t, form, podWith(path, "it")).Uses() {
				if use.Name == "it" {
					got += use.Kind
				}
			}
			if got != want {
				t.Errorf("it is taken to name the kind %q, want %q", got, want)
			}
		})
	}
	for end := range namingFields {
		if !met[end] {
			t.Errorf("a pod spec has no field %s", end)
		}
	}
}

// Each new pod gets a new clone, and stays pending if the source is gone.
func TestAnEphemeralVolumeUsesTheClaimThatItClones(t *testing.T) {
	const account = "ServiceAccount default"
	for _, field := range []string{"dataSource", "dataSourceRef"} {
		for _, c := range []struct{ why, source, want string }{
			{"the source is a claim", `{kind: PersistentVolumeClaim, name: seed}`, "PersistentVolumeClaim seed, " + account},
			{"a snapshot only shares the claim's name", `{apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: seed}`, account},
		} {
			InBothForms(t, field+"/"+c.why, func(t *testing.T, form Form) {
				pod := podWith(".volumes[].ephemeral.volumeClaimTemplate.spec."+field, c.source)
				if got := usesOf(read(t, form, pod)); got != c.want {
					t.Errorf("it uses %s, want %s", got, c.want)
				}
			})
		}
	}
}
