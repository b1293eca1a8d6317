package situations_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"regexp"
	"slices"
	"sync"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	crcluster "sigs.k8s.io/controller-runtime/pkg/cluster"

	"github.com/hashdrift/hashdrift/drift"
	"github.com/hashdrift/hashdrift/internal/cluster/read"
	"github.com/hashdrift/hashdrift/internal/testkit/testcluster"
)

// Ensure works through controller-runtime's other clients, and on a server that is not kube-apiserver.

// A dry-run client stores nothing, so a second write finds no object, or not the version that the first one returned.
func TestDryRunClient(t *testing.T) {
	t.Parallel()
	for reason, with := range map[string]fields{
		"the server adds a default":  {"$c/env": `[` + nodeName + `]`},
		"a webhook rewrites a value": {"/metadata/labels/mutate": "mirror"},
		"the fallback writes":        {"$c/ports": onePortTwice},
		"a default clashes":          {"/spec/strategy": `{type: Recreate}`},
	} {
		t.Run(reason, func(t *testing.T) {
			s := newScene(t)
			absent, present := s.set(s.deployment(), with), s.deployment()
			s.lands(present)
			before := s.live(present)
			s.set(present, with)

			s.client = client.NewDryRunClient(s.client)
			s.restart()
			s.landsAs(drift.Created, absent)
			s.landsAs(drift.Updated, present)
			// The tracker now remembers writes that never happened.
			s.lands(absent)
			s.lands(present)
			s.untouchedSince(before)
			if s.exists(absent) {
				t.Error("it was created")
			}
		})
	}
}

// readYourWrites gives the operator a client whose reads wait until the cache shows its writes.
func (s *scene) readYourWrites(options *client.CacheOptions) {
	s.Helper()
	// Older releases of controller-runtime lack the field, and this package must compile with them.
	enable := reflect.ValueOf(options).Elem().FieldByName("EnableReadYourWritesConsistency")
	if !enable.IsValid() {
		s.Skip("this controller-runtime has no read-your-writes client")
	}
	enable.Set(reflect.ValueOf(new(true)))
	s.manage(func(o *crcluster.Options) { o.Client.Cache = options })
}

// This client parses the resourceVersion of each write's answer, which the dry run of a create lacks.
// It also waits for the cache to show each deletion, so Recreate meets all of its ways.
func TestReadYourWritesClient(t *testing.T) {
	t.Parallel()
	for name, start := range map[string]func(*scene){
		"NewForManager": func(s *scene) { s.readYourWrites(&client.CacheOptions{}) },
		"New, with unstructured objects cached": func(s *scene) {
			s.readYourWrites(&client.CacheOptions{Unstructured: true})
			s.manager = nil
			s.restart()
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(t)
			start(s)
			for desired, change := range map[*object]fields{
				s.job(): {"$c/image": "run:2"},
				s.service(`{clusterIP: None, ports: [{port: 80}]}`): {"/spec/clusterIP": "null"},
			} {
				recreate := drift.Recreate(background, "spec")
				s.landsAs(drift.Skipped, desired, drift.ReportOnly())
				s.landsAs(drift.Created, desired)
				if err := s.refused(s.set(desired, change)).err; !isImmutable(err) {
					t.Errorf("got %.300v, want an ImmutableError", err)
				}
				s.landsAs(drift.Recreated, desired, recreate)
				s.landsAs(drift.Unchanged, desired, recreate)
				s.wantState(desired, drift.Intact)
			}
		})
	}
}

// This client starts an informer for every kind that it reads, even one that it is told not to cache.
func TestReadYourWritesClientStartsNoInformerForAnUncachedKind(t *testing.T) {
	s := newScene(t)
	s.readYourWrites(&client.CacheOptions{DisableFor: []client.Object{&corev1.Secret{}, &appsv1.Deployment{}}})
	parent, config, old, web := s.parent(), s.secret(`{a: "1"}`), s.secret(`{a: "1"}`), s.deployment()
	s.finishes(parent, each(config, old))
	s.finishes(parent, func(ctx context.Context, set *drift.Set) {
		set.Ensure(ctx, config)
		set.Ensure(ctx, web, drift.RollOn(config))
	}, old)
	s.wantGone(old)
	s.wantNoWatch()
}

