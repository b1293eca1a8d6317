package hash_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	admissionv1 "k8s.io/api/admission/v1"
	admissionv1beta1 "k8s.io/api/admission/v1beta1"
	apidiscoveryv2 "k8s.io/api/apidiscovery/v2"
	apidiscoveryv2beta1 "k8s.io/api/apidiscovery/v2beta1"
	imagepolicyv1alpha1 "k8s.io/api/imagepolicy/v1alpha1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"sigs.k8s.io/randfill"

	"github.com/hashdrift/hashdrift/hash"
	"github.com/hashdrift/hashdrift/internal/model/shape"
)

func init() {
	more := runtime.NewSchemeBuilder(admissionv1.AddToScheme, admissionv1beta1.AddToScheme,
		apidiscoveryv2.AddToScheme, apidiscoveryv2beta1.AddToScheme, imagepolicyv1alpha1.AddToScheme)
	if err := more.AddToScheme(scheme); err != nil {
		panic(err)
	}
}

// fixtures lists the JSON files in which the k8s.io/api of this build fills every field of every kind.
func fixtures(t *testing.T) []string {
	t.Helper()
	return fixturesOf(t, "k8s.io/api", "HEAD")
}

// fixturesOf lists the fixtures that a module keeps for one release of Kubernetes.
func fixturesOf(t *testing.T, module, release string) []string {
	t.Helper()
	cmd := exec.Command("go", "mod", "download", "-json", module)
	if strings.Contains(module, "@") {
		// A version that this build does not use is fetched outside the module, to leave go.sum alone.
		cmd.Dir, cmd.Env = t.TempDir(), append(os.Environ(), "GOFLAGS=-mod=mod")
	}
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("go mod download %s: %v: %s", module, err, out)
	}
	var downloaded struct{ Dir string }
	must(t, json.Unmarshal(out, &downloaded))
	names, err := filepath.Glob(filepath.Join(downloaded.Dir, "testdata", release, "*.json"))
	if must(t, err); len(names) < 100 {
		t.Fatalf("found only %d fixtures", len(names))
	}
	return slices.DeleteFunc(names, func(name string) bool { return strings.Contains(name, "WatchEvent") }) // which is no object
}

func read(t *testing.T, name string) []byte {
	t.Helper()
	text, err := os.ReadFile(name)
	must(t, err)
	return text
}

func TestFixturesHaveOneDigestInEveryForm(t *testing.T) {
	decoder := serializer.NewCodecFactory(scheme).UniversalDeserializer()
	for _, name := range fixtures(t) {
		want := sum(t, parsed(t, string(read(t, name))))
		for _, extension := range []string{".json", ".yaml", ".pb"} {
			file := strings.TrimSuffix(name, ".json") + extension
			obj, _, err := decoder.Decode(read(t, file), nil, nil)
			if must(t, err); sum(t, obj) != want {
				t.Errorf("%s has another digest as a Go struct", filepath.Base(file))
			}
			if extension == ".pb" {
				continue
			}
			if got, err := hash.Manifest(read(t, file)); got != want {
				t.Errorf("%s has another digest as a manifest (%v)", filepath.Base(file), err)
			}
		}
	}
}

// The fixtures of a past release never change, so neither may their digests, whichever k8s.io/api is built in.
func TestDigestsOfAnEarlierRelease(t *testing.T) {
	var got strings.Builder
	for _, name := range fixturesOf(t, "k8s.io/api@v0.37.2", "v1.36.0") {
		if !strings.Contains(name, "alpha") && !strings.Contains(name, "beta") && !strings.Contains(name, "after_roundtrip") {
			fmt.Fprintln(&got, sum(t, parsed(t, string(read(t, name)))), filepath.Base(name))
		}
	}
	for _, line := range strings.SplitAfter(string(read(t, "testdata/v1.36.0.golden")), "\n") {
		if !strings.Contains(got.String(), line) {
			t.Errorf("no longer %s", line)
		}
	}
}

// A field that every Go value has and that is hashed when empty would change the digests of stored objects.
func TestNoUpgradeAddsAnImpliedField(t *testing.T) {
	for gvk := range scheme.AllKnownTypes() {
		if implied := shape.OfKind(gvk).Implied; (implied != nil) != (gvk.Kind == "NetworkPolicy") {
			t.Errorf("%s implies %v", gvk, implied)
		}
	}
}

