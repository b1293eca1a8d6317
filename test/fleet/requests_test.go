//go:build unix

package fleet

import (
	"strings"
	"testing"
)

const fewParents = 3

// A cache that lags can cost any operator a second write of the status. NoLag rules that out, so the limits are tight.
func TestRequestsOfHashdrift(t *testing.T) {
	t.Parallel()
	costs := newFleet(t, fewParents, operatorOptions{Way: hashdrift, NoLag: true}).play()
	for phase, most := range map[string]int{"creation": 20, "new image": 4, "new config": 5} {
		if requests := costs[phase].requests; total(requests) == 0 || total(requests) > most*fewParents {
			t.Errorf("%s: %d parents cost %v, want 1 to %d requests for each", phase, fewParents, requests, most)
		}
	}
	checkQuietAtRest(t, costs)
}

// The benchmark's ratios are fair only while its baseline makes no needless write.
func TestCreateOrUpdateIsQuietAtRest(t *testing.T) {
	t.Parallel()
	checkQuietAtRest(t, newFleet(t, fewParents, operatorOptions{Way: createOrUpdate}).play())
}

// checkQuietAtRest allows requests about the parent, and no others.
func checkQuietAtRest(t *testing.T, costs map[string]*cost) {
	for _, phase := range []string{"restart", "resync"} {
		for request, n := range costs[phase].requests {
			if !strings.Contains(request, " apps") {
				t.Errorf("%s: %d parents cost %d times %s, want none", phase, fewParents, n, request)
			}
		}
	}
}

func total(counts map[string]int) (sum int) {
	for _, n := range counts {
		sum += n
	}
	return sum
}