// This client chooses at random between a cancelled context and its cache. One failed probe would make a tracker take the kind for uncached.
func TestReadYourWritesClientAnswersTheProbeOfItsCache(t *testing.T) {
	s := newScene(t)
	s.readYourWrites(&client.CacheOptions{})
	child := s.configMap(`{a: "1"}`)
	s.lands(child)
	s.cached(child)
	source, err := (&read.Sources{Client: s.client, Cluster: s.manager, Owner: owner}).Of(child)
	must(t, err)
	for i := range 100 {
		if exists, known := source.Cached(client.ObjectKeyFromObject(child)); !exists || !known {
			t.Fatalf("probe %d got no answer", i+1)
		}
	}
}

// The old object may go before the dry run of its replacement. That dry run then succeeds, with no resourceVersion to parse.
func TestReadYourWritesClientWhenTheOldObjectGoes(t *testing.T) {
	s := newScene(t)
	s.readYourWrites(&client.CacheOptions{})
	s.recreatesAJobThatGoesMeanwhile()
}

// A dry run of a patch then finds no object. That is a race like any other, and no error.
func TestObjectGoesWhileARefusalIsExamined(t *testing.T) {
	newScene(t).recreatesAJobThatGoesMeanwhile()
}

func (s *scene) recreatesAJobThatGoesMeanwhile() {
	desired := s.job()
	s.lands(desired)
	var once sync.Once
	s.interference = func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
		if r.Method == http.MethodPost && r.URL.Query().Has("dryRun") {
			once.Do(func() {
				must(s, s.cluster.Admin.Delete(s.Context(), blank(desired), client.PropagationPolicy(background)))
			})
		}
		return next.RoundTrip(r)
	}
	s.lands(s.set(desired, fields{"$c/image": "run:2"}), drift.Recreate(background, "spec.template"))
	s.want(desired, fields{"$c/image": "run:2"})
}

var versionOne = regexp.MustCompile(`"resourceVersion":\s*"1"`)

// refuseVersionOne answers a write that carries resourceVersion "1" with refuse, and hands other requests to otherwise.
func refuseVersionOne(refuse, otherwise testcluster.Handler) testcluster.Handler {
	return func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
		if r.Body == nil {
			return otherwise(r, next)
		}
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return nil, err
		}
		if versionOne.Match(body) {
			return refuse(r, next)
		}
		r = r.Clone(r.Context())
		r.Body = io.NopCloser(bytes.NewReader(body))
		return otherwise(r, next)
	}
}

const versionRefusal = "error with field Metadata.ResourceVersion = '1' (field must not be set for a Create request)"

// versionRefusals are the forms that the error of an aggregated server's own storage can take.
var versionRefusals = map[string]testcluster.Handler{
	"400": testcluster.FailWith(http.StatusBadRequest, metav1.StatusReasonBadRequest, versionRefusal),
	"422": testcluster.FailWith(http.StatusUnprocessableEntity, metav1.StatusReasonInvalid, versionRefusal),
	"500": testcluster.FailWith(http.StatusInternalServerError, metav1.StatusReasonUnknown, versionRefusal),
}

// With no precondition for absence, the next best is a direct read and an apply that overwrites nothing.
func TestServerRefusesAVersionOnACreate(t *testing.T) {
	t.Parallel()
	for code, refuse := range versionRefusals {
		t.Run(code, func(t *testing.T) {
			s := newScene(t)
			desired, controlled := s.configMap(`{a: "1"}`), drift.ControlledBy(s.parent())
			var passed []string
			s.interference = refuseVersionOne(refuse, func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
				if !r.URL.Query().Has("dryRun") {
					passed = append(passed, fmt.Sprint(r.Method, " forced: ", r.URL.Query().Get("force") == "true"))
				}
				return next.RoundTrip(r)
			})
			s.landsAs(drift.Created, desired, controlled)
			if want := []string{"GET forced: false", "PATCH forced: false"}; !slices.Equal(slices.Compact(passed), want) {
				t.Errorf("the server got %q, want %q", passed, want)
			}
			s.rests(desired, controlled)
		})
	}
}

// Another writer may create the object after our direct read. The password that it generated must stay.
func TestCreateWithNoVersionLosesARace(t *testing.T) {
	s := newScene(t)
	desired, ignore := s.secret(`{user: admin, password: ours}`), drift.Ignore("data.password")
	s.interference = refuseVersionOne(versionRefusals["500"], func(r *http.Request, next http.RoundTripper) (*http.Response, error) {
		if r.Method != http.MethodGet && !s.exists(desired) {
			s.create(s.set(blank(desired), fields{"/data/password": "dGhlaXJz"}), "generator")
		}
		return next.RoundTrip(r)
	})
	s.lands(desired, ignore)
	s.want(desired, fields{"/data": `{user: YWRtaW4=, password: dGhlaXJz}`})
}
