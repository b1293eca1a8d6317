package hash_test

import (
	"encoding/json"
	"net/netip"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"
	"sigs.k8s.io/randfill"

	"github.com/hashdrift/hashdrift/hash"
)

// Gadget is a custom resource that uses every rule of encoding/json.
type Gadget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              struct {
		Inlined  `json:",inline"`
		Untagged string
		Hidden   string              `json:"-"`
		Plain    bool                `json:"plain"`
		Empty    int32               `json:"empty,omitempty"`
		Zero     Inlined             `json:"zero,omitzero"`
		List     []string            `json:"list,omitzero"`
		Pointer  *bool               `json:"pointer"`
		Bytes    []byte              `json:"bytes"`
		Blobs    map[string][]byte   `json:"blobs"`
		Lists    map[string][]uint16 `json:"lists"`
		ByNumber map[int]string      `json:"byNumber"`
		Array    [2]int8             `json:"array"`
		Small    float32             `json:"small"`
		Ratio    float64             `json:"ratio,omitempty"`
		Size     resource.Quantity   `json:"size"`
		Port     intstr.IntOrString  `json:"port"`
		Address  netip.Addr          `json:"address"`
		When     metav1.Time         `json:"when,omitzero"`
		Pod      corev1.Container    `json:"pod"`
		Quoted   struct {
			N int `json:"n,string"`
		} `json:"quoted"`
		Shadowed struct {
			*Inlined
			Name string `json:"name"`
		} `json:"shadowed"`
	} `json:"spec"`
	Status string `json:"status"`
}

type Inlined struct {
	Name string `json:"name,omitempty"`
}

func (g *Gadget) DeepCopyObject() runtime.Object { panic("hashing copies nothing") }

func TestTypedCustomResourceIsHashedAsTheJSONThatIsSent(t *testing.T) {
	for seed := range int64(200) {
		gadget := &Gadget{}
		if seed > 0 {
			randfill.NewWithSeed(seed).NilChance(0.4).NumElements(0, 2).Fill(&gadget.Spec)
		}
		gadget.APIVersion, gadget.Kind, gadget.Name, gadget.Status = "x.io/v1", "Gadget", "g", "ok"
		sent, err := json.Marshal(gadget)
		must(t, err)
		want, err := hash.Canonical(parsed(t, string(sent)))
		must(t, err)
		if got, err := hash.Canonical(gadget); string(got) != string(want) {
			t.Fatalf("seed %d: %v\n got %s\nwant %s", seed, err, got, want)
		}
	}
}