func TestRandomStructsHashLikeTheirJSON(t *testing.T) {
	for _, name := range fixtures(t) {
		gvk := parsed(t, string(read(t, name))).GroupVersionKind()
		for seed := range int64(3) {
			obj, err := scheme.New(gvk)
			must(t, err)
			randfill.NewWithSeed(seed).NilChance(0.3).NumElements(0, 2).MaxDepth(12).SkipFieldsWithPattern(regexp.MustCompile(`^(ManagedFields|Raw|Object|TypeMeta)$`)).Fill(obj)
			obj.GetObjectKind().SetGroupVersionKind(gvk)
			text, err := json.Marshal(obj)
			must(t, err)
			var sent unstructured.Unstructured
			must(t, sent.UnmarshalJSON(text))
			want, err := hash.Canonical(&sent)
			must(t, err)
			if got, err := hash.Canonical(obj); !bytes.Equal(got, want) {
				t.Fatalf("%s, seed %d: %v\n got %s\nwant %s", gvk, seed, err, got, want)
			}
		}
	}
}

func TestKeyOrderChangesNoDigest(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range fixtures(t) {
		obj := parsed(t, string(read(t, name)))
		if got, err := hash.Manifest([]byte(shuffled(obj.Object, random))); got != sum(t, obj) {
			t.Errorf("%s has another digest with its keys shuffled (%v)", filepath.Base(name), err)
		}
	}
}

func shuffled(value any, random *rand.Rand) string {
	var parts []string
	switch v := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			parts = append(parts, fmt.Sprintf("%q:%s", key, shuffled(v[key], random)))
		}
		random.Shuffle(len(parts), reflect.Swapper(parts))
		return "{" + strings.Join(parts, ",") + "}"
	case []any:
		for _, item := range v {
			parts = append(parts, shuffled(item, random))
		}
		return "[" + strings.Join(parts, ",") + "]"
	}
	text, _ := json.Marshal(value)
	return string(text)
}

func TestQuantitySpellingChangesNoDigest(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	quota := func(spelling string) (hash.Sum, hash.Sum) {
		obj := parsed(t, "{apiVersion: v1, kind: ResourceQuota, spec: {hard: {x: "+spelling+"}}}")
		return sum(t, obj), sum(t, typed(t, obj))
	}
	for range 200 {
		n := 1 + random.Int64N(1<<20)
		for _, spellings := range [][]string{
			{fmt.Sprint(n, "m"), fmt.Sprintf("%d.%03d", n/1000, n%1000), fmt.Sprintf(`"%de-3"`, n), fmt.Sprint(n, "000u")},
			{fmt.Sprint(n, "Gi"), fmt.Sprint(n<<10, "Mi"), fmt.Sprint(n << 30), fmt.Sprintf(`"+%d.0Ki"`, n<<20)},
		} {
			want, _ := quota(spellings[0])
			for _, spelling := range spellings {
				if a, b := quota(spelling); a != want || b != want {
					t.Fatalf("%s and %s have different digests", spelling, spellings[0])
				}
			}
			if other, _ := quota("1" + spellings[0]); other == want {
				t.Fatalf("1%s and %[1]s have the same digest", spellings[0])
			}
		}
	}
}

var meaningless = regexp.MustCompile(`^/(apiVersion|kind)$|^/status|/volumeClaimTemplates/\d+/(apiVersion|kind)$`)
var authored = regexp.MustCompile(`^/metadata/(labels|annotations|finalizers|ownerReferences)/`)

func TestEveryMeaningfulLeafChangesTheDigest(t *testing.T) {
	for _, name := range fixtures(t) {
		if strings.Contains(name, "beta") {
			continue // copies of the stable kinds
		}
		obj := parsed(t, string(read(t, name)))
		before := sum(t, obj)
		eachLeaf(obj.Object, "", func(path string, value any, set func(any)) {
			if path == "/apiVersion" || path == "/kind" {
				return
			}
			meaningful := !meaningless.MatchString(path) && (!strings.HasPrefix(path, "/metadata/") || authored.MatchString(path))
			set(altered(value))
			if changed := sum(t, obj) != before; changed != meaningful {
				t.Errorf("%s: %s changes the digest: %t", filepath.Base(name), path, changed)
			}
			set(value)
		})
	}
}

func eachLeaf(node any, path string, visit func(path string, value any, set func(any))) {
	step := func(path string, value any, set func(any)) {
		switch value.(type) {
		case map[string]any, []any:
			eachLeaf(value, path, visit)
		case nil:
		default:
			visit(path, value, set)
		}
	}
	switch n := node.(type) {
	case map[string]any:
		for key, value := range n {
			step(path+"/"+key, value, func(v any) { n[key] = v })
		}
	case []any:
		for i, value := range n {
			step(fmt.Sprint(path, "/", i), value, func(v any) { n[i] = v })
		}
	}
}

// altered returns another value that is valid wherever the first is: as a time, a quantity or base64.
func altered(value any) any {
	switch v := value.(type) {
	case bool:
		return !v
	case int64:
		return v + 1
	case string:
		if strings.HasPrefix(v, "20") && strings.HasSuffix(v, "Z") {
			return "19" + v[2:]
		}
	}
	return "7777"
}
